/** Finds the shot that a clip shows, by the names that an editing program has left it. */
import type { TimelineDocument } from '../document/types.js';
import type { ListedShot } from '../edit/cut-list.js';
import { quote, type Warning } from '../error.js';
import { actionClipsOf, clipsOf } from './clips.js';
import type { IncomingClip } from './incoming-cut.js';
import { REEL_LENGTH } from './write-edl.js';

const MAX_WORDS = 32;

/** The name of the file in a path or a URL, without its ending. */
function stemOf(name: string): string {
  const file = name.slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
  const stem = file.replace(/\.(mp4|mov|mxf|m4v)\b.*$/i, '').normalize('NFC');
  try {
    return decodeURIComponent(stem).normalize('NFC');
  } catch {
    return stem;
  }
}

/** The name's runs of words, the longest first, so that `gate_sh020_v2 copy` holds `sh020`. */
function partsOf(stem: string): string[] {
  const words = stem.split(/[^\p{L}\p{M}\p{N}]+/u).slice(0, MAX_WORDS);
  const runs = words.flatMap((_, first) => words.slice(first).map((_, more) => words.slice(first, first + more + 1)));
  return runs.sort((a, b) => b.length - a.length).map((run) => run.join('_'));
}

/** The function that it returns knows the shots of the cut, and those that have been removed from it. */
function shotFinder(document: TimelineDocument): (names: readonly string[]) => ListedShot | undefined {
  const named = [...actionClipsOf(document), ...clipsOf(document)];
  const exact = new Map(named.map(({ clip, shot }) => [clip.toLowerCase(), shot]));
  const byWords = new Map(named.map(({ clip, shot }) => [partsOf(clip.toLowerCase())[0], shot]));
  /** The second part of a split shot, such as `sh020b`, is in neither list once it has been removed. */
  const splitOff = (stem: string): ListedShot | undefined => {
    const whole = /\d[b-z]$/.test(stem) ? exact.get(stem.slice(0, -1)) : undefined;
    return whole && { ...whole, name: stem };
  };
  /** An EDL cuts a reel's name short, which still names a shot if only one starts that way. */
  const shortened = (stem: string): ListedShot | undefined => {
    const fitting = stem.length === REEL_LENGTH ? [...exact].filter(([clip]) => clip.startsWith(stem)) : [];
    return fitting.length === 1 ? fitting[0][1] : undefined;
  };
  return (names) => {
    const stems = names.map((name) => stemOf(name).toLowerCase());
    const found = [
      ...stems.map((stem) => exact.get(stem)),
      ...stems.flatMap(partsOf).map((part) => (part ? byWords.get(part) : undefined)),
      ...stems.map(splitOff),
      ...(stems.length === 1 ? stems.map(shortened) : []),
    ];
    return found.find(Boolean);
  };
}

export interface ClipMatch {
  readonly shot: ListedShot;
  readonly warnings: readonly Warning[];
}

/** Where a clip's name and its media are different shots, the media wins, since that is what the editor saw. */
export function clipMatcher(document: TimelineDocument): (clip: IncomingClip) => ClipMatch | undefined {
  const find = shotFinder(document);
  return ({ names, media }) => {
    const shot = find(names);
    if (!shot) return undefined;
    const named = find(names.slice(0, 1)) ?? shot;
    const seen = media === undefined ? undefined : find([media]);
    if (!seen || seen.own.start === named.own.start) return { shot, warnings: [] };
    const message = `The clip ${quote(names[0])} plays ${quote(media)}, so it became ${quote(seen.name ?? seen.camera)}.`;
    return { shot: seen, warnings: [{ code: 'misnamed-clip', message }] };
  };
}
