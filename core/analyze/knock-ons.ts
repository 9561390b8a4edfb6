/** Tells the changes that were made from those that follow from them, and which of the latter can be seen. */
import type { TimelineDocument } from '../document/types.js';
import { isEqual } from '../edit/difference.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { Offset, ROW } from '../evaluate/row-layout.js';
import { cameraOf } from '../evaluate/state.js';
import { causeOf, dependencyCount } from './constraint-causes.js';
import type { Explanation } from './difference-runs.js';
import { driversOf } from './recut.js';
import type { FrameEffects } from './timeline-differences.js';

/** The cameras that a frame is seen through: the live one, and the one that it blends from. */
export function camerasInUse({ pose }: Evaluator, { blended }: FrameEffects): (string | null | undefined)[] {
  return [cameraOf(pose), blended?.blend?.from];
}

/** Each method is about the frame that both evaluators last ran. */
export class KnockOns {
  private readonly edited = new Map<string, boolean>();

  constructor(
    private readonly documents: readonly [base: TimelineDocument, next: TimelineDocument],
    private readonly evaluators: readonly Evaluator[],
    private readonly nameOf: (id: string) => string,
  ) {}

  /** Whether an object's own fields or tracks differ. */
  isEdited(id: string): boolean {
    const [base, next] = this.documents;
    if (!this.edited.has(id)) this.edited.set(id, !isEqual(driversOf(base, id), driversOf(next, id)));
    return this.edited.get(id) as boolean;
  }

  /** Whether an object is a camera with nothing attached, whose moves thus show only while it is in use. */
  isBareCamera(id: string): boolean {
    return this.evaluators.every(({ pose: { scene, values } }) => {
      const row = scene.indexOf.get(id) as number;
      return (
        scene.kinds[row] === 'camera' && scene.ids.every((_, child) => values[child * ROW + Offset.parent] !== row)
      );
    });
  }

  explain(id: string, property: string): Explanation {
    return {
      cause: (): string | undefined => causeOf(this.evaluators, id, property, this.nameOf),
      rank: (): number => (this.isEdited(id) ? 0 : dependencyCount(this.evaluators[1], id)),
    };
  }
}
