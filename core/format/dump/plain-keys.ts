/** Finds out whether an object's motion is what a dump can hold as it stands, and if so returns its keys. */

import { compileCurve } from '../../compile/curve.js';
import { activeRange } from '../../document/defaults.js';
import { allSequences, channelEntries, playingSections, sectionsOfKind } from '../../document/traverse.js';
import type { Key, SceneObject, SectionOf, TimelineDocument } from '../../document/types.js';
import { Sampler } from '../../evaluate/sampler.js';
import { IDENTITY, type Quaternion } from '../../math/quaternion.js';
import { countPassing } from '../../math/range.js';
import { ONE, type Vector3, ZERO } from '../../math/vector.js';
import { isConstrained } from '../subject/constraints.js';
import type { TransformKey } from '../subject/staging.js';

export const TRANSFORM_CHANNEL = /^(translation|rotation|euler|scale)/;

export function movesTransform({ channels }: SectionOf<'keys'>): boolean {
  return Object.keys(channels).some((name) => TRANSFORM_CHANNEL.test(name));
}

/** Whether anything but the root's own `keys` tracks could move an object. */
function isMovedIndirectly(document: TimelineDocument, { id, parent }: SceneObject): boolean {
  if (parent !== undefined || document.origin || isConstrained(document, id)) return true;
  return allSequences(document).some(
    ([sequenceId, sequence]) =>
      sequence.tracks.some((track) => track.kind === 'keys' && track.object === id && sequenceId !== undefined) ||
      sectionsOfKind('subsequence', sequence).some(({ section }) => Object.values(section.bindings ?? {}).includes(id)),
  );
}

function isPlainKey({ frame, interpolation, ease = 'linear' }: Key): boolean {
  return (
    Number.isInteger(frame) &&
    frame >= 0 &&
    (interpolation === 'hold' || (interpolation !== 'cubic' && ease === 'linear'))
  );
}

function isPlainSection(section: SectionOf<'keys'>, document: TimelineDocument): boolean {
  const { blend = 'absolute', weight = 1, easeIn, easeOut, before = 'constant', after = 'constant' } = section;
  const { start, end } = activeRange(section, document);
  const isWhole =
    start <= 0 && end >= document.frameCount && blend === 'absolute' && weight >= 1 && !easeIn && !easeOut;
  return (
    isWhole &&
    before === 'constant' &&
    after === 'constant' &&
    channelEntries(section.channels).every(
      ([name, keys]) =>
        !TRANSFORM_CHANNEL.test(name) || (/^(translation|rotation|scale)$/.test(name) && keys.every(isPlainKey)),
    )
  );
}

interface ChannelSample {
  readonly value: readonly number[];
  /** Whether it holds until its next key. It is undefined if the value stays the same, when either would do. */
  readonly isHold: boolean | undefined;
  readonly key: Key | undefined;
}

function channelReader(keys: readonly Key[] | undefined, rest: readonly number[]): (frame: number) => ChannelSample {
  if (!keys) return () => ({ value: rest, isHold: undefined, key: undefined });
  const curve = compileCurve(keys, 0, 'constant', 'constant');
  const sampler = new Sampler();
  const sample = (frame: number): number[] => {
    const out = new Float64Array(rest.length);
    sampler.frame[0] = frame;
    sampler.sample(curve, out, 0);
    return [...out];
  };
  return (frame) => {
    const next = countPassing(keys.length, (i) => keys[i].frame <= frame);
    const left: Key | undefined = keys[next - 1];
    const right: Key | undefined = keys[next];
    const key = left?.frame === frame ? left : undefined;
    const isMoving = left && right && String(left.value) !== String(right.value);
    return {
      value: key ? (key.value as number[]) : sample(frame),
      isHold: isMoving ? left.interpolation === 'hold' : undefined,
      key,
    };
  };
}

/** A record for each frame on which a channel has a key. Undefined if the motion must be baked. */
export function plainKeys(document: TimelineDocument, object: SceneObject): TransformKey[] | undefined {
  if (document.cut) return undefined;
  const sections = playingSections('keys', document).filter(
    ({ track, section }) => track.object === object.id && movesTransform(section),
  );
  if (isMovedIndirectly(document, object) || sections.length > 1) return undefined;
  if (sections.length === 1 && !isPlainSection(sections[0].section, document)) return undefined;
  const { translation, rotation, scale } = sections[0]?.section.channels ?? {};
  const readers = [
    channelReader(translation, object.translation ?? ZERO),
    channelReader(rotation, object.rotation ?? IDENTITY),
    channelReader(scale, object.scale ?? ONE),
  ];
  const frames = new Set(
    [translation, rotation, scale].flatMap((keys: readonly Key[] = []) => keys.map(({ frame }) => frame)),
  );
  if (frames.size === 0 && (object.translation || object.rotation || object.scale)) frames.add(0);
  const keys: TransformKey[] = [];
  for (const frame of [...frames].sort((a, b) => a - b)) {
    const samples = readers.map((read) => read(frame));
    const modes = new Set(samples.map(({ isHold }) => isHold));
    if (modes.has(true) && modes.has(false)) return undefined;
    keys.push({
      frame,
      isHold: modes.has(true) || (!modes.has(false) && samples.some(({ key }) => key?.interpolation === 'hold')),
      translation: samples[0].value as Vector3,
      rotation: samples[1].value as Quaternion,
      scale: samples[2].value as Vector3,
    });
  }
  return keys;
}
