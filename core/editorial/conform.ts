/** Re-cuts a timeline as an OTIO file or an EDL says. */
import { MAX_CUT_SHOTS } from '../document/cut.js';
import { checkLimit } from '../document/limits.js';
import type { Marker, TimelineDocument } from '../document/types.js';
import type { Command } from '../edit/command.js';
import { actionShotsOf, cutFields, cutListOf, type ListedShot, lengthOf } from '../edit/cut-list.js';
import { isEqual } from '../edit/difference.js';
import { nameAfter, showShots } from '../edit/shot-commands.js';
import { PlayblastError, quote, type Warning } from '../error.js';
import { readJson } from '../format/json/json.js';
import { readText } from '../format/text.js';
import { type FrameRate, frameRate } from '../math/frame-rate.js';
import { timecode } from '../math/timecode.js';
import { clipsOf } from './clips.js';
import type { IncomingClip, IncomingCut, IncomingTrack } from './incoming-cut.js';
import { type ClipMatch, clipMatcher } from './match-clip.js';
import { newMarkers } from './new-markers.js';
import { readEdl } from './read-edl.js';
import { readOtio } from './read-otio.js';
import { MAX_HANDLES } from './shot-movie.js';
import { findSourceMapping, type SourceMapping, type SourceOptions, windowOfClip } from './source-version.js';

export interface ConformReport {
  /** The shots of the new cut, with the frames of the action that each shows. */
  readonly shots: readonly { readonly name: string | null; readonly in: number; readonly out: number }[];
  /** The names of the clips that match no shot, and were left out. */
  readonly unmatched: readonly string[];
  readonly warnings: readonly Warning[];
}

export interface Conformed extends ConformReport {
  /** It is undefined if the timeline has this cut already. */
  readonly command: Command | undefined;
}

const MAX_LISTED_NAMES = 10;
const MAX_MARKERS = 10_000;

function listNames(names: readonly string[]): string {
  const more = names.length > MAX_LISTED_NAMES ? ` and ${names.length - MAX_LISTED_NAMES} more` : '';
  return `${names.slice(0, MAX_LISTED_NAMES).map(quote).join(', ')}${more}`;
}

/** Tells OTIO from an EDL by the content. `rate` is the timeline's. */
export function readCut(bytes: Uint8Array, rate: FrameRate): IncomingCut {
  if (bytes.length === 0) throw new PlayblastError('empty-file', 'the file is empty');
  const file = readText(bytes);
  if (!file) throw new PlayblastError('unknown-format', 'expected OTIO or a CMX 3600 EDL, found a binary file');
  const cut = /^\s*[{[]/.test(file.text) ? readOtio(readJson(file), rate) : readEdl(file.text, rate);
  checkLimit(cut.tracks.flatMap(({ clips }) => clips).length, MAX_CUT_SHOTS, 'clips', 'tracks');
  checkLimit(Math.max(0, ...cut.tracks.map(({ markers }) => markers.length)), MAX_MARKERS, 'markers', 'tracks');
  return { ...cut, warnings: [...file.warnings, ...cut.warnings] };
}

/** @throws PlayblastError if no movie of the shot could hold the clip, as when its timecode has been lost. */
function trimTo(shot: ListedShot, clip: IncomingClip, mapping: SourceMapping, rate: FrameRate): ListedShot {
  const shown = windowOfClip(clip, mapping);
  const before = Math.min(shot.in, shot.own.start) - shown.in;
  const after = shown.out - Math.max(shot.out, shot.own.end);
  if (Math.max(before, after) <= MAX_HANDLES) return { ...shot, ...shown };
  const times = [clip.sourceStart, clip.sourceStart + clip.length].map((frame) => timecode(frame, rate));
  const found = `${quote(clip.names[0])} has the source times ${times.join(' to ')}, which no movie of its shot holds`;
  const expected = `its shot starts at ${timecode(mapping.origin + shot.in, rate)} and has ${lengthOf(shot)} frames`;
  throw new PlayblastError('merge-conflict', `${found}: ${expected}; edit with the shot movies' own timecode`);
}

interface Piece {
  readonly clip: IncomingClip;
  readonly match: ClipMatch;
  readonly shot: ListedShot;
}

/** Of the clips of one shot, the earliest in the action keeps its name. The others are named as a split names them. */
function namePieces(document: TimelineDocument, pieces: readonly Piece[]): ListedShot[] {
  const list = pieces.map(({ shot }) => shot);
  const taken = new Set([...list, ...actionShotsOf(document)].map(({ name }) => name));
  const used = new Set<ListedShot>();
  for (const [index, { shot, match }] of [...pieces.entries()].sort(([, a], [, b]) => a.shot.in - b.shot.in)) {
    if (used.has(match.shot)) list[index] = { ...shot, name: nameAfter(shot, taken) };
    used.add(match.shot);
    taken.add(list[index].name);
  }
  return list;
}

function commandFor(
  document: TimelineDocument,
  list: readonly ListedShot[],
  markers: readonly Marker[] | undefined,
): Command | undefined {
  const recut = isEqual(list, cutListOf(document)) ? undefined : showShots(document, list);
  if (!markers) return recut;
  const mark: Command = { type: 'setDocument', set: { markers: markers.toSorted((a, b) => a.frame - b.frame) } };
  return recut ? { type: 'batch', commands: [recut, mark] } : mark;
}

function droppedTrackWarning({ name, clips }: IncomingTrack): Warning {
  const names = listNames(clips.map((clip) => clip.names[0] ?? ''));
  return { code: 'dropped-track', message: `Only one video track is kept, so ${quote(name)} was left out: ${names}.` };
}

function removalWarnings(document: TimelineDocument, list: readonly ListedShot[]): Warning[] {
  const kept = new Set(list.map(({ own }) => own.start));
  const removed = clipsOf(document).flatMap(({ clip, shot }) => (kept.has(shot.own.start) ? [] : [clip]));
  if (removed.length === 0) return [];
  return [{ code: 'removed-shots', message: `These shots are no longer in the cut: ${listNames(removed)}.` }];
}

/**
 * Takes the video track in which most clips match a shot.
 *
 * @throws PlayblastError if the file cannot be read, is at another rate, or has no clip that matches a shot.
 */
export function conform(document: TimelineDocument, bytes: Uint8Array, options: SourceOptions = {}): Conformed {
  const rate = frameRate(document.fps);
  const cut = readCut(bytes, rate);
  const matchOf = clipMatcher(document);
  const tracks = cut.tracks.filter(({ clips }) => clips.length > 0);
  if (tracks.length === 0) throw new PlayblastError('invalid-document', 'the cut has no video clips');
  const matchCounts = tracks.map(({ clips }) => clips.filter(matchOf).length);
  const track = tracks[matchCounts.indexOf(Math.max(...matchCounts))];
  const mapping = findSourceMapping(document, track.clips, options);
  const unmatched = track.clips.filter((clip) => !matchOf(clip)).map(({ names }) => names[0] ?? '');
  const pieces = track.clips.flatMap((clip): Piece[] => {
    const match = matchOf(clip);
    const shot = match && trimTo(match.shot, clip, mapping, rate);
    // All the frames of a clip may have been taken out of the action since.
    return match && shot && lengthOf(shot) > 0 ? [{ clip, match, shot }] : [];
  });
  const list = namePieces(document, pieces);
  if (list.length === 0) {
    const shots = listNames(clipsOf(document).map(({ clip }) => clip));
    const message = `no clip matches a shot; the clips are ${listNames(unmatched)}, and the shots are ${shots}`;
    throw new PlayblastError('merge-conflict', message);
  }
  const { markers: known = [] } = cutFields(document, list);
  const clips = pieces.map(({ clip }) => clip);
  const added = newMarkers(track.markers, clips, list, known);
  const warnings = [
    ...mapping.warnings,
    ...pieces.flatMap(({ match }) => match.warnings),
    ...unmatched.map((name) => ({
      code: 'unmatched-clip',
      message: `${quote(name)} matches no shot, and was left out.`,
    })),
    ...removalWarnings(document, list),
    ...track.warnings,
    ...tracks.filter((other) => other !== track).map(droppedTrackWarning),
    ...cut.warnings,
    ...added.warnings,
  ];
  return {
    command: commandFor(document, list, added.markers.length > 0 ? [...known, ...added.markers] : undefined),
    shots: list.map((shot) => ({ name: shot.name ?? shot.camera, in: shot.in, out: shot.out })),
    unmatched,
    warnings,
  };
}
