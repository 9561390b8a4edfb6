export const LINT_RULES = [
  'position-pop',
  'rotation-pop',
  'zero-scale',
  'one-frame-shot',
  'camera-gap',
  'hidden-section',
  'unreached-key',
  'unreached-event',
  'unused-sequence',
  'no-effect',
  'incomplete',
] as const;

/** Something that is valid, and probably not meant. */
export interface Finding {
  readonly rule: (typeof LINT_RULES)[number];
  /** The root frame to look at. */
  readonly frame: number;
  readonly message: string;
  readonly object?: string;
  /** Where in the document, such as `tracks[0].sections[1]`. */
  readonly path?: string;
}

/** A rule that watches a timeline play. It sees each whole frame in turn, and then reports. */
export interface Watcher {
  /** Returns the work that it did, in units of about one object's state. */
  see(frame: number): number;
  findings(): Finding[];
}
