import { type Finding, isFraming } from '../../core/analyze/finding.js';
import type { WaivedFinding } from '../../core/analyze/waivers.js';
import { AnalysisLoader } from './analysis-loader.js';
import type { Answers } from './answers.js';

const NONE: readonly never[] = [];

/** Fetches the server's lint of a stored version, which sees the triangles of its models. */
export class FindingsLoader extends AnalysisLoader<Answers['lintTimeline']> {
  private sorted: { readonly all: readonly Finding[]; readonly framing: readonly Finding[] } | undefined;

  get hasArrived(): boolean {
    return this.answer !== undefined;
  }

  /** The findings of every rule. There are none until they have arrived. */
  get all(): readonly Finding[] {
    return this.answer?.findings ?? NONE;
  }

  /** The findings that the version waives. They are in no other list. */
  get waived(): readonly WaivedFinding[] {
    return this.answer?.waived ?? NONE;
  }

  /** The findings of the framing rules. It is the same array until they change. */
  get findings(): readonly Finding[] {
    const { all } = this;
    if (this.sorted?.all !== all) this.sorted = { all, framing: all.filter(isFraming) };
    return this.sorted.framing;
  }

  /** Whether the framing rules have found anything, waived or not. */
  get hasFraming(): boolean {
    return this.findings.length > 0 || this.waived.some(isFraming);
  }

  /** With no `version`, nothing is fetched. It is cheap to call again. */
  select(version: number | undefined): void {
    this.choose(version === undefined ? undefined : `lint?version=${version}`);
  }
}
