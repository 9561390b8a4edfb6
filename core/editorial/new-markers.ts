/** Finds the markers that were added in the editing program. */
import type { Marker } from '../document/types.js';
import { type ListedShot, lengthOf, startsOf } from '../edit/cut-list.js';
import { quote, type Warning } from '../error.js';
import type { IncomingClip, IncomingMarker } from './incoming-cut.js';
import { onOneLine } from './write-edl.js';

const MAX_NAME_LENGTH = 1024;

const nameOf = (text: string): string => onOneLine(text).slice(0, MAX_NAME_LENGTH).trim();

/** A note goes out red or green, as its author, a colon and its text. */
const isNote = ({ color, text }: IncomingMarker): boolean => /^(RED|GREEN)$/i.test(color) && /^.+:(\s|$)/.test(text);

/** Leaves out one marker for each that the timeline has: that with its name on its frame, or else any with its name. */
function withoutKnown(markers: readonly Marker[], known: readonly Marker[]): Marker[] {
  const left = [...markers];
  const take = ({ frame, name = '' }: Marker, isOnAnyFrame: boolean): boolean => {
    const wanted = nameOf(name);
    const index = left.findIndex(
      (marker) => (marker.name ?? '') === wanted && (isOnAnyFrame || marker.frame === Math.floor(frame)),
    );
    if (index >= 0) left.splice(index, 1);
    return index >= 0;
  };
  const moved = known.filter((marker) => !take(marker, false));
  for (const marker of moved) take(marker, true);
  return left;
}

/** Each of `clips` has become the shot with the same index. `known` are the timeline's markers after the re-cut. */
export function newMarkers(
  incoming: readonly IncomingMarker[],
  clips: readonly IncomingClip[],
  shots: readonly ListedShot[],
  known: readonly Marker[],
): { markers: Marker[]; warnings: Warning[] } {
  const starts = startsOf(shots);
  const placed: Marker[] = [];
  const warnings: Warning[] = [];
  for (const { frame, text } of incoming.filter((marker) => !isNote(marker))) {
    const name = nameOf(text);
    const index = clips.findIndex(({ recordStart, length }) => frame >= recordStart && frame < recordStart + length);
    if (index >= 0) {
      const offset = Math.min(frame - clips[index].recordStart, lengthOf(shots[index]) - 1);
      placed.push({ frame: starts[index] + offset, ...(name && { name }) });
    } else if (!known.some((marker) => nameOf(marker.name ?? '') === name)) {
      warnings.push({ code: 'dropped-marker', message: `The marker ${quote(name)} is on no shot, and was left out.` });
    }
  }
  return { markers: withoutKnown(placed, known), warnings };
}
