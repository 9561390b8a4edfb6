/** What a frame is seen through: its camera, eased from the shot before while a cut blends in. */
import { positionOf } from '../math/matrix.js';
import { normalize, type Quaternion, slerp } from '../math/quaternion.js';
import { snap, TICK } from '../math/ticks.js';
import { add, subtract, times, type Vector3 } from '../math/vector.js';
import { PROPERTIES } from '../tables/properties.js';
import type { LiveCut } from './frame-reader.js';
import { NONE } from './row-layout.js';
import type { RecordedSolver, TimelineSolver } from './timeline-solver.js';

/** A camera's place in the world, and its lens. */
export interface CameraView {
  readonly translation: Vector3;
  readonly rotation: Quaternion;
  /** The vertical field of view, in degrees. */
  readonly fov: number;
  /** The depth that is sharp, in metres. It is present if `fStop` is, or if anything sets it. */
  readonly focusDistance?: number;
  /** Without it, everything is sharp. */
  readonly fStop?: number;
  /** Makes the view orthographic. It is the height of the picture, in metres. */
  readonly orthoHeight?: number;
}

/** The view that is drawn. */
export interface ViewState extends CameraView {
  /** While a cut blends in: the camera of the shot before, and how far the view has come from it, from 0 to 1. */
  readonly blend?: { readonly from: string; readonly progress: number };
}

/** A program's own cameras, by the ids of the document's cameras that they replace. */
export type HostCameras = Readonly<Record<string, CameraView | undefined>>;

/** A blend may begin before the last one has ended. Beyond this many at once, the oldest count as ended. */
const MAX_BLENDS = 16;

const mix = (from: number, to: number, u: number): number => from + (to - from) * u;

function mixFocus(from: CameraView, to: CameraView, u: number): Pick<CameraView, 'focusDistance' | 'fStop'> {
  const start = from.focusDistance ?? to.focusDistance;
  if (start === undefined) return {};
  // Blur grows with the aperture, which is 1 / fStop, and is zero for a camera that has none.
  const aperture = mix(1 / (from.fStop ?? Infinity), 1 / (to.fStop ?? Infinity), u);
  return { focusDistance: mix(start, to.focusDistance ?? start, u), ...(aperture > 0 && { fStop: 1 / aperture }) };
}

/** The projection is that of `to` throughout. */
function mixViews(from: CameraView, to: CameraView, u: number): CameraView {
  return {
    translation: add(from.translation, times(subtract(to.translation, from.translation), u)),
    rotation: slerp(from.rotation, to.rotation, u),
    fov: mix(from.fov, to.fov, u),
    ...mixFocus(from, to, u),
    ...(to.orthoHeight !== undefined && { orthoHeight: mix(from.orthoHeight ?? to.orthoHeight, to.orthoHeight, u) }),
  };
}

export class ViewSolver {
  constructor(
    private readonly timeline: TimelineSolver,
    private readonly present: RecordedSolver,
    private readonly hostCameras: HostCameras = {},
  ) {}

  /** It is null if the document has no camera. */
  view(): ViewState | null {
    const cut = this.present.keyed.cut();
    return cut.camera === NONE ? null : this.viewOfCut(cut, this.present, 0);
  }

  /** `solver` is for the frame on which to take the cut's own camera. */
  private viewOfCut(cut: LiveCut, solver: RecordedSolver, depth: number): ViewState {
    const own = this.viewOfCamera(cut.camera, solver);
    const played = Math.max(0, this.present.frame - cut.start);
    if (cut.start <= 0 || snap(played) >= snap(cut.blendFrames) || depth === MAX_BLENDS) return own;
    const before = this.timeline.solverAt(snap(cut.start - TICK));
    const outgoing = before.keyed.cut();
    if (outgoing.camera === NONE) return own;
    // The outgoing camera plays on. It is held once a section that drove it ends, as it would otherwise jump.
    const lastMoment = snap(before.keyed.drivenUntil(outgoing.camera) - TICK);
    const from = this.viewOfCut(outgoing, this.timeline.solverAt(Math.min(this.present.frame, lastMoment)), depth + 1);
    const u = played / cut.blendFrames;
    const progress = u * u * (3 - 2 * u);
    return { ...mixViews(from, own, progress), blend: { from: this.timeline.scene.ids[outgoing.camera], progress } };
  }

  private viewOfCamera(row: number, solver: RecordedSolver): CameraView {
    const { ids, orthoHeights } = this.timeline.scene;
    const hosted = Object.hasOwn(this.hostCameras, ids[row]) ? this.hostCameras[ids[row]] : undefined;
    if (hosted) return copyOf({ ...hosted, rotation: normalize(hosted.rotation) });
    const { world, rotation } = solver.place(row);
    const { fov, fStop } = solver.keyed.object(row).lens ?? { fov: PROPERTIES.fov.default, fStop: undefined };
    const translation = positionOf(world.matrix);
    return copyOf({
      translation,
      rotation,
      fov,
      focusDistance: solver.focusDistanceOf(row),
      fStop,
      orthoHeight: orthoHeights.get(row),
    });
  }
}

/** A view that shares nothing with this one, and has no field that is undefined. */
function copyOf({ translation, rotation, fov, focusDistance, fStop, orthoHeight }: CameraView): CameraView {
  const [x, y, z, w] = rotation;
  const distance = focusDistance ?? (fStop === undefined ? undefined : PROPERTIES.focusDistance.default);
  return {
    translation: [translation[0] + 0, translation[1] + 0, translation[2] + 0],
    rotation: [x + 0, y + 0, z + 0, w + 0],
    fov,
    ...(distance !== undefined && { focusDistance: distance }),
    ...(fStop !== undefined && { fStop }),
    ...(orthoHeight !== undefined && { orthoHeight }),
  };
}
