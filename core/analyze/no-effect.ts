/** Finds fields that are valid, and that do nothing where they stand. */

import { nearestName } from '../document/nearest-name.js';
import { pathTo } from '../document/path.js';
import { idsUsedIn } from '../document/references.js';
import { allSequences, channelEntries, type FoundSection, playingSections } from '../document/traverse.js';
import type { ChannelName, Key, SceneObject, TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import { idleFalloffFields } from '../picture/lighting.js';
import { CHANNELS } from '../tables/channels.js';
import { hasProperty } from '../tables/properties.js';
import { TRACK_KIND_NAMES, type TrackKindName, trackKindRow } from '../tables/track-kinds.js';
import type { RuleFinding } from './finding.js';
import { shelvedSequences } from './idle-parts.js';

type Remark = readonly [path: string, message: string];

/** Explains an ease or a handle that does nothing, if the keys have one. */
function idleKeyField(keys: readonly Key[]): string | undefined {
  const spans = keys.slice(0, -1);
  const hasIdleEase = spans.some(
    ({ ease, interpolation = 'linear' }) => ease !== undefined && interpolation !== 'linear',
  );
  if (hasIdleEase) return 'An ease shapes only a linear span.';
  const hasIdleHandles =
    keys.some((key) => key.in || key.out) && keys.every(({ interpolation }) => interpolation !== 'cubic');
  return hasIdleHandles ? 'Handles shape only a span whose left key has "interpolation": "cubic".' : undefined;
}

/** Explains why a channel does nothing to an object, if that is so. */
function idleChannel(name: ChannelName, object: SceneObject): string | undefined {
  if (!hasProperty(object.kind, CHANNELS[name].property)) {
    return `The kind of ${quote(object.id)} is ${object.kind}, which has no ${name}.`;
  }
  const isOrthographic = object.kind === 'camera' && object.orthoHeight !== undefined;
  return isOrthographic && CHANNELS[name].property === 'fov'
    ? `${quote(object.id)} is orthographic, so it has no ${name}.`
    : undefined;
}

function channelRemarks({ section, path }: FoundSection<'keys'>, object: SceneObject | undefined): Remark[] {
  return channelEntries(section.channels).flatMap(([name, keys]): Remark[] => {
    const message = (object && idleChannel(name, object)) ?? idleKeyField(keys);
    return message ? [[pathTo(path(), 'channels', name), message]] : [];
  });
}

function shakeRemarks({ section: { translation = 0, rotation = 0 }, path }: FoundSection<'shake'>): Remark[] {
  const isStill = [translation, rotation].flat().every((amplitude) => amplitude === 0);
  return isStill ? [[path(), 'This shake has no translation and no rotation, so it moves nothing.']] : [];
}

function lightRemarks(object: SceneObject, index: number): Remark[] {
  if (object.kind !== 'light') return [];
  return idleFalloffFields(object).map((name) => [
    pathTo('objects', index, name),
    `${quote(object.id)} is a ${object.type ?? 'sun'}, which has no ${name}.`,
  ]);
}

/** The common fields of a section that its kind ignores. Each is reported only if it differs from its default. */
function idleFieldRemarks(kind: TrackKindName, { section, path }: FoundSection<TrackKindName>): Remark[] {
  const isIgnored = (name: string): boolean => !trackKindRow(kind).editedFields.includes(name);
  const remarks: Remark[] = [];
  const remark = (name: string, message: string): void => {
    if (isIgnored(name)) remarks.push([pathTo(path(), name), message]);
  };
  const ease = (['easeIn', 'easeOut'] as const).find((name) => section[name]);
  if (ease && kind === 'cameraCut') {
    remark(ease, 'An ease does nothing on a camera cut. To ease from the shot before, set blendIn.');
  } else if (ease) {
    remark(ease, `An ease does nothing on a section of the kind ${kind}.`);
  }
  if (section.whenFinished === 'keep') {
    remark('whenFinished', `A section of the kind ${kind} leaves nothing when it ends, so "keep" does nothing.`);
  }
  if ((section.blend ?? 'absolute') !== 'absolute') {
    remark('blend', `Only keys can be ${section.blend}, so blend does nothing on a section of the kind ${kind}.`);
  }
  return remarks;
}

export function findNoEffect(document: TimelineDocument): RuleFinding[] {
  const shelved = shelvedSequences(document);
  const sequences = allSequences(document).filter(([id]) => id === undefined || !shelved.has(id));
  const nested = sequences.flatMap(([id, sequence]) => playingSections('subsequence', sequence, id));
  // What a bound id drives differs from one instance to the next, so it is not judged.
  const bound = new Set(nested.flatMap(({ section }) => Object.keys(section.bindings ?? {})));
  const objects = new Map(document.objects.map((object) => [object.id, object]));
  const usedIn = idsUsedIn(document);

  const remarks = sequences.flatMap(([id, sequence]) => {
    const objectOf = (name: string): SceneObject | undefined =>
      id !== undefined && bound.has(name) ? undefined : objects.get(name);
    const spawns = playingSections('spawn', sequence, id).filter(
      ({ track }) => objectOf(track.object) && !objectOf(track.object)?.spawnable,
    );
    return [
      ...playingSections('keys', sequence, id).flatMap((found) => channelRemarks(found, objectOf(found.track.object))),
      ...TRACK_KIND_NAMES.flatMap((kind) =>
        playingSections(kind, sequence, id).flatMap((found) => idleFieldRemarks(kind, found)),
      ),
      ...playingSections('shake', sequence, id).flatMap(shakeRemarks),
      ...spawns.map(
        ({ track, path }): Remark => [path(), `${quote(track.object)} always exists, as it lacks "spawnable": true.`],
      ),
    ];
  });
  for (const { section, path } of nested) {
    for (const name of Object.keys(section.bindings ?? {})) {
      const used = usedIn(section.sequence);
      if (used.has(name)) continue;
      const message = `Nothing in ${quote(section.sequence)} names ${quote(name)}${nearestName(name, used)}.`;
      remarks.push([pathTo(path(), 'bindings', name), message]);
    }
  }
  remarks.push(...document.objects.flatMap(lightRemarks));
  return remarks.map(([path, message]) => ({ rule: 'no-effect', frame: 0, path, message }));
}
