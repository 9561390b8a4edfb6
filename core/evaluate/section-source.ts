/** What explanations say of a section: which one it is, and how much of it counts. */
import type { Blend, Work } from './template.js';

/** Names one section in one instance. */
export interface SectionSource {
  readonly sequenceId: number;
  /** The key in the document's `sequences`, or null for the root. */
  readonly sequence: string | null;
  readonly track: string;
  readonly section: string;
  readonly bias: number;
  readonly blend: Blend;
  /** The frame of its own sequence that it is on, or on which it ended. */
  readonly frame: number;
}

export function sourceOf({ section, instance }: Work, frame: number): SectionSource {
  const { id: sequenceId, sequence = null, bias } = instance;
  return { sequenceId, sequence, track: section.trackId, section: section.id, bias, blend: section.blend, frame };
}

/** `sections` are in order of bias. Each level of bias takes up to all of what the levels above it have left. */
export function blendedShares(sections: readonly { bias: number; weight: number; blend?: Blend }[]): number[] {
  const totals = new Map<number, number>();
  for (const { bias, blend, weight } of sections)
    totals.set(bias, (totals.get(bias) ?? 0) + (blend === 'additive' ? 0 : weight));
  const remaining = new Map<number, number>();
  let left = 1;
  for (const [bias, total] of [...totals].reverse()) {
    remaining.set(bias, left);
    left *= 1 - Math.min(1, total);
  }
  return sections.map(({ bias, blend, weight }) => {
    const divisor = blend === 'additive' ? 1 : Math.max(1, totals.get(bias) as number);
    return ((remaining.get(bias) as number) * weight) / divisor;
  });
}
