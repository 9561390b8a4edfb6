/** What the editor makes of an import's result. */
import { allSequences } from '../../../core/document/traverse.js';
import type { TimelineDocument } from '../../../core/document/types.js';
import type { DropResult } from '../../../core/import/drop/drop.js';
import type { Selection } from '../model/selection.js';

const LISTED_FILES = 3;

/** Whether the user has anything to choose or to read before the import is kept. */
export function needsReview({ document, plans, unreadable, effects, warnings }: DropResult): boolean {
  if (!document || unreadable.length + effects.length + warnings.length > 0) return true;
  return plans.some(
    ({ file, use, warnings: own }) =>
      !['timeline', 'sound'].includes(file.kind) || use.action === 'skip' || own.length > 0,
  );
}

/** The object whose keys or model were replaced, or else the first new object, or else a new sound. */
export function selectionAfter(before: TimelineDocument, { document = before, plans }: DropResult): Selection {
  const known = new Set(before.objects.map(({ id }) => id));
  const replaced = document.objects.find(({ id }) => plans.some(({ use }) => use.target === id));
  const object = replaced ?? document.objects.find(({ id }) => !known.has(id));
  const oldSequences = new Map(allSequences(before));
  const newTracks = allSequences(document).flatMap(([id, { tracks }]) =>
    tracks.slice(oldSequences.get(id)?.tracks.length),
  );
  const sound = newTracks.find((track) => track.kind === 'audio');
  if (!object && sound) return { track: sound.id, section: sound.sections[0]?.id };
  const hasOnlySubtitles = plans.every(({ file }) => file.kind === 'subtitles');
  if (hasOnlySubtitles) return {};
  return { object: (object ?? document.objects[0])?.id };
}

export function importedText({ plans }: DropResult): string {
  const names = plans.filter(({ use }) => use.action !== 'skip').map(({ file }) => file.library ?? file.name);
  const more = names.length > LISTED_FILES ? ` and ${names.length - LISTED_FILES} more` : '';
  return `Imported ${names.slice(0, LISTED_FILES).join(', ')}${more}.`;
}

/** A new timeline is named after the folder that was dropped, or else after its main file. */
export function timelineName({ plans }: DropResult): string {
  const used = plans.filter(({ use }) => use.action !== 'skip');
  const main = used.find(({ use }) => use.action === 'new-scene') ?? used.find(({ file }) => file.kind === 'dump');
  const { name, stem } = (main ?? used[0]).file;
  return name.includes('/') ? name.split('/')[0] : stem;
}
