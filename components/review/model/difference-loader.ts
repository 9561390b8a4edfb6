import { AnalysisLoader } from '../../client/analysis-loader.js';
import type { Answers } from '../../client/answers.js';

export { FIRST_RETRY_MS } from '../../client/analysis-loader.js';

type Difference = Answers['diffVersions'];

/** Fetches what differs between two versions. */
export class DifferenceLoader extends AnalysisLoader<Difference> {
  /** The version that is compared with. */
  base: number | undefined;

  get difference(): Difference | undefined {
    return this.answer;
  }

  /** Chooses the two versions. With no `base` there is nothing to compare. It is cheap to call again. */
  select(base: number | undefined, version: number): void {
    this.base = base;
    this.choose(base === undefined ? undefined : `diff?base=${base}&version=${version}`);
  }
}
