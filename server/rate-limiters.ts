/** The rates that links are held to, since anyone may have a link. Named tokens are not limited. */

import type { Clock } from './clock.js';
import { RateLimiter } from './http/rate-limiter.js';

export interface RateLimiters {
  readonly videos: RateLimiter;
  readonly stills: RateLimiter;
  readonly reviewWrites: RateLimiter;
  readonly passphraseGuesses: RateLimiter;
  /** It counts by room, and so holds tokens too. Its window is short, so that a refusal is soon over. */
  readonly dailies: RateLimiter;
}

const MINUTE_MS = 60_000;

export function createRateLimiters(clock: Clock): RateLimiters {
  const limiter = (maxUses: number, minutes: number, subject: string): RateLimiter =>
    new RateLimiter({ maxUses, windowMs: minutes * MINUTE_MS, subject }, clock);
  return {
    videos: limiter(30, 10, 'renders through this link'),
    stills: limiter(600, 1, 'stills through this link'),
    reviewWrites: limiter(60, 1, 'notes and decisions through this link'),
    passphraseGuesses: limiter(10, 1, 'guesses at the passphrase'),
    dailies: new RateLimiter({ maxUses: 100, windowMs: 5000, subject: 'messages in these dailies' }, clock),
  };
}
