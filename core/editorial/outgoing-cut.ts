/** A timeline's cut as both the OTIO and the EDL tell it. */
import type { TimelineDocument } from '../document/types.js';
import { lengthOf } from '../edit/cut-list.js';
import { type FrameRate, frameRate } from '../math/frame-rate.js';
import type { Note } from '../review/notes.js';
import { clipsOf } from './clips.js';
import { sourceOrigin } from './source-time.js';

/** `frame` is the timeline's. */
export interface CutMarker {
  readonly frame: number;
  readonly length: number;
  readonly text: string;
  readonly color: 'RED' | 'GREEN' | 'BLUE';
}

export interface OutgoingClip {
  readonly name: string;
  /** The frame of the timeline on which it starts. */
  readonly start: number;
  readonly sourceStart: number;
  readonly length: number;
  readonly markers: readonly CutMarker[];
}

export interface OutgoingCut {
  readonly title: string;
  readonly rate: FrameRate;
  /** The record time of the timeline's frame 0. */
  readonly recordStart: number;
  readonly handles: number;
  readonly clips: readonly OutgoingClip[];
}

export interface CutOptions {
  /** It names a document that has no name. */
  readonly title?: string;
  /** The frames that each shot's movie has before and after the shot. */
  readonly handles?: number;
  /** These are written beside the document's own markers. */
  readonly markers?: readonly CutMarker[];
}

/** An open note is red, and a resolved one green. Replies, and notes whose shot has gone, are left out. */
export function noteMarkers(notes: readonly Note[]): CutMarker[] {
  const shown = notes.filter(({ replyTo, isShotGone }) => replyTo === null && !isShotGone);
  return shown.map(({ currentFrame, currentEndFrame, author, text, resolved }) => ({
    frame: Math.floor(currentFrame),
    length: currentEndFrame === null ? 0 : Math.ceil(currentEndFrame - currentFrame),
    text: `${author}: ${text}`,
    color: resolved ? 'GREEN' : 'RED',
  }));
}

export function outgoingCut(document: TimelineDocument, options: CutOptions): OutgoingCut {
  const { title = 'Untitled', handles = 0, markers: given = [] } = options;
  const own = (document.markers ?? []).map(
    ({ frame, name = '' }): CutMarker => ({ frame: Math.floor(frame), length: 0, text: name, color: 'BLUE' }),
  );
  const markers = [...own, ...given].sort((a, b) => a.frame - b.frame);
  const origin = sourceOrigin(document);
  let end = 0;
  const clips = clipsOf(document).map(({ clip, shot }): OutgoingClip => {
    const start = end;
    end += lengthOf(shot);
    const within = markers.filter(({ frame }) => frame >= start && frame < end);
    return { name: clip, start, sourceStart: origin + shot.in, length: end - start, markers: within };
  });
  return { title: document.name || title, rate: frameRate(document.fps), recordStart: origin, handles, clips };
}
