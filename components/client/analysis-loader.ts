import type { TimelineSource } from './api.js';
import { messageOf } from './error-message.js';
import { isRefusal } from './retry.js';

export const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 60_000;
/** Playing a long timeline through takes the server a while. */
const TIMEOUT_MS = 60_000;

/** Fetches a diff or a lint of a timeline, and tries again at growing intervals if that fails. */
export class AnalysisLoader<Answer> {
  /** Why the last try failed. */
  failure: string | undefined;
  protected answer: Answer | undefined;
  private route: string | undefined;
  private request: AbortController | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly source: TimelineSource,
    private readonly onChange: () => void,
  ) {}

  reload(): void {
    this.dispose();
    this.failure = undefined;
    if (this.route !== undefined) void this.load(FIRST_RETRY_MS);
    this.onChange();
  }

  dispose(): void {
    this.request?.abort();
    clearTimeout(this.timer);
  }

  /** `route` comes after the timeline's own path. Without one, nothing is fetched. It is cheap to call again. */
  protected choose(route: string | undefined): void {
    if (route === this.route) return;
    this.route = route;
    this.answer = undefined;
    this.reload();
  }

  private async load(retryMs: number): Promise<void> {
    this.request = new AbortController();
    const { signal } = this.request;
    const { api, path } = this.source;
    try {
      const answer = await api.json<Answer>(`${path}/${this.route}`, { signal, timeoutMs: TIMEOUT_MS });
      if (signal.aborted) return;
      this.answer = answer;
      this.failure = undefined;
    } catch (error) {
      if (signal.aborted) return;
      this.failure = messageOf(error);
      if (!isRefusal(error)) this.timer = setTimeout(() => this.load(Math.min(2 * retryMs, LAST_RETRY_MS)), retryMs);
    }
    this.onChange();
  }
}
