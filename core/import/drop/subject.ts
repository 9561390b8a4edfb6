/** The object that a dump or a `.chan` moves, and the keys of it that the file replaces. */

import { type FoundSection, sectionsOfKind } from '../../document/traverse.js';
import type { SceneObject, Sequence, TimelineDocument, Track } from '../../document/types.js';
import { quote, type Warning } from '../../error.js';
import { ownSection, type TransformSection, transformSectionsOf } from '../../format/dump/own-keys.js';
import { TRANSFORM_CHANNEL } from '../../format/dump/plain-keys.js';
import type { DropPlan, FilePlan } from './plan.js';

/** The section whose keys a file replaces: the one that an import made, or else the only one in the root. */
function replacedSection(document: TimelineDocument, id: string): TransformSection | undefined {
  const inRoot = transformSectionsOf(document, id).filter(({ sequence }) => sequence === undefined);
  return ownSection(document, id) ?? (inRoot.length === 1 ? inRoot[0] : undefined);
}

/** Takes some channels out of that section. The section and its track go too if nothing else is in them. */
export function clearKeys(
  document: TimelineDocument,
  id: string,
  isCleared: (channel: string) => boolean,
): TimelineDocument {
  const mover = replacedSection(document, id);
  return mover ? clearChannels(document, mover, isCleared) : document;
}

/** Takes the keys of a camera's lens out of the root, and out of the section that an import made. */
export function clearLensKeys(document: TimelineDocument, id: string): TimelineDocument {
  const isLens = (channel: string): boolean => channel === 'fov' || channel === 'focalLength';
  const findZoom = (current: TimelineDocument): FoundSection<'keys'> | undefined =>
    sectionsOfKind('keys', current).find(
      ({ track, section }) => track.object === id && Object.keys(section.channels).some(isLens),
    );
  let cleared = clearKeys(document, id, isLens);
  for (let zoom = findZoom(cleared); zoom; zoom = findZoom(cleared)) {
    cleared = clearChannels(cleared, { ...zoom, sequence: undefined }, isLens);
  }
  return cleared;
}

function clearChannels(
  document: TimelineDocument,
  mover: TransformSection,
  isCleared: (channel: string) => boolean,
): TimelineDocument {
  const kept = Object.entries(mover.section.channels).filter(([name]) => !isCleared(name));
  const rest = kept.length > 0 ? [{ ...mover.section, channels: Object.fromEntries(kept) }] : [];
  const sections = mover.track.sections.flatMap((section) => (section === mover.section ? rest : [section]));
  const remains: Track[] = sections.length > 0 ? [{ ...mover.track, sections }] : [];
  const clear = <T extends Sequence>(sequence: T): T => ({
    ...sequence,
    tracks: sequence.tracks.flatMap((track) => (track === mover.track ? remains : [track])),
  });
  if (mover.sequence === undefined) return clear(document);
  return {
    ...document,
    sequences: { ...document.sequences, [mover.sequence]: clear(document.sequences[mover.sequence]) },
  };
}

export const isTransform = (channel: string): boolean => TRANSFORM_CHANNEL.test(channel);

/** The object that a file moves, which may be new. */
export interface Subject {
  readonly id: string;
  readonly subject: 'camera' | 'actor';
  readonly existing?: SceneObject;
}

export function subjectOf(drop: DropPlan, { file, use }: FilePlan, reserved: readonly string[] = []): Subject {
  const existing = drop.document.objects.find(({ id }) => id === use.target);
  if (existing) return { id: existing.id, subject: existing.kind === 'camera' ? 'camera' : 'actor', existing };
  return { id: drop.freeObjectId(file.stem, reserved), subject: use.action === 'add-camera' ? 'camera' : 'actor' };
}

export function parentWarnings({ id, existing }: Subject): Warning[] {
  if (existing?.parent === undefined) return [];
  return [{ code: 'has-parent', message: `${quote(id)} has a parent, and its new keys count from that parent.` }];
}
