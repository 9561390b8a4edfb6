import { AnalysisLoader } from '../../client/analysis-loader.js';
import type { Answers } from '../../client/answers.js';

export type ListedShot = Answers['listShots']['items'][number];

/** Fetches the status of each shot of a version, and again after each decision. */
export class ShotStatusLoader extends AnalysisLoader<Answers['listShots']> {
  private version: number | undefined;
  private decisionCount = 0;
  private staleAnswer: Answers['listShots'] | undefined;

  /** It is empty until the server has answered. */
  get items(): readonly ListedShot[] {
    return this.answer?.items ?? [];
  }

  /** Whether `items` takes account of every decision that the page knows. */
  get isCurrent(): boolean {
    return this.answer !== undefined && this.answer !== this.staleAnswer;
  }

  /** With no version, nothing is fetched. It is cheap to call again. */
  select(version: number | undefined, decisionCount: number): void {
    const hasNewDecision = version === this.version && decisionCount !== this.decisionCount;
    this.version = version;
    this.decisionCount = decisionCount;
    this.choose(version === undefined ? undefined : `shots?version=${version}`);
    if (!hasNewDecision) return;
    this.staleAnswer = this.answer;
    this.reload();
  }
}
