/** Finds the frames and the track for a new section. */

import { shotsOf } from '../../../core/analyze/shots.js';
import { placeShots } from '../../../core/document/cut.js';
import { activeRange } from '../../../core/document/defaults.js';
import { playingSections } from '../../../core/document/traverse.js';
import type { BuiltInTrack, Section, Track } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { actionShotsOf } from '../../../core/edit/cut-list.js';
import { secondsToFrames } from '../../../core/math/frame-rate.js';
import type { FrameRange } from '../../../core/math/range.js';
import { rangeAt } from '../../../core/math/range.js';
import { applyTransform } from '../../../core/math/time-mapping.js';
import { clamp } from '../../../core/math/vector.js';
import { TRACK_KINDS, type TrackKindName } from '../../../core/tables/track-kinds.js';
import { batch, type Outcome } from './change.js';
import { windowOf } from './cut-time-map.js';
import { localIdOf } from './focus.js';
import { newId } from './new-id.js';
import { sectionsOf } from './selection.js';
import type { Session } from './session.js';
import { holdsFrame } from './time-map.js';

/** The whole frame on which a new section starts. */
export function startFrame({ localFrame, focus }: Session): number {
  return clamp(Math.round(localFrame), 0, focus.sequence.frameCount - 1);
}

/** A length of time as whole frames, and at least one. */
export function framesIn({ player }: Session, seconds: number): number {
  return Math.max(1, Math.round(secondsToFrames(seconds, player.template.rate)));
}

/** The own frames of the shot under the playhead, in the focused sequence. */
export function shotRange(session: Session): FrameRange {
  const { focus, player, shown } = session;
  const frame = focus.time.toLocal(session.frame).anchor ?? startFrame(session);
  const under = (ranges: readonly FrameRange[]): FrameRange | undefined =>
    ranges.findLast((range) => holdsFrame(range, frame));
  const cuts = playingSections('cameraCut', focus.sequence).map(({ section }) => activeRange(section, focus.sequence));
  // In the root, the shots may also be sub-sequences with cuts of their own.
  const shot =
    under(cuts) ?? (focus.id === 0 ? under(shown.cut ? actionShotsOf(shown) : shotsOf(player.template)) : undefined);
  const { frameCount } = focus.sequence;
  return { start: Math.max(0, shot?.start ?? 0), end: Math.min(frameCount, shot?.end ?? frameCount) };
}

/** The frames that the cut shows of the shot under the playhead, in the focused sequence. Undefined with no cut. */
export function shownWindow({ shown, focus, frame }: Session): FrameRange | undefined {
  if (!shown.cut) return undefined;
  const { start, end } = windowOf(rangeAt(placeShots(shown), frame));
  return { start: applyTransform(focus, start), end: applyTransform(focus, end) };
}

/** The focused sequence's unmuted tracks of a kind, the selected one first. If they have objects, they are the selected one's. */
export function tracksOfKind({ focus, selection }: Session, kind: TrackKindName): BuiltInTrack[] {
  const tracks = focus.sequence.tracks.filter((track) => track.kind === kind && !track.muted) as BuiltInTrack[];
  return tracks
    .filter((track) => !('object' in track) || focus.resolve(track.object) === selection.object)
    .sort((a, b) => Number(b.id === selection.track) - Number(a.id === selection.track));
}

export interface PlacedSection extends FrameRange {
  readonly section: Section;
  readonly address: { readonly sequence?: string; readonly track: string; readonly section: string };
}

/** The sections of `tracksOfKind`, in order of their starts. */
export function sectionsOn(session: Session, kind: TrackKindName): PlacedSection[] {
  const { focus } = session;
  const placed = tracksOfKind(session, kind).flatMap((track) =>
    sectionsOf(track)
      .filter(({ muted }) => !muted)
      .map((section) => {
        const address = { ...focus.address, track: track.id as string, section: section.id as string };
        return { ...activeRange(section, focus.sequence), section, address };
      }),
  );
  return placed.sort((a, b) => a.start - b.start);
}

/** The part of `range` around the playhead that none of some sections covers. The playhead must be in none of them. */
export function gapAround(session: Session, sections: readonly FrameRange[], range: FrameRange): FrameRange {
  const frame = startFrame(session);
  return {
    start: Math.max(range.start, ...sections.map(({ end }) => end).filter((end) => end <= frame)),
    end: Math.min(range.end, ...sections.map(({ start }) => start).filter((start) => start > frame)),
  };
}

export interface NewSection extends FrameRange {
  readonly kind: TrackKindName;
  readonly fields: object;
  /** The commands that go before it. */
  readonly before?: readonly Command[];
  /** The track that it must go on. Otherwise it takes one that has room, or a new one. */
  readonly track?: string;
  /** The fields of a new track. */
  readonly trackFields?: object;
  readonly notice?: string;
}

/** Adds a section and selects it. A kind of track that has an object gets the selected one. */
export function placeSection(
  session: Session,
  wanted: NewSection,
  tracks = tracksOfKind(session, wanted.kind),
): Outcome {
  const { focus, shown, selection } = session;
  const { kind, start, fields, before = [], notice } = wanted;
  const { hasObject } = TRACK_KINDS[kind];
  if (hasObject && !session.object) return new Error('Select an object first.');
  const object = hasObject ? localIdOf(shown, focus, selection.object as string) : undefined;
  if (object instanceof Error) return object;
  const { end } = wanted;
  // A handle can go past the end of its sequence, where a section with no end would not be eased out in time.
  const isEndNeeded = shown.cut ? end !== focus.sequence.frameCount : end < focus.sequence.frameCount;
  const section = { id: newId(), start, ...(isEndNeeded && { end }), ...fields };
  const isClear = (other: Section): boolean => {
    const range = activeRange(other, focus.sequence);
    return range.end <= start || range.start >= end;
  };
  const existing = wanted.track ?? tracks.find((track) => sectionsOf(track).every(isClear))?.id;
  const track = existing ?? newId();
  const newTrack = {
    kind,
    id: track,
    ...(hasObject && { object }),
    ...wanted.trackFields,
    sections: [section],
  } as Track;
  const insertion: Command =
    existing === undefined
      ? { type: 'insertTrack', ...focus.address, value: newTrack }
      : { type: 'insertSection', ...focus.address, track, value: section };
  return {
    command: batch([...before, insertion]),
    selection: { object: selection.object, track, section: section.id },
    notice,
  };
}
