import { DEFAULT_FAR, DEFAULT_FOV, DEFAULT_NEAR } from '../document/defaults.js';
import type { SceneObject, TimelineDocument } from '../document/types.js';
import type { ObjectState, State } from '../evaluate/state.js';
import type { CameraView } from '../evaluate/view-solver.js';
import { frameBox } from '../math/lens.js';
import { positionOf } from '../math/matrix.js';
import { multiply, type Quaternion } from '../math/quaternion.js';
import { add, boundsOf, length, ONE, subtract, times, type Vector3 } from '../math/vector.js';
import { pick, VIEW_PROPERTIES } from './shown-properties.js';
import type { View } from './types.js';

type Camera = Extract<SceneObject, { kind: 'camera' }>;

const signOf = (scale: number): number => (scale < 0 ? -1 : 1);

/** The half turn that reverses a camera's Y axis, its Z axis, or both. */
function halfTurn(reversesY: boolean, reversesZ: boolean): Quaternion {
  if (reversesY && reversesZ) return [1, 0, 0, 0];
  return reversesY ? [0, 0, 1, 0] : [0, 1, 0, 0];
}

/**
 * A camera's rotation in the world. It is composed apart from the size of any scale, so that a zero or uneven one does
 * no harm. An ancestor's negative scale reflects where the camera looks and which way is up, but not its picture.
 */
function worldRotationOf(camera: ObjectState, objects: State['objects']): Quaternion {
  let { rotation } = camera;
  let signY = 1;
  let signZ = 1;
  for (let { parent } = camera; parent !== null; parent = objects[parent].parent) {
    const [x, y, z] = objects[parent].scale.map(signOf);
    // Reflecting after a rotation equals reflecting first, and then rotating about the reflected axis.
    const reflected: Quaternion = [y * z * rotation[0], x * z * rotation[1], x * y * rotation[2], rotation[3]];
    rotation = multiply(objects[parent].rotation, reflected);
    signY *= y;
    signZ *= z;
  }
  return signY < 0 || signZ < 0 ? multiply(rotation, halfTurn(signY < 0, signZ < 0)) : rotation;
}

/** What a camera sees. */
export function viewThrough(camera: Camera, { objects }: Pick<State, 'objects'> & Partial<State>): View {
  const state = objects[camera.id];
  const { near = DEFAULT_NEAR, far = DEFAULT_FAR, orthoHeight } = camera;
  const view = {
    translation: positionOf(state.world),
    rotation: worldRotationOf(state, objects),
    ...pick(state, VIEW_PROPERTIES),
    fov: state.fov ?? DEFAULT_FOV,
    near,
    far,
  };
  // A lens changes nothing in an orthographic picture, so it must not change the view either.
  return orthoHeight === undefined ? view : { ...view, fov: DEFAULT_FOV, orthoHeight };
}

function cameraWithId({ objects }: Pick<TimelineDocument, 'objects'>, id: string | null): Camera | undefined {
  return objects.find((object): object is Camera => object.kind === 'camera' && object.id === id);
}

/** During a blend, the clipping planes hold all that either camera's do, so that nothing pops in or out at the cut. */
function withClippingPlanes(solved: CameraView, cameras: readonly Camera[]): View {
  const { translation, rotation, fov, focusDistance, fStop, orthoHeight } = solved;
  const near = Math.min(...cameras.map((camera) => camera.near ?? DEFAULT_NEAR));
  const far = Math.max(...cameras.map((camera) => camera.far ?? DEFAULT_FAR));
  const view = { translation, rotation, fov, focusDistance, fStop, near, far };
  return orthoHeight === undefined ? view : { ...view, fov: DEFAULT_FOV, orthoHeight };
}

/**
 * The view that a frame is drawn with: its live camera's, with any blend from the shot before, and with its focus. With
 * `forcedCamera`, it is that camera's own view, whatever the cuts. It is undefined if there is no such camera.
 */
export function viewOfState(
  document: Pick<TimelineDocument, 'objects'>,
  state: State,
  forcedCamera?: string,
): View | undefined {
  const camera = cameraWithId(document, forcedCamera ?? state.camera);
  if (!camera) return undefined;
  const solved = forcedCamera === undefined ? state.view : null;
  if (!solved) return viewThrough(camera, state);
  const outgoing = solved.blend && cameraWithId(document, solved.blend.from);
  return withClippingPlanes(solved, outgoing ? [camera, outgoing] : [camera]);
}

/** A fixed view that holds all of these points, in a picture `aspect` times as wide as high. */
export function viewOfAll(points: Iterable<Vector3>, aspect: number): View {
  const { centre, max, radius } = boundsOf(points);
  const pose = frameBox(
    centre,
    add(subtract(max, centre), times(ONE, radius > 1e-6 ? radius / 4 : 1)),
    DEFAULT_FOV,
    aspect,
  );
  const distance = length(subtract(pose.translation, centre));
  return { ...pose, fov: DEFAULT_FOV, near: distance / 50, far: Math.max(DEFAULT_FAR, 20 * distance) };
}
