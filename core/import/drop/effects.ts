/**
 * What an import removes or overwrites in the open scene, for the user to read first. It is worked out from the two
 * documents, so it does not depend on each step remembering to tell.
 */
import { DEFAULT_LANGUAGE } from '../../document/defaults.js';
import { allSequences, sectionsOfKind } from '../../document/traverse.js';
import type { SceneObject, TimelineDocument } from '../../document/types.js';
import { isEqual } from '../../edit/difference.js';
import { quote } from '../../error.js';
import { keysChecksum, ownSection } from '../../format/dump/own-keys.js';

const LISTED_NAMES = 4;

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

function sentence(opening: string, names: readonly string[]): string[] {
  const more = names.length > LISTED_NAMES ? ` and ${names.length - LISTED_NAMES} more` : '';
  return names.length > 0 ? [`${opening} ${names.slice(0, LISTED_NAMES).map(quote).join(', ')}${more}.`] : [];
}

/** Each object's lists of keys, wherever they lie. */
function keyListsByObject(document: TimelineDocument): Map<string, unknown[]> {
  const lists = new Map<string, unknown[]>();
  for (const [, sequence] of allSequences(document)) {
    for (const { track, section } of sectionsOfKind('keys', sequence)) {
      lists.set(track.object, [...(lists.get(track.object) ?? []), ...Object.values(section.channels)]);
    }
  }
  return lists;
}

function objectEffects(before: TimelineDocument, after: TimelineDocument): string[] {
  const objectsAfter = new Map(after.objects.map((object) => [object.id, object]));
  const keysBefore = keyListsByObject(before);
  const keysAfter = keyListsByObject(after);
  const namesOf = (isAffected: (old: SceneObject, next: SceneObject | undefined) => boolean): string[] =>
    before.objects.filter((old) => isAffected(old, objectsAfter.get(old.id))).map(({ id, name }) => name ?? id);
  const losesKeys = ({ id }: SceneObject): boolean =>
    (keysBefore.get(id) ?? []).some((keys) => !keysAfter.get(id)?.some((other) => isEqual(keys, other)));
  const isEdited = ({ id, dump }: SceneObject): boolean =>
    dump !== undefined && keysChecksum(ownSection(before, id)?.section.channels) !== dump.checksum;
  const rekeyed = namesOf((old) => losesKeys(old) && !isEdited(old));
  const edited = namesOf((old) => losesKeys(old) && isEdited(old));
  const remodelled = namesOf((old, next) => old.kind === 'model' && next?.kind === 'model' && old.asset !== next.asset);
  const refocused = namesOf(
    (old, next) =>
      old.kind === 'camera' &&
      next?.kind === 'camera' &&
      (old.fov !== next.fov || old.focalLength !== next.focalLength),
  );
  const removed = namesOf((_, next) => !next);
  return [
    ...sentence('Replaces the keys of', rekeyed),
    ...sentence('Replaces the keys, and the edits made to them here, of', edited),
    ...sentence('Replaces the model of', remodelled),
    ...sentence('Changes the lens of', refocused),
    ...sentence('Removes', removed),
  ];
}

function soundEffects(before: TimelineDocument, after: TimelineDocument): string[] {
  const [oldSounds, newSounds] = [before, after].map((document) =>
    allSequences(document).flatMap(([sequenceId, sequence]) =>
      sectionsOfKind('audio', sequence).map((sound) => ({
        ...sound,
        key: JSON.stringify([sequenceId, sound.section.id]),
      })),
    ),
  );
  const assets = new Map(newSounds.map(({ key, section }) => [key, section.asset]));
  const changed = oldSounds.filter(({ key, section }) => assets.get(key) !== section.asset);
  return sentence('Replaces the sound of', [...new Set(changed.map(({ track }) => track.name ?? ''))]);
}

function subtitleEffects(before: TimelineDocument, after: TimelineDocument): string[] {
  const sequencesAfter = new Map(allSequences(after));
  const replaced = allSequences(before).flatMap(([id, { tracks }]) =>
    tracks
      .filter((track) => track.kind === 'subtitle')
      .filter(
        (track) => track.sections.length > 0 && !sequencesAfter.get(id)?.tracks.some((other) => isEqual(track, other)),
      ),
  );
  return sentence('Replaces the subtitles in', [
    ...new Set(replaced.map(({ language }) => language ?? DEFAULT_LANGUAGE)),
  ]);
}

export function describeReplacement({ objects, tracks }: TimelineDocument): string[] {
  return [
    `Replaces the whole scene, with its ${count(objects.length, 'object')} and ${count(tracks.length, 'track')}.`,
  ];
}

/** A sentence for each kind of thing in `before` that `after` has lost or changed. Additions are not listed. */
export function describeEffects(before: TimelineDocument, after: TimelineDocument): string[] {
  const effects = [...objectEffects(before, after), ...soundEffects(before, after), ...subtitleEffects(before, after)];
  if (before.environment?.ground !== false && after.environment?.ground === false) effects.push('Hides the ground.');
  if (before.frameCount !== after.frameCount) {
    effects.push(`Changes the length from ${before.frameCount} to ${count(after.frameCount, 'frame')}.`);
  }
  if (Boolean(before.loop) !== Boolean(after.loop)) effects.push(`Turns looping ${after.loop ? 'on' : 'off'}.`);
  return effects;
}
