/** Finds the parts of a document that are kept on purpose without playing: what is muted, and spare takes. */
import { allSequences, playingSections, sectionsOfKind } from '../document/traverse.js';
import type { Sequence, TimelineDocument } from '../document/types.js';

/** The sequences that only muted sections and spare takes lead to. One with tracks that nothing names is a take too. */
export function shelvedSequences(document: TimelineDocument): Set<string> {
  const reachedBy = (childrenOf: (sequence: Sequence) => string[]): Set<string> => {
    const ids = new Set(childrenOf(document));
    // The loop also visits the ids that it adds.
    for (const id of ids) {
      if (Object.hasOwn(document.sequences, id)) for (const child of childrenOf(document.sequences[id])) ids.add(child);
    }
    return ids;
  };
  const played = reachedBy((owner) => playingSections('subsequence', owner).map(({ section }) => section.sequence));
  const named = reachedBy((owner) =>
    sectionsOfKind('subsequence', owner).flatMap(({ section }) => [section.sequence, ...(section.takes ?? [])]),
  );
  const withTracks = Object.keys(document.sequences).filter((id) => document.sequences[id].tracks.length > 0);
  return new Set([...named, ...withTracks].filter((id) => !played.has(id)));
}

/** The cameras that only muted cuts and spare takes look through. */
export function shelvedCameras(document: TimelineDocument): Set<string> {
  const shelved = shelvedSequences(document);
  const cameras = new Set<string>();
  const used: string[] = [];
  for (const [id, sequence] of allSequences(document)) {
    for (const { track, section } of sectionsOfKind('cameraCut', sequence)) {
      for (const camera of [section.camera, ...(section.takes ?? [])]) cameras.add(camera);
      if (!track.muted && !section.muted && !shelved.has(id ?? '')) used.push(section.camera);
    }
  }
  for (const camera of used) cameras.delete(camera);
  return cameras;
}
