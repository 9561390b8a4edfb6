import type { LintRule, Severity } from '../tables/lint-rules.js';

/** The rules about what the camera shows. Their findings have an `endFrame`. */
export const FRAMING_RULES = [
  'subject-out-of-frame',
  'subject-hidden',
  'crosses-the-line',
  'camera-through-wall',
] as const;

/** A finding as a rule makes it. */
export interface RuleFinding {
  readonly rule: LintRule;
  /** The root frame to look at. */
  readonly frame: number;
  /** For a finding that lasts from `frame` on, the frame after its last. */
  readonly endFrame?: number;
  readonly message: string;
  readonly object?: string;
  /** The path of the part of the document that it is about, such as `tracks[0].sections[1]`. */
  readonly path?: string;
}

/** Something that is valid, and probably not meant. */
export interface Finding extends RuleFinding {
  readonly severity: Severity;
  /** The name of the shot on `frame`, if the finding is about what a named shot shows. */
  readonly shot?: string;
}

export function isFraming({ rule }: Pick<Finding, 'rule'>): boolean {
  return FRAMING_RULES.some((framing) => framing === rule);
}

/** A lint rule that needs the timeline played. It checks each whole frame in turn, and then reports what it found. */
export interface FrameRule {
  /** Checks the frame that the evaluator last ran. It returns its cost, in units of about one object's state. */
  checkFrame(frame: number): number;
  findings(): RuleFinding[];
}
