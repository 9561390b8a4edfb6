/** The rules about what the camera shows. Their findings have an `endFrame`. */
export const FRAMING_RULES = [
  'subject-out-of-frame',
  'subject-hidden',
  'crosses-the-line',
  'camera-through-wall',
] as const;

export const LINT_RULES = [
  'position-pop',
  'rotation-pop',
  'zero-scale',
  'one-frame-shot',
  'camera-gap',
  'overlapping-cuts',
  'shot-past-camera',
  'blend-from-elsewhere',
  'blend-past-shot',
  'always-faded',
  'hidden-section',
  'unreached-key',
  'unreached-event',
  'unreached-section',
  'unused-sequence',
  'no-effect',
  'unknown-joint',
  ...FRAMING_RULES,
  'incomplete',
] as const;

/** Something that is valid, and probably not meant. */
export interface Finding {
  readonly rule: (typeof LINT_RULES)[number];
  /** The root frame to look at. */
  readonly frame: number;
  /** For a finding that lasts from `frame` on, the frame after its last. */
  readonly endFrame?: number;
  readonly message: string;
  readonly object?: string;
  /** The path of the part of the document that it is about, such as `tracks[0].sections[1]`. */
  readonly path?: string;
}

export function isFraming({ rule }: Pick<Finding, 'rule'>): boolean {
  return FRAMING_RULES.some((framing) => framing === rule);
}

/** A lint rule that needs the timeline played. It checks each whole frame in turn, and then reports what it found. */
export interface FrameRule {
  /** Checks the frame that the evaluator last ran. It returns its cost, in units of about one object's state. */
  checkFrame(frame: number): number;
  findings(): Finding[];
}
