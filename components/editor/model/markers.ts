/** Adds, changes and removes the timeline's markers. Their frames are the timeline's. */
import type { Marker, TimelineDocument } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { clamp } from '../../../core/math/vector.js';
import { fieldEdit } from './change.js';
import { nearestBeyond } from './playhead.js';
import type { Session } from './session.js';

export const MARKER_COLOR = '#2fbf71';

function setMarkers(markers: readonly Marker[]): Command {
  return { type: 'setDocument', ...fieldEdit('markers', markers.length > 0 ? markers : undefined) };
}

export function addMarker({ document: { markers = [] }, frame: playhead }: Session): Command | Error {
  const frame = Math.floor(playhead);
  if (markers.some((marker) => marker.frame === frame)) return new Error('There is already a marker on this frame.');
  return setMarkers([...markers, { frame }].sort((a, b) => a.frame - b.frame));
}

export function moveMarker({ markers = [], frameCount }: TimelineDocument, index: number, frame: number): Command {
  return setMarkers(markers.with(index, { ...markers[index], frame: clamp(Math.round(frame), 0, frameCount - 1) }));
}

/** An empty name removes the one that it had. */
export function renameMarker({ markers = [] }: TimelineDocument, index: number, name: string): Command {
  const { name: _, ...marker } = markers[index];
  return setMarkers(markers.with(index, name ? { ...marker, name } : marker));
}

export function removeMarker({ markers = [] }: TimelineDocument, index: number): Command {
  return setMarkers(markers.toSpliced(index, 1));
}

export function jumpToMarker(session: Session, direction: 1 | -1): void {
  const frames = (session.shown.markers ?? []).map(({ frame }) => frame);
  const frame = nearestBeyond(frames, session.frame, direction);
  if (frame !== undefined) session.seek(frame);
}
