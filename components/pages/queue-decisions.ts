import type { Decisions } from '../notes/model/decisions.js';
import type { DecisionReport } from '../review/decision-reports.js';

/** The decisions that are on their way or have failed. They outlast the review page on which they were made. */
export class QueueDecisions {
  private readonly reports = new Map<Decisions, DecisionReport>();

  get isEmpty(): boolean {
    return this.reports.size === 0;
  }

  /** Those of the cutscene on show, if one of them has not been recorded yet. */
  get unsettled(): Decisions | undefined {
    return [...this.reports.values()].find(({ isOpen }) => isOpen)?.decisions;
  }

  /** Failures whose review page has closed, as it does when a presenter moves on. */
  get leftBehind(): DecisionReport[] {
    return [...this.reports.values()].filter(({ isOpen, decisions }) => !isOpen && decisions.failed);
  }

  receive(report: DecisionReport): void {
    const { decisions } = report;
    if (decisions.isSending || decisions.failed) this.reports.set(decisions, report);
    else this.reports.delete(decisions);
  }
}
