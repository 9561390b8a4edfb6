/** Explains the sections that act after keys have been blended: constraints, fades and subtitles. */
import type { Vector3 } from '../math/vector.js';
import type { Constraint } from './constraint.js';
import type { Evaluator } from './evaluator.js';
import type { FrameSolver } from './frame-solver.js';
import { activeFades, shownSubtitles } from './overlays.js';
import { NONE } from './row-layout.js';
import { blendedShares, type SectionSource, sourceOf } from './section-source.js';

export interface ConstraintExplanation extends SectionSource {
  readonly kind: Constraint['kind'];
  /** Its own weight, eased, times its ancestors'. */
  readonly weight: number;
  /** How much of it reaches the result. It is 0 if higher biases hide it, or if it closes a cycle of targets. */
  readonly share: number;
  /** The target's id, through every binding. */
  readonly target?: string;
  readonly joint?: string;
  /** The point in the world that it works from, with its lag and its offset. */
  readonly point?: Vector3;
}

export interface OverlayExplanation extends SectionSource {
  readonly kind: 'fade' | 'subtitle';
  readonly weight: number;
  /** How much of the picture has a fade's colour. For a subtitle it is 1 if the line shows, and otherwise 0. */
  readonly share: number;
}

const ORDER: readonly Constraint['kind'][] = ['follow', 'lookAt', 'shake', 'focus'];

function explainObject(solver: FrameSolver, row: number, ids: readonly string[]): ConstraintExplanation[] {
  return ORDER.flatMap((kind) => {
    const own = solver.keyed.object(row).constraints.filter(({ constraint }) => constraint.kind === kind);
    const counted = own.map((active) => ({
      bias: active.bias,
      weight: solver.isIgnored(row, active) ? 0 : active.weight,
    }));
    const shares = blendedShares(counted);
    return own.map((active, index): ConstraintExplanation => {
      const { constraint, work, frame, weight, target } = active;
      const common = { kind, ...sourceOf(work, frame), weight };
      if (constraint.kind === 'shake') return { ...common, share: weight };
      const { joint } = constraint.target;
      const aim = target !== NONE && {
        target: ids[target],
        ...(joint && { joint }),
        point: solver.pointOf(active).value,
      };
      return { ...common, share: shares[index], ...aim };
    });
  });
}

/** The constraints that have some weight on the frame that an evaluator last ran, by their objects' ids. */
export function explainConstraints(evaluator: Evaluator): Map<string, ConstraintExplanation[]> {
  const { ids } = evaluator.template.scene;
  const active = evaluator.active.list.filter(
    ({ behavior, row, weight }) => behavior.constraint && row !== NONE && weight > 0,
  );
  const rows = new Set(active.map(({ row }) => row));
  return new Map([...rows].map((row) => [ids[row], explainObject(evaluator.solver(), row, ids)]));
}

export function explainOverlays({ active: { list } }: Evaluator): OverlayExplanation[] {
  const fades = activeFades(list).map(({ work, frame, weight }, index, all): OverlayExplanation => {
    const uncovered = all.slice(index + 1).reduce((left, above) => left * (1 - Math.min(1, above.weight)), 1);
    return { kind: 'fade', ...sourceOf(work, frame), weight, share: Math.min(1, weight) * uncovered };
  });
  const shown = shownSubtitles(list);
  const subtitles = list
    .filter(({ behavior }) => behavior.subtitle)
    .map((activation): OverlayExplanation => {
      const { work, frame, weight } = activation;
      return { kind: 'subtitle', ...sourceOf(work, frame), weight, share: Number(shown.includes(activation)) };
    });
  return [...fades, ...subtitles];
}
