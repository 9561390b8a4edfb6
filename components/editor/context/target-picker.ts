import type { Target } from '../../../core/evaluate/constraint.js';
import { positionOf } from '../../../core/math/matrix.js';
import { type Box, subtract } from '../../../core/math/vector.js';
import type { Outcome } from '../model/change.js';
import type { Session } from '../model/session.js';
import type { PickedTarget } from '../model/targets.js';

export interface PickRequest {
  /** Such as "Click what Camera follows". */
  readonly prompt: string;
  /** The id of an object that cannot be picked, since it is the one that asks. */
  readonly excluded?: string;
  /** A joint that gets no dot, since it holds the object already and would hide a joint beside it. */
  readonly holder?: Target;
  change(target: PickedTarget): Outcome;
}

/** A tall, thin model is taken for a person, and is aimed at this far up its height, which is about its face. */
const FACE_SHARE = 0.88;

/** Asks the user for an object or a joint, which they choose in the viewport, in the outliner or from a list. */
export class TargetPicker {
  private pending: { readonly request: PickRequest; readonly selection: Session['selection'] } | undefined;

  constructor(
    private readonly session: Session,
    private readonly boundsOf: (id: string) => Box | undefined,
    private readonly onChange: () => void,
  ) {}

  /** What is being asked. A request is about the selection, so it lapses when that changes. */
  get request(): PickRequest | undefined {
    const { pending, session } = this;
    if (pending?.selection !== session.selection || session.isReadOnly) this.pending = undefined;
    return this.pending?.request;
  }

  start(request: PickRequest): void {
    this.pending = { request, selection: this.session.selection };
    this.onChange();
  }

  cancel(): void {
    this.pending = undefined;
    this.onChange();
  }

  /** If the change is refused, the user is told why, and may pick again. */
  choose(target: Target): void {
    const { request, session } = this;
    if (!request) return;
    if (session.apply(request.change(this.measure(target)))) this.cancel();
  }

  /** A target, with the height at which to aim at it. */
  measure(target: Target): PickedTarget {
    return { ...target, aimHeight: this.aimHeightOf(target) };
  }

  private aimHeightOf({ object, joint }: Target): number | undefined {
    const { shown, state } = this.session;
    const found = shown.objects.find(({ id }) => id === object);
    const box = joint === undefined ? this.boundsOf(object) : undefined;
    // A shape's origin is its middle, but a model's is usually on the ground.
    if (!box || found?.kind !== 'model') return undefined;
    const [width, height, depth] = subtract(box.max, box.min);
    const isUpright = height > 2 * Math.min(width, depth);
    return box.min[1] + (isUpright ? FACE_SHARE : 0.5) * height - positionOf(state.objects[object].world)[1];
  }
}
