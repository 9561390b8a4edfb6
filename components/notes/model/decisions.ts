import type { Decision } from '../../../core/review/notes.js';
import type { Answers } from '../../client/answers.js';
import type { TimelineSource } from '../../client/api.js';
import { messageOf } from '../../client/error-message.js';
import { isRefusal, RepeatableAction } from '../../client/retry.js';
import {
  areSame,
  type FailedDecision,
  haveSameSubject,
  type NewDecision,
  requestsSince,
  wasRecorded,
} from './failed-decision.js';

export const STATUS_WORDS = { approved: 'Approved', changesRequested: 'Changes requested' };

/** The decisions on the versions of one timeline, and on their shots. */
export class Decisions {
  /** The oldest first. The array is replaced only when it changes. */
  all: readonly Decision[] = [];
  /** The decision that is on its way. */
  sending: NewDecision | undefined;
  /**
   * Each is removed by the next decision on the same version or shot, and by a list which shows that
   * only its answer was lost.
   */
  private failures: readonly FailedDecision[] = [];
  /** Rises whenever a list that is on its way becomes out of date. */
  private revision = 0;
  private readonly action = new RepeatableAction<NewDecision>((json, headers) => this.post(json, headers));

  constructor(
    private readonly source: TimelineSource,
    private readonly onChange: () => void,
  ) {}

  get isSending(): boolean {
    return this.sending !== undefined;
  }

  /** The latest failure. Once it is settled, the one before takes its place. */
  get failed(): FailedDecision | undefined {
    return this.failures[0];
  }

  /** Those on whole versions. */
  get items(): Decision[] {
    return this.all.filter(({ shot }) => shot === undefined);
  }

  get onShots(): Decision[] {
    return this.all.filter(({ shot }) => shot !== undefined);
  }

  /** The decision that a version stands by. */
  lastOn(version: number): Decision | undefined {
    return this.items.findLast((decision) => decision.version === version);
  }

  isApproved(version: number): boolean {
    return this.lastOn(version)?.status === 'approved';
  }

  async refresh(): Promise<void> {
    const { revision } = this;
    const { items } = await this.source.api.json<Answers['listDecisions']>(
      `${this.source.path}/decisions?withShots=true`,
    );
    if (revision !== this.revision) return this.refresh();
    if (JSON.stringify(items) === JSON.stringify(this.all)) return;
    this.revision++;
    this.all = items;
    this.failures = this.failures.filter((failed) => !wasRecorded(failed, items));
    this.onChange();
  }

  /**
   * Does nothing while another decision is on its way. Deciding the same again after a failure records it once. Such
   * an approval is held back, and stays in `failed`, if it would override a request that `all` did not have yet.
   */
  async decide(decision: NewDecision): Promise<void> {
    if (this.isSending) return;
    const earlier = this.failures.find((failed) => areSame(failed.decision, decision));
    const earlierIds = earlier?.earlierIds ?? this.all.map(({ id }) => id);
    this.sending = decision;
    this.failures = this.failures.filter((failed) => !haveSameSubject(failed.decision, decision));
    this.onChange();
    try {
      if (earlier && !(await this.maySendAgain(earlier))) {
        this.keepFailure(earlier);
        return;
      }
      // The same decision is a new one if someone else has decided in between.
      const last = this.all.findLast(({ version }) => version === decision.version);
      await this.action.run([decision, last?.id], decision);
    } catch (error) {
      this.keepFailure({ decision, earlierIds, refusal: isRefusal(error) ? messageOf(error) : undefined });
      throw error;
    } finally {
      this.sending = undefined;
      this.onChange();
    }
  }

  /** Sends the failed decision again. It never rejects: see `failed`. */
  async retry(): Promise<void> {
    if (this.failed) await this.decide(this.failed.decision).catch(() => undefined);
  }

  dismissFailure(): void {
    this.failures = this.failures.slice(1);
    this.onChange();
  }

  private keepFailure(failed: FailedDecision): void {
    if (!wasRecorded(failed, this.all)) this.failures = [failed, ...this.failures];
  }

  /** The line has been cut, so the list may be out of date, and is read first. */
  private async maySendAgain(failed: FailedDecision): Promise<boolean> {
    const knownCount = requestsSince(failed, this.all).length;
    await this.refresh();
    return !wasRecorded(failed, this.all) && requestsSince(failed, this.all).length === knownCount;
  }

  private async post(json: NewDecision, headers: Record<string, string>): Promise<void> {
    const stored = await this.source.api.json<Answers['createDecision']>(`${this.source.path}/decisions`, {
      json,
      headers,
    });
    this.revision++;
    if (!this.all.some(({ id }) => id === stored.id)) this.all = [...this.all, stored];
  }
}
