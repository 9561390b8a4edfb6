import type { Activation } from './activation.js';
import { outranks } from './blend.js';
import type { Evaluator } from './evaluator.js';
import {
  type ConstraintExplanation,
  explainConstraints,
  explainOverlays,
  type OverlayExplanation,
} from './explain-effects.js';
import type { Pose } from './pose.js';
import { COMPONENTS, type Component, lowestBit, NONE, ROW } from './row-layout.js';
import { blendedShares, type SectionSource, sourceOf } from './section-source.js';

export type { SectionSource };

type Value = number | readonly number[] | boolean | string | null;

export interface Contributor extends SectionSource {
  /** What its channel holds. */
  readonly value: Value;
  /** Its own weight, eased, times its ancestors'. */
  readonly weight: number;
  /** How much of its value reaches the result: 0 if higher biases hide it, 1 if it counts in full. */
  readonly share: number;
}

/** Why one component has its value. */
export interface Explanation {
  readonly value: Value;
  /** The rest pose, as changed by `kept`. */
  readonly base: Value;
  /** The `keep` sections that have ended, in order. Ones that a later section replaces may be left out. */
  readonly kept: readonly SectionSource[];
  /** The active sections, from the lowest bias up. */
  readonly contributors: readonly Contributor[];
}

export type Explanations = { readonly [Name in Component['name']]?: Explanation };

/** Explains every component that a section drives or has kept. The others have their rest values. */
export interface FrameExplanation {
  /** The explanations of the timeline's `camera` and `shot`. */
  readonly timeline: Explanations;
  readonly objects: Readonly<Record<string, Explanations>>;
  /** By object, its constraints in the order in which they apply. They come after the contributors of its values. */
  readonly constraints?: Readonly<Record<string, readonly ConstraintExplanation[]>>;
  /** The active fades, from the bottom one up, and then the active subtitles. */
  readonly overlays?: readonly OverlayExplanation[];
}

/** The tokens and the kept sections that write one component of one row. */
interface Writers {
  readonly tokens: number[];
  readonly kept: SectionSource[];
}

function valueAt({ scene, tokens }: Pose, { type, slot, width }: Component, values: Float64Array, row: number): Value {
  const at = row * ROW + slot;
  if (type === 'boolean') return values[at] !== 0;
  if (type === 'object') return scene.ids[values[at]] ?? null;
  if (type === 'text') return tokens.texts[values[at]] ?? null;
  return width === 1 ? values[at] : [...values.subarray(at, at + width)];
}

function sharesOf(sources: readonly Activation[], { combine }: Component): number[] {
  if (combine === 'step') {
    const winner = sources.reduce((best, source, i) => (outranks(source, sources[best]) ? i : best), 0);
    return sources.map((_, i) => Number(i === winner));
  }
  return blendedShares(sources);
}

/** Explains the frame that an evaluator last ran. */
export function explainFrame(evaluator: Evaluator): FrameExplanation {
  const { pose, kept } = evaluator;
  const { scene, tokens, base } = pose;
  const timelineRow = scene.ids.length;
  const found = new Map<number, Writers>();
  const writersOf = (row: number, mask: number): Writers[] => {
    const entries = [];
    for (let left = mask; left && row !== NONE; left &= left - 1) {
      const key = row * COMPONENTS.length + lowestBit(left);
      const entry = found.get(key) ?? { tokens: [], kept: [] };
      found.set(key, entry);
      entries.push(entry);
    }
    return entries;
  };
  for (const { work, frame, mask } of kept) {
    const { object } = work.section;
    const row = object === undefined ? timelineRow : (scene.indexOf.get(work.instance.resolve(object)) ?? NONE);
    for (const entry of writersOf(row, mask)) entry.kept.push(sourceOf(work, frame));
  }
  for (let token = 0; token < tokens.count; token++) {
    for (const entry of writersOf(tokens.rows[token], tokens.masks[token])) entry.tokens.push(token);
  }

  const rows = new Map<number, Record<string, Explanation>>();
  for (const [key, entry] of [...found].sort(([a], [b]) => a - b)) {
    const row = Math.floor(key / COMPONENTS.length);
    const component = COMPONENTS[key % COMPONENTS.length];
    const { sources } = tokens;
    entry.tokens.sort((a, b) => sources[a].bias - sources[b].bias || sources[a].order - sources[b].order);
    const shares = sharesOf(
      entry.tokens.map((token) => sources[token]),
      component,
    );
    const explanation: Explanation = {
      value: valueAt(pose, component, pose.values, row),
      base: valueAt(pose, component, base.values, row),
      kept: entry.kept,
      contributors: entry.tokens.map((token, i) => ({
        ...sourceOf(sources[token].work, sources[token].frame),
        value: valueAt(pose, component, tokens.values, token),
        weight: sources[token].weight,
        share: shares[i],
      })),
    };
    rows.set(row, { ...rows.get(row), [component.name]: explanation });
  }
  const timeline = rows.get(timelineRow) ?? {};
  rows.delete(timelineRow);
  const constraints = explainConstraints(evaluator);
  const overlays = explainOverlays(evaluator);
  return {
    timeline,
    objects: Object.fromEntries([...rows].map(([row, explanations]) => [scene.ids[row], explanations])),
    ...(constraints.size > 0 && { constraints: Object.fromEntries(constraints) }),
    ...(overlays.length > 0 && { overlays }),
  };
}
