import { frameRate, toFps } from '../math/frame-rate.js';
import { checkCounts } from './counts.js';
import { checkCut } from './cut.js';
import { checkAttachments, indexObjects } from './hierarchy.js';
import { withIds } from './ids.js';
import { DEFAULT_LIMITS, type Limits } from './limits.js';
import { checkNesting } from './nesting.js';
import { normalizeTrack } from './normalize-track.js';
import { pathTo, sequencePath } from './path.js';
import { readValue } from './read-value.js';
import { checkReferences } from './references.js';
import { documentSchema } from './schema.js';
import { checkTargets } from './target-cycles.js';
import { allSequences } from './traverse.js';
import type { Sequence, TimelineDocument } from './types.js';

const checked = new WeakSet<object>();

/** Notes that a document is as `parseDocument` would return it. */
export function markChecked(document: TimelineDocument): TimelineDocument {
  checked.add(document);
  return document;
}

/** Checks the rules that span a whole document, whose parts are each well formed. */
export function checkDocument(document: TimelineDocument, limits: Limits): void {
  checkCounts(document, limits);
  const objects = indexObjects(document.objects);
  checkCut(document);
  checkNesting(document, limits);
  checkReferences(document, objects);
  checkAttachments(document, objects);
  checkTargets(document, objects);
}

/**
 * Sorts the keys of a sequence and gives its tracks and sections ids. It works in place, on a fresh copy from
 * `readValue`.
 */
export function normalizeSequence(sequence: { tracks: Sequence['tracks'] }, id: string | undefined): void {
  const path = sequencePath(id);
  for (const [index, track] of sequence.tracks.entries()) normalizeTrack(track, pathTo(path, 'tracks', index));
  sequence.tracks = withIds(sequence.tracks, path);
}

/**
 * Checks plain data, and returns it as a document that shares nothing with it. Parsing a document again gives
 * an equal one.
 *
 * @throws PlayblastError for the first fault, with its path.
 */
export function parseDocument(data: unknown, limits: Partial<Limits> = {}): TimelineDocument {
  const allLimits = { ...DEFAULT_LIMITS, ...limits };
  checkCounts(data, allLimits);
  const document = readValue(documentSchema, data);
  document.fps = toFps(frameRate(document.fps));
  for (const [id, sequence] of allSequences(document)) normalizeSequence(sequence, id);
  checkDocument(document, allLimits);
  return markChecked(document);
}

/** Returns the same document if it came from this library, and otherwise a parsed copy. */
export function asDocument(data: TimelineDocument, limits: Partial<Limits> = {}): TimelineDocument {
  return checked.has(data) ? data : parseDocument(data, limits);
}
