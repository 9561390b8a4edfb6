/** Splits the text of a CMX 3600 edit decision list into its events. */
import { PlayblastError, quote } from '../error.js';

export interface EdlTime {
  /** Hours, minutes, seconds and frames. */
  readonly label: readonly number[];
  readonly isDropFrame: boolean;
}

export interface EdlEvent {
  readonly line: number;
  readonly number: number;
  readonly reel: string;
  readonly isVideo: boolean;
  /** `C` for a cut, `D` for a dissolve, `W` for a wipe and `K` for a key. */
  readonly transition: string;
  /** The source's in and out, and then the record's. */
  readonly times: readonly EdlTime[];
  name?: string;
  file?: string;
  hasSpeed?: boolean;
}

/** A marker, at a record time. */
export interface EdlLocator {
  readonly time: EdlTime;
  readonly color: string;
  readonly text: string;
}

export interface Edl {
  readonly locators: readonly EdlLocator[];
  readonly events: readonly EdlEvent[];
  /** The rate that a comment gives, if one does. */
  readonly fps: number | undefined;
}

const TIMECODE = /^\d{1,2}([:;.,]\d\d){2}[:;.,]\d{2,3}$/;
const TRANSITION = /^(C|D|W\d*|K[BO]?)$/i;
const CHANNELS = /^(V\d*|B|NONE|A[A\d]*(\/V)?|VA\d*)$/i;
const COMMENT = /^\*?\s*(FROM CLIP NAME|TO CLIP NAME|FROM CLIP|FROM FILE|SOURCE FILE|FRAME RATE)\s*:(.*)$/i;
const LOCATOR = /^\*? ?LOC ?: ?(\S+)(?: (RED|GREEN|BLUE|CYAN|MAGENTA|YELLOW|BLACK|WHITE|ORANGE|PINK|PURPLE)\b)?(.*)$/i;
const MAX_LINE_LENGTH = 10_000;

function readTime(code: string, isDropFrame: boolean): EdlTime {
  return { label: code.split(/\D/).map(Number), isDropFrame: code.includes(';') || isDropFrame };
}

/** `modes` says whether the source's and the record's timecodes are drop-frame, unless a semicolon does. */
function readEvent(words: readonly string[], line: number, modes: readonly boolean[]): EdlEvent {
  const codes = words.slice(-4);
  const head = words.slice(0, -4);
  const at = head.findLastIndex((word, index) => index > 1 && CHANNELS.test(word) && TRANSITION.test(head[index + 1]));
  if (at < 0 || !codes.every((code) => TIMECODE.test(code))) {
    const expected = 'a number, a reel, a track, a transition and four timecodes';
    throw new PlayblastError('invalid-document', `line ${line}: expected ${expected}, found ${quote(words.join(' '))}`);
  }
  return {
    line,
    number: Number(words[0]),
    reel: head.slice(1, at).join(' '),
    isVideo: /V|B/i.test(head[at]),
    transition: head[at + 1][0].toUpperCase(),
    times: codes.map((code, index) => readTime(code, modes[index < 2 ? 0 : 1])),
  };
}

/** A transition is two lines with one number. `FROM` names the first, and `TO` the second. */
function addComment(events: readonly EdlEvent[], key: string, value: string): void {
  const last = events.at(-1);
  if (!last) return;
  const before = events.at(-2);
  const from = before?.number === last.number && last.transition !== 'C' ? before : last;
  if (key === 'TO CLIP NAME') last.name = value;
  else if (key === 'FROM CLIP NAME') from.name = value;
  else from.file = value;
}

export function readEdlEvents(text: string): Edl {
  const events: EdlEvent[] = [];
  const locators: EdlLocator[] = [];
  let fps: number | undefined;
  let sourceMode = false;
  let recordMode: boolean | undefined;
  for (const [index, raw] of text.split(/\r\n|\r|\n/).entries()) {
    const words = raw.slice(0, MAX_LINE_LENGTH).trim().split(/\s+/);
    const line = words.join(' ');
    const [, key, value] = COMMENT.exec(line) ?? [];
    const [, code = '', color = '', remark] = LOCATOR.exec(line) ?? [];
    if (TIMECODE.test(code)) {
      locators.push({ time: readTime(code, recordMode ?? false), color, text: remark.trim() });
    } else if (key?.toUpperCase() === 'FRAME RATE') {
      const [numerator, denominator = 1] = value.split('/').map(Number);
      fps = numerator / denominator || undefined;
    } else if (key) {
      addComment(events, key.toUpperCase(), value.trim());
    } else if (/^FCM ?:/i.test(line)) {
      sourceMode = !/NON/i.test(line);
      recordMode ??= sourceMode;
    } else if (/^M2$/i.test(words[0])) {
      const changed = events.slice(-2).findLast(({ reel }) => reel === words[1]) ?? events.at(-1);
      if (changed) changed.hasSpeed = true;
    } else if (/^\d+$/.test(words[0]) && (words.some((word) => TIMECODE.test(word)) || CHANNELS.test(words[2]))) {
      recordMode ??= false;
      events.push(readEvent(words, index + 1, [sourceMode, recordMode]));
    }
  }
  return { events, locators, fps };
}
