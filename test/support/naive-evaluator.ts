/** The rules of evaluation, followed as plainly as possible: every loop is unrolled, and nothing is cached. */
import { Euler, MathUtils, Quaternion } from 'three';

const EPSILON = 1e-9;
const HORIZON = 200;
const EASES = { inQuad: (u) => u * u, outCubic: (u) => 1 - (1 - u) ** 3 };

export const isBefore = (a, b) => a < b - EPSILON;
export const compare = (a, b) => (Math.abs(a - b) < EPSILON ? 0 : a - b);
const fovOf = (millimetres) => MathUtils.radToDeg(2 * Math.atan(18 / (16 / 9) / millimetres));
const toQuaternion = (value) => new Quaternion(...(value ?? [0, 0, 0, 1])).normalize();

export function slerp(from, to, u) {
  const turn = from.clone().invert().multiply(to);
  const [x, y, z, w] = turn.toArray().map((part) => (turn.w < 0 ? -part : part));
  const size = Math.hypot(x, y, z);
  const half = Math.atan2(size, w) * u;
  const k = size === 0 ? 0 : Math.sin(half) / size;
  return from.clone().multiply(new Quaternion(x * k, y * k, z * k, Math.cos(half)));
}

function easedWeight({ weight = 1, easeIn = 0, easeOut = 0 }, start, end, frame) {
  const smooth = (distance, length) => (length === 0 ? 1 : MathUtils.smoothstep(distance, 0, length));
  return weight * smooth(frame - start, easeIn) * smooth(end - frame, easeOut);
}

/** Each section once for every pass of every loop around it, in document order, with its range in root frames. */
export function unroll(document) {
  const uses = [];
  const visit = (sequence, scope) => {
    let position = 0;
    for (const track of sequence.tracks) {
      for (const section of track.sections) {
        const { start: ownStart = 0, end: ownEnd = sequence.frameCount } = section;
        const path = [...scope.path, position++];
        const start = Math.max(scope.start, scope.toRoot(ownStart));
        const end = Math.min(scope.end, scope.toRoot(ownEnd));
        if (!isBefore(Math.max(0, start), end)) continue;
        const weightAt = (t) => scope.weightAt(t) * easedWeight(section, ownStart, ownEnd, scope.toLocal(t));
        uses.push({ ...scope, track, section, path, start, end, weightAt, ownerWeightAt: scope.weightAt });
        if (track.kind !== 'subsequence') continue;
        const { offset = 0, timeScale = 1, bias = 100, bindings = {} } = section;
        const child = document.sequences[section.sequence];
        const period = section.loop ? child.frameCount - offset : HORIZON * 100;
        for (let played = 0; isBefore(scope.toRoot(ownStart + played / timeScale), end); played += period) {
          const toRoot = (frame) => scope.toRoot(ownStart + (frame - offset + played) / timeScale);
          const wrap = toRoot(offset + period);
          visit(child, {
            path,
            toRoot,
            toLocal: (t) => offset + (scope.toLocal(t) - ownStart) * timeScale - played,
            start: Math.max(start, toRoot(offset)),
            end: Math.min(end, wrap),
            keptUntil: isBefore(wrap, end) ? wrap : scope.keptUntil,
            bias: scope.bias + bias,
            weightAt,
            resolve: (id) => scope.resolve(bindings[id] ?? id),
          });
        }
      }
    }
  };
  const same = (value) => value;
  visit(document, {
    path: [],
    toRoot: same,
    toLocal: same,
    start: -Infinity,
    end: HORIZON,
    keptUntil: Infinity,
    bias: 0,
    weightAt: () => 1,
    resolve: same,
  });
  return uses;
}

export function byPath(a, b) {
  const level = a.path.findIndex((position, i) => position !== b.path[i]);
  return level < 0 ? 0 : a.path[level] - b.path[level];
}

const byRank = (a, b) => a.bias - b.bias || compare(a.start, b.start) || byPath(a, b);

function sample(keys, frame, mix) {
  const left = keys.findLast((key) => !isBefore(frame, key.frame));
  const right = keys.find((key) => isBefore(frame, key.frame));
  if (!left || !right || left.interpolation === 'hold') return mix((left ?? right).value, (left ?? right).value, 0);
  const u = (frame - left.frame) / (right.frame - left.frame);
  return mix(left.value, right.value, left.ease ? EASES[left.ease](u) : u);
}

/** What a use writes at a root frame: `[owner, property, value]`. */
function writesOf({ track, section, toLocal, resolve }, t, rest) {
  const id = track.object && resolve(track.object);
  if (track.kind === 'cameraCut') return [['timeline', 'camera', resolve(section.camera)]];
  if (track.kind === 'spawn') return [[id, 'spawned', true]];
  if (track.kind === 'attach') return [[id, 'parent', section.parent && resolve(section.parent)]];
  if (track.kind !== 'keys') return [];
  const { channels, blend = 'absolute' } = section;
  const frame = toLocal(t);
  const values = {};
  for (const name of ['translation', 'scale']) {
    [...'xyz'].forEach((axis, i) => {
      if (channels[name])
        values[`${name}.${axis}`] = sample(channels[name], frame, (a, b, u) => MathUtils.lerp(a[i], b[i], u));
      if (channels[`${name}.${axis}`])
        values[`${name}.${axis}`] = sample(channels[`${name}.${axis}`], frame, MathUtils.lerp);
    });
  }
  if (channels.focalLength && blend === 'absolute')
    values.fov = fovOf(sample(channels.focalLength, frame, MathUtils.lerp));
  if (channels.visible) values.visible = sample(channels.visible, frame, (a) => a);
  if (channels.rotation)
    values.rotation = sample(channels.rotation, frame, (a, b, u) => slerp(toQuaternion(a), toQuaternion(b), u));
  if (channels['euler.y']) {
    const euler = new Euler().setFromQuaternion(blend === 'absolute' ? rest[id].rotation : new Quaternion(), 'YXZ');
    euler.y = MathUtils.degToRad(sample(channels['euler.y'], frame, MathUtils.lerp));
    values.rotation = new Quaternion().setFromEuler(euler);
  }
  return Object.entries(values).map(([property, value]) => [id, property, value]);
}

const weightedMean = (terms, total) => terms.reduce((sum, { value, weight }) => sum + value * weight, 0) / total;

export const ALGEBRAS = {
  translation: {
    onto: (rest, value) => rest + value,
    add: (current, value, w) => current + value * w,
    mean: weightedMean,
    move: MathUtils.lerp,
  },
  scale: {
    onto: (rest, value) => rest * value,
    add: (current, value, w) => current * (1 + w * (value - 1)),
    mean: weightedMean,
    move: MathUtils.lerp,
  },
  rotation: {
    onto: (rest, value) => rest.clone().multiply(value),
    add: (current, value, w) => current.clone().multiply(slerp(new Quaternion(), value, w)),
    mean: (terms) => {
      const signed = terms.map(({ value, weight }) =>
        value.toArray().map((part) => part * weight * Math.sign(value.dot(terms[0].value))),
      );
      return toQuaternion([0, 1, 2, 3].map((i) => signed.reduce((sum, parts) => sum + parts[i], 0)));
    },
    move: slerp,
  },
};

function restPose(document) {
  const rest = { timeline: { camera: document.objects.find(({ kind }) => kind === 'camera')?.id ?? null } };
  for (const {
    id,
    translation = [0, 0, 0],
    scale = [1, 1, 1],
    rotation,
    visible = true,
    spawnable,
    parent = null,
    focalLength,
  } of document.objects) {
    rest[id] = { rotation: toQuaternion(rotation), visible, spawned: !spawnable, parent };
    rest[id].fov = focalLength ? fovOf(focalLength) : 40;
    for (const [i, axis] of [...'xyz'].entries())
      Object.assign(rest[id], { [`translation.${axis}`]: translation[i], [`scale.${axis}`]: scale[i] });
  }
  return rest;
}

export function blend(base, rest, algebra, writes) {
  if (!algebra) return writes.toSorted(byRank).at(-1).value;
  let current = base;
  for (const bias of [...new Set(writes.map((write) => write.bias))].sort((a, b) => a - b)) {
    const level = writes.filter((write) => write.bias === bias && write.weight > 1e-15);
    const terms = level
      .filter(({ section }) => section.blend !== 'additive')
      .map(({ section, value, weight }) => ({
        weight,
        value: section.blend === 'relative' ? algebra.onto(rest, value) : value,
      }));
    const total = terms.reduce((sum, { weight }) => sum + weight, 0);
    if (total > 0) current = algebra.move(current, algebra.mean(terms, total), Math.min(1, total));
    for (const { section, value, weight } of level)
      if (section.blend === 'additive') current = algebra.add(current, value, weight);
  }
  return current;
}

export const isActive = (use, t) => !isBefore(t, Math.max(0, use.start)) && isBefore(t, use.end);

export function naiveState(document, uses, t) {
  const rest = restPose(document);
  const pose = restPose(document);
  const algebraOf = (property) => ALGEBRAS[property === 'fov' ? 'translation' : property.split('.')[0]];
  const kept = uses
    .filter(
      ({ section, track, end, keptUntil }) =>
        section.whenFinished === 'keep' && track.kind !== 'spawn' && !isBefore(t, end) && isBefore(t, keptUntil),
    )
    .sort((a, b) => compare(a.end, b.end) || a.bias - b.bias || byPath(a, b));
  for (const use of kept) {
    const weight = use.section.blend === 'additive' ? (use.section.weight ?? 1) : 1;
    for (const [id, property, value] of writesOf(use, use.end, rest)) {
      pose[id][`${property} source`] = use;
      pose[id][property] = blend(pose[id][property], rest[id][property], algebraOf(property), [
        { ...use, value, weight },
      ]);
    }
  }
  const writes = uses
    .filter((use) => isActive(use, t))
    .flatMap((use) =>
      writesOf(use, t, rest).map(([id, property, value]) => ({ ...use, id, property, value, weight: use.weightAt(t) })),
    );
  for (const [id, values] of Object.entries(pose)) {
    for (const property of Object.keys(values)) {
      const own = writes.filter((write) => write.id === id && write.property === property);
      if (own.length === 0) continue;
      values[property] = blend(values[property], rest[id][property], algebraOf(property), own);
      values[`${property} source`] = own.toSorted(byRank).at(-1);
    }
  }
  const vectorOf = (values, name) => [...'xyz'].map((axis) => values[`${name}.${axis}`]);
  const objects = document.objects.map(({ id }) => {
    const { rotation, visible, spawned, parent } = pose[id];
    return {
      id,
      translation: vectorOf(pose[id], 'translation'),
      scale: vectorOf(pose[id], 'scale'),
      rotation: rotation.toArray(),
      visible: visible && spawned,
      parent,
      attachment: pose[id]['parent source'],
      fov: pose[id].fov,
    };
  });
  return { camera: pose.timeline.camera, cut: pose.timeline['camera source'], objects };
}

/** The events of one pass, in order. */
export function naiveEvents(document, uses) {
  return uses
    .flatMap((use) => (use.section.keys ?? []).map(({ frame, name }) => ({ ...use, frame: use.toRoot(frame), name })))
    .filter((event) => isActive(event, event.frame) && isBefore(event.frame, document.frameCount))
    .sort((a, b) => compare(a.frame, b.frame) || byPath(a, b))
    .map(({ frame, name }) => ({ frame, name }));
}
