/** The rules of docs/constraints.md, followed as plainly as possible. Only the keyed frames are cached. */
import { Color, Euler, MathUtils, Matrix4, Quaternion, SRGBColorSpace, Vector3 } from 'three';
import { JOINT_MATRIX } from './arbitrary-document.js';
import { ALGEBRAS, blend, byPath, compare, isActive, isBefore, naiveState, slerp } from './naive-evaluator.js';

const MOMENT = 1 / 7_207_200;
const ASPECT = 16 / 9;

/** Thrown where a scale is so near zero that rounding decides the result. */
export class Flattened extends Error {}

function inverse(matrix) {
  if (Math.abs(matrix.determinant()) < 1e-6) throw new Flattened();
  return matrix.clone().invert();
}

const product = (...matrices) => matrices.reduce((all, next) => all.multiply(next), new Matrix4());
const turning = (rotation) => new Matrix4().makeRotationFromQuaternion(rotation);
const placeOf = (matrix) => new Vector3().setFromMatrixPosition(matrix);
const byBias = (a, b) => a.bias - b.bias || byPath(a, b);

/** The rotation whose Y and Z axes are those of a matrix that may be mirrored. */
function rotationOf(matrix) {
  const [y, z] = [1, 2].map((column) => new Vector3().setFromMatrixColumn(matrix, column).normalize());
  const x = y.clone().cross(z).normalize();
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, z.clone().cross(x), z));
}

/** A space has a matrix, and the directions of its axes. */
const WORLD = { matrix: new Matrix4(), axes: new Matrix4() };
const within = (...spaces) => ({
  matrix: product(...spaces.map(({ matrix }) => matrix)),
  axes: product(...spaces.map(({ axes }) => axes)),
});

function spaceOf(position, rotation, scale) {
  if (scale.some((size) => size !== 0 && Math.abs(size) < 1e-9)) throw new Flattened();
  const signs = new Vector3(...scale.map((size) => (size < 0 ? -1 : 1)));
  return {
    matrix: new Matrix4().compose(position, rotation, new Vector3(...scale)),
    axes: turning(rotation).scale(signs),
  };
}

function noise(seed, channel, position) {
  const mix = (bits) => {
    let h = BigInt.asUintN(32, bits);
    h = BigInt.asUintN(32, (h ^ (h >> 16n)) * 0x85ebca6bn);
    h = BigInt.asUintN(32, (h ^ (h >> 13n)) * 0xc2b2ae35n);
    return h ^ (h >> 16n);
  };
  const point = (i) => Number(mix(mix(mix(BigInt(seed)) + BigInt(channel + 1)) + BigInt(i))) / 2 ** 31 - 1;
  const basis = (x) => (x < 1 ? 2 / 3 - x ** 2 + x ** 3 / 2 : (2 - x) ** 3 / 6);
  const indices = [-1, 0, 1, 2].map((step) => Math.floor(position) + step);
  return indices.reduce((sum, i) => sum + point(i) * basis(Math.abs(position - i)), 0);
}

/** Searches for the pitch, and then takes the yaw, that turn `own` to `wanted`. */
function upright(own, wanted) {
  const tilted = (pitch) => own.clone().applyEuler(new Euler(pitch, 0, 0));
  const level = -Math.atan2(own.y, -own.z);
  let [low, high] = [level - Math.PI / 2, level + Math.PI / 2];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (tilted(middle).y < wanted.y) low = middle;
    else high = middle;
  }
  const heading = ({ x, z }) => Math.atan2(x, z);
  return new Quaternion().setFromEuler(new Euler(low, heading(wanted) - heading(tilted(low)), 0, 'YXZ'));
}

export function naiveWorld(document, uses) {
  const fps = document.fps === 24 ? 24 : 30000 / 1001;
  const frames = new Map();
  const frameAt = (t) => frames.get(t) ?? frames.set(t, naiveState(document, uses, t)).get(t);
  const keyed = (id, t) => frameAt(t).objects.find((object) => object.id === id);
  const kindOf = (id) => document.objects.find((object) => object.id === id).kind;
  const weighted = (t, accepts) =>
    uses
      .filter((use) => accepts(use) && isActive(use, t))
      .map((use) => ({ ...use, weight: use.weightAt(t) }))
      .filter(({ weight }) => weight > 1e-15)
      .sort(byBias);
  const sectionsOn = (kind, id, t) =>
    weighted(t, ({ track, resolve }) => track.kind === kind && resolve(track.object) === id);

  function jointSpace(id, joint, t) {
    if (id === null) return WORLD;
    const { world } = place(id, t);
    if (joint === undefined || kindOf(id) !== 'model') return world;
    const matrix = product(world.matrix, new Matrix4().fromArray(JOINT_MATRIX));
    inverse(matrix);
    return spaceOf(placeOf(matrix), rotationOf(matrix), [1, 1, 1]);
  }

  /** The space that an object's attachment on the frame `chosenOn` gives it on the frame `t`. */
  function holder(id, chosenOn, t) {
    const { parent, attachment } = keyed(id, chosenOn);
    const parentAt = (frame) => jointSpace(parent, attachment?.section.joint, frame);
    if (!attachment?.section.keepWorld) return parentAt(t);
    const first = Math.max(0, attachment.start);
    const { matrix, axes } = parentAt(first);
    return within(parentAt(t), { matrix: inverse(matrix), axes: inverse(axes) }, holder(id, first - MOMENT, first));
  }

  function pointOf({ section, resolve, toLocal, toRoot, start }, t) {
    const { target, joint, offset = [0, 0, 0], local, lag = 0 } = section;
    const moments = Array.from({ length: lag + 1 }, (_, back) => (back === 0 ? t : toRoot(toLocal(t) - back)));
    const spaces = moments
      .filter((moment) => !isBefore(moment, Math.max(0, start)))
      .map((moment) => jointSpace(resolve(target), joint, moment));
    const mean = spaces
      .reduce((sum, { matrix }) => sum.add(placeOf(matrix)), new Vector3())
      .divideScalar(spaces.length);
    return mean.add(new Vector3(...offset).applyMatrix4(local ? spaces[0].axes : WORLD.axes));
  }

  function aim(id, t, direction, [x, y] = [0, 0]) {
    if (direction.length() < 1e-3) throw new Flattened();
    direction.normalize();
    if (kindOf(id) !== 'camera') return upright(new Vector3(0, 0, -1), direction.negate());
    const slope = Math.tan(MathUtils.degToRad(keyed(id, t).fov / 2));
    return upright(new Vector3(x * slope * ASPECT, y * slope, -1).normalize(), direction);
  }

  const goalsOf = (sections, goalOf) => sections.map((use) => ({ ...use, section: {}, value: goalOf(use) }));

  function place(id, t) {
    const own = keyed(id, t);
    const space = holder(id, t, t);
    const [follows, lookAts, shakes] = ['follow', 'lookAt', 'shake'].map((kind) => sectionsOn(kind, id, t));
    const keyedPosition = new Vector3(...own.translation);
    const position = keyedPosition.clone().applyMatrix4(space.matrix);
    const points = follows.map((use) => ({ ...use, point: pointOf(use, t) }));
    for (const axis of 'xyz')
      position[axis] = blend(
        position[axis],
        0,
        ALGEBRAS.translation,
        goalsOf(points, ({ point }) => point[axis]),
      );
    const aims = goalsOf(lookAts, (use) => aim(id, t, pointOf(use, t).sub(position), use.section.screen));
    const keyedRotation = rotationOf(product(space.axes, turning(new Quaternion(...own.rotation))));
    const rotation = blend(keyedRotation, undefined, ALGEBRAS.rotation, aims).clone();
    for (const { section, toLocal, weight } of shakes) {
      const { start = 0, frequency = 1, seed = 0 } = section;
      const at = (2 * frequency * (toLocal(t) - start)) / fps;
      const waves = (amplitude = 0, first) =>
        [0, 1, 2].map((axis) => weight * (amplitude[axis] ?? amplitude) * noise(seed, first + axis, at));
      position.add(new Vector3(...waves(section.translation, 0)).applyQuaternion(rotation));
      const angles = waves(section.rotation, 3).map(MathUtils.degToRad);
      rotation.multiply(new Quaternion().setFromEuler(new Euler(...angles, 'YXZ')));
    }
    const isMoved = follows.length + shakes.length > 0;
    const localPosition = isMoved ? position.clone().applyMatrix4(inverse(space.matrix)) : keyedPosition;
    const localRotation = rotationOf(product(inverse(space.axes), turning(rotation)));
    return { world: within(space, spaceOf(localPosition, localRotation, own.scale)), position, rotation };
  }

  function cameraView(id, t) {
    const { position, rotation } = place(id, t);
    const depthOf = (use) => -pointOf(use, t).sub(position).applyQuaternion(rotation.clone().invert()).z;
    const focusDistance = blend(10, 0, ALGEBRAS.translation, goalsOf(sectionsOn('focus', id, t), depthOf));
    return { position, rotation, fov: keyed(id, t).fov, focusDistance: Math.max(0.01, focusDistance) };
  }

  /** The view on the frame `t` of the cut that was live on `chosenOn`, with its camera as it is on `cameraOn`. */
  function view(t, chosenOn = t, cameraOn = t) {
    const { camera, cut } = frameAt(chosenOn);
    const own = cameraView(camera, cameraOn);
    if (!cut?.section.blendIn || !isActive(cut, chosenOn) || !isBefore(0, cut.start)) return own;
    const u = (cut.toLocal(t) - cut.toLocal(cut.start)) / cut.section.blendIn;
    if (!isBefore(u, 1)) return own;
    const before = cut.start - MOMENT;
    const moving = [frameAt(before).camera];
    for (const id of moving) if (keyed(id, before).parent) moving.push(keyed(id, before).parent);
    const ends = uses
      .filter((use) => isActive(use, before) && use.track.object && moving.includes(use.resolve(use.track.object)))
      .filter(({ section, track }) => section.whenFinished !== 'keep' || !['keys', 'attach'].includes(track.kind))
      .map(({ end }) => end - MOMENT);
    const from = view(t, before, Math.min(t, ...ends));
    const share = MathUtils.smoothstep(u, 0, 1);
    return {
      position: from.position.clone().lerp(own.position, share),
      rotation: slerp(from.rotation, own.rotation, share),
      fov: MathUtils.lerp(from.fov, own.fov, share),
      focusDistance: MathUtils.lerp(from.focusDistance, own.focusDistance, share),
    };
  }

  /** What the fades make of a picture that has one grey level all over, as sRGB components. */
  function faded(t, grey) {
    return weighted(t, ({ track }) => track.kind === 'fade').reduce((below, { section, weight }) => {
      const { r, g, b } = new Color(section.color ?? '#000').getRGB({}, SRGBColorSpace);
      return [r, g, b].map((part, i) => MathUtils.lerp(below[i], part, Math.min(1, weight)));
    }, Array(3).fill(grey));
  }

  function subtitles(t) {
    const languageOf = ({ track }) => track.language ?? 'en';
    const lines = uses.filter(
      (use) =>
        use.track.kind === 'subtitle' && isActive(use, t) && (use.section.weight ?? 1) * use.ownerWeightAt(t) > 0,
    );
    return lines
      .filter((line) => lines.every((other) => languageOf(other) !== languageOf(line) || other.bias <= line.bias))
      .sort((a, b) => compare(a.start, b.start) || byPath(a, b))
      .map((line) => ({ language: languageOf(line), text: line.section.text }));
  }

  return { place, view, faded, subtitles };
}
