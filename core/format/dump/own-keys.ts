/** The section that a dump's keys went into. It has the object's id, as does its track. */

import { markChecked } from '../../document/parse.js';
import { allSequences, channelEntries, type FoundSection, sectionsOfKind } from '../../document/traverse.js';
import type { Channels, SceneObject, TimelineDocument } from '../../document/types.js';
import { encodeUtf8 } from '../../text-encoding.js';
import { isConstrained } from '../subject/constraints.js';
import { SUBJECT_ID } from '../subject/staging.js';
import { crc32 } from '../timeline/crc32.js';
import { movesTransform, TRANSFORM_CHANNEL } from './plain-keys.js';

export type TransformSection = FoundSection<'keys'> & { readonly sequence: string | undefined };

/** Every section that keys the transform of the object with this id. Bindings are not followed. */
export function transformSectionsOf(document: TimelineDocument, id: string): TransformSection[] {
  return allSequences(document).flatMap(([sequenceId, sequence]) =>
    sectionsOfKind('keys', sequence, sequenceId)
      .filter(({ track, section }) => track.object === id && movesTransform(section))
      .map((found) => ({ ...found, sequence: sequenceId })),
  );
}

export function ownSection(document: TimelineDocument, id: string): TransformSection | undefined {
  return transformSectionsOf(document, id).find(({ section }) => section.id === id);
}

/** The sequence in which a looping dump repeats, when its cutscene is longer than it is. */
export function loopSequenceId(id: string): string {
  return `${id}.loop`;
}

/** Equal for channels that give the same transform keys, at the precision of a dump. */
export function keysChecksum(channels: Channels = {}): string {
  const rows = channelEntries(channels)
    .filter(([name]) => TRANSFORM_CHANNEL.test(name))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, keys]) => [
      name,
      keys.map((key) => [key.frame, key.value, key.interpolation ?? 'linear', key.ease, key.in, key.out]),
    ]);
  const bytes = encodeUtf8(
    JSON.stringify(rows, (_, value) => (typeof value === 'number' ? Math.fround(value) : value)),
  );
  return [crc32(bytes), crc32(bytes.reverse())].map((part) => part.toString(16).padStart(8, '0')).join('');
}

/**
 * One object of a cutscene as a timeline of its own, with the length and the looping that its dump had. If anything
 * else moves it, its keys have outgrown that length, or the timeline has been re-cut, this is the whole document.
 */
export function isolate(document: TimelineDocument, object: SceneObject): TimelineDocument {
  const { id, parent, dump } = object;
  const [own, ...others] = transformSectionsOf(document, id);
  if (!dump?.frameCount || id === SUBJECT_ID || document.cut) return document;
  const isMovedByMore = parent !== undefined || document.origin || isConstrained(document, id) || others.length > 0;
  if (isMovedByMore) return document;
  const isInOtherSequence = own?.sequence !== undefined && own.sequence !== loopSequenceId(id);
  if (own && (own.section.id !== id || isInOtherSequence)) return document;
  const frameCount = own?.sequence === undefined ? dump.frameCount : document.sequences[own.sequence].frameCount;
  const isEdited = keysChecksum(own?.section.channels) !== dump.checksum;
  const outgrows =
    own &&
    own.sequence === undefined &&
    isEdited &&
    channelEntries(own.section.channels).some(([, keys]) => keys[keys.length - 1].frame >= frameCount);
  if (outgrows) return document;
  const tracks = own ? [{ ...own.track, sections: [own.section] }] : [];
  return markChecked({ fps: document.fps, frameCount, loop: dump.loop, objects: [object], tracks, sequences: {} });
}
