import type { Decision } from '../../../core/review/notes.js';
import type { Answers } from '../../client/answers.js';
import type { TimelineSource } from '../../client/api.js';
import { messageOf } from '../../client/error-message.js';
import { isRefusal, RepeatableAction } from '../../client/retry.js';

type NewDecision = Pick<Decision, 'version' | 'shot' | 'status' | 'author'>;

/** A decision that the server is not known to have. */
export interface FailedDecision {
  readonly decision: NewDecision;
  /** Why the server refused it. It is absent after a fault that passes, such as a cut line. */
  readonly refusal: string | undefined;
  /** The ids of the decisions that were known when it was sent. */
  readonly earlierIds: readonly string[];
}

export const STATUS_WORDS = { approved: 'Approved', changesRequested: 'Changes requested' };

/** Says which decision has failed, and why if the server has refused it. */
export function describeFailure({ decision, refusal }: FailedDecision): string {
  const subject = decision.status === 'approved' ? 'approval of' : 'request for changes to';
  const target = decision.shot === undefined ? `v${decision.version}` : `${decision.shot} in v${decision.version}`;
  return `Your ${subject} ${target} was not recorded. ${refusal ?? ''}`;
}

/** The decisions on the versions of one timeline, and on their shots. */
export class Decisions {
  /** The oldest first. The array is replaced only when it changes. */
  all: readonly Decision[] = [];
  /** The decision that is on its way. */
  sending: NewDecision | undefined;
  /** It is cleared by the next try, and by a list which shows that only the answer was lost. */
  failed: FailedDecision | undefined;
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
    if (this.failed && this.wasRecorded(this.failed)) this.failed = undefined;
    this.onChange();
  }

  /** Does nothing while another decision is on its way. Deciding the same again after a failure records it once. */
  async decide(decision: NewDecision): Promise<void> {
    if (this.isSending) return;
    const earlierIds = this.all.map(({ id }) => id);
    this.sending = decision;
    this.failed = undefined;
    this.onChange();
    try {
      // The same decision is a new one if someone else has decided in between.
      const last = this.all.findLast(({ version }) => version === decision.version);
      await this.action.run([decision, last?.id], decision);
    } catch (error) {
      const failed = { decision, earlierIds, refusal: isRefusal(error) ? messageOf(error) : undefined };
      if (!this.wasRecorded(failed)) this.failed = failed;
      throw error;
    } finally {
      this.sending = undefined;
      this.onChange();
    }
  }

  /** Sends the failed decision again, under the same idempotency key. It never rejects: see `failed`. */
  async retry(): Promise<void> {
    if (this.failed) await this.decide(this.failed.decision).catch(() => undefined);
  }

  dismissFailure(): void {
    this.failed = undefined;
    this.onChange();
  }

  private wasRecorded({ decision, earlierIds }: FailedDecision): boolean {
    return this.all.some(
      ({ id, version, shot, status, author }) =>
        !earlierIds.includes(id) &&
        version === decision.version &&
        shot === decision.shot &&
        status === decision.status &&
        author === decision.author,
    );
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
