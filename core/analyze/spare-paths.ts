/** Finds the parts of a document that are kept for later: handles, action that is cut out, and spare takes. */
import { actionOf } from '../document/cut.js';
import { activeRange } from '../document/defaults.js';
import { pathTo, sequencePath } from '../document/path.js';
import { allSequences, playingSections } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import { TRACK_KIND_NAMES } from '../tables/track-kinds.js';
import { shelvedCameras } from './idle-parts.js';
import { reachOfShown } from './reach.js';

function sparePaths(document: TimelineDocument): Set<string> {
  const paths = new Set<string>();
  const cameras = shelvedCameras(document);
  const reaches = reachOfShown(document);
  for (const [index, { id }] of document.objects.entries()) {
    if (cameras.has(id)) paths.add(pathTo('objects', index));
  }
  for (const [id, sequence] of allSequences(actionOf(document))) {
    const reach = reaches.get(id);
    if (!reach && id !== undefined) {
      paths.add(pathTo(sequencePath(id), 'tracks'));
      continue;
    }
    for (const { track, section, path } of TRACK_KIND_NAMES.flatMap((kind) => playingSections(kind, sequence, id))) {
      const { start, end } = activeRange(section, sequence);
      const isShown = reach?.ranges.some((range) => start < range.end && range.start < (section.end ?? range.end));
      // No re-cut shows what lies outside the whole action, so that is not spare.
      const isOutsideAction = id === undefined && (start >= sequence.frameCount || end <= 0);
      const isOfSpareCamera = 'object' in track && cameras.has(track.object as string);
      if (isOfSpareCamera || (!isShown && !isOutsideAction)) paths.add(path());
    }
  }
  return paths;
}

/** Makes a function that says whether a path leads into a spare part of the document. */
export function spareTest(document: TimelineDocument): (path: string) => boolean {
  const paths = sparePaths(document);
  return (path) => paths.has(path) || [...path.matchAll(/[.[]/g)].some(({ index }) => paths.has(path.slice(0, index)));
}
