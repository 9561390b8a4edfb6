/** Re-cuts a timeline as an OTIO file or an EDL says. */
import { MAX_CUT_SHOTS } from '../document/cut.js';
import { checkLimit } from '../document/limits.js';
import type { TimelineDocument } from '../document/types.js';
import type { Command } from '../edit/command.js';
import { cutListOf, type ListedShot } from '../edit/cut-list.js';
import { isEqual } from '../edit/difference.js';
import { showShots } from '../edit/shot-commands.js';
import { PlayblastError, quote, type Warning } from '../error.js';
import { readJson } from '../format/json/json.js';
import { readText } from '../format/text.js';
import { type FrameRate, frameRate } from '../math/frame-rate.js';
import { timecode } from '../math/timecode.js';
import { clipsOf } from './clips.js';
import type { IncomingClip, IncomingCut, IncomingTrack } from './incoming-cut.js';
import { shotFinder } from './match-clip.js';
import { readEdl } from './read-edl.js';
import { readOtio } from './read-otio.js';
import { framesPerHour, sourceOrigin } from './source-time.js';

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
  return { ...cut, warnings: [...file.warnings, ...cut.warnings] };
}

/** @throws PlayblastError if the clip lies over ten minutes from its shot, as it does once its timecode is lost. */
function trimTo(shot: ListedShot, clip: IncomingClip, document: TimelineDocument): ListedShot {
  const rate = frameRate(document.fps);
  const origin = sourceOrigin(document);
  const first = clip.sourceStart - origin;
  const distance = Math.max(Math.min(shot.in, shot.own.start) - first, first - Math.max(shot.out, shot.own.end));
  if (distance <= framesPerHour(rate) / 6) return { ...shot, in: first, out: first + clip.length };
  const found = `${quote(clip.names[0])} starts at the source time ${timecode(clip.sourceStart, rate)}`;
  const expected = `its shot starts at ${timecode(origin + shot.in, rate)}`;
  throw new PlayblastError('merge-conflict', `${found}, but ${expected}; edit with the shot movies' own timecode`);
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
export function conform(document: TimelineDocument, bytes: Uint8Array): Conformed {
  const cut = readCut(bytes, frameRate(document.fps));
  const find = shotFinder(document);
  const tracks = cut.tracks.filter(({ clips }) => clips.length > 0);
  if (tracks.length === 0) throw new PlayblastError('invalid-document', 'the cut has no video clips');
  const matchCounts = tracks.map(({ clips }) => clips.filter(({ names }) => find(names)).length);
  const track = tracks[matchCounts.indexOf(Math.max(...matchCounts))];
  const list: ListedShot[] = [];
  const unmatched: string[] = [];
  for (const clip of track.clips) {
    const shot = find(clip.names);
    if (shot) list.push(trimTo(shot, clip, document));
    else unmatched.push(clip.names[0] ?? '');
  }
  if (list.length === 0) {
    const shots = listNames(clipsOf(document).map(({ clip }) => clip));
    const message = `no clip matches a shot; the clips are ${listNames(unmatched)}, and the shots are ${shots}`;
    throw new PlayblastError('merge-conflict', message);
  }
  const warnings = [
    ...unmatched.map((name) => ({
      code: 'unmatched-clip',
      message: `${quote(name)} matches no shot, and was left out.`,
    })),
    ...removalWarnings(document, list),
    ...track.warnings,
    ...tracks.filter((other) => other !== track).map(droppedTrackWarning),
    ...cut.warnings,
  ];
  return {
    command: isEqual(list, cutListOf(document)) ? undefined : showShots(document, list),
    shots: list.map((shot) => ({ name: shot.name ?? shot.camera, in: shot.in, out: shot.out })),
    unmatched,
    warnings,
  };
}
