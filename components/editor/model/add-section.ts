/** Adds sections, cuts and events at the playhead. Only a cut ever shortens what is already there. */

import { activeRange } from '../../../core/document/defaults.js';
import { playingSections } from '../../../core/document/traverse.js';
import type { BuiltInTrack, Key, Section, SectionOf, Track } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { TRACK_KINDS, type TrackKindName } from '../../../core/tables/track-kinds.js';
import { batch, type Outcome } from './change.js';
import { EDITOR_KINDS, holdsKeys } from './editor-kinds.js';
import { localIdOf } from './focus.js';
import { newId } from './new-id.js';
import { placeSection, startFrame } from './place-section.js';
import { keysIn } from './selection.js';
import type { Session } from './session.js';
import { nextShotName } from './shot-names.js';
import { holdsFrame } from './time-map.js';

/** The section under the playhead, and where a new one ends: with that one, at the next, or with the sequence. */
function roomOn(session: Session, track: BuiltInTrack | undefined): { under: Section | undefined; end: number } {
  const { sequence } = session.focus;
  const start = startFrame(session);
  const sections: readonly Section[] = track?.sections ?? [];
  const under = sections.findLast((section) => holdsFrame(activeRange(section, sequence), start));
  const laterStarts = sections.map((section) => section.start ?? 0).filter((other) => other > start);
  return { under, end: Math.min(under?.end ?? sequence.frameCount, ...laterStarts) };
}

function rangeFields(session: Session, end: number): Pick<Section, 'start' | 'end'> {
  return { start: startFrame(session), ...(end !== session.focus.sequence.frameCount && { end }) };
}

/**
 * Adds a section at the playhead, to `track` or to a new one. It runs to the next section, or to the end. If the
 * playhead is in a section of `track`, that stays as it is, and the new one goes beside it on a track of its own.
 * `given` holds fields that the caller has chosen, such as a clip, an asset or a sequence.
 */
export function addSection(
  session: Session,
  kind: TrackKindName,
  track: BuiltInTrack | undefined,
  given: object = {},
): Outcome {
  const { focus, selection, shown } = session;
  if (kind === 'cameraCut') return addCut(session, track);
  let object = track && 'object' in track ? track.object : undefined;
  if (object === undefined && TRACK_KINDS[kind].hasObject) {
    const found = selection.object === undefined ? undefined : localIdOf(shown, focus, selection.object);
    if (typeof found !== 'string') return found ?? new Error('Select an object first.');
    object = found;
  }
  const { under, end } = roomOn(session, track);
  const content = EDITOR_KINDS[kind].newSection?.(session, given, end - startFrame(session)) ?? {
    fields: given,
    before: [],
  };
  if (content instanceof Error) return content;
  const isWhole = !track && holdsKeys(kind);
  const section = { id: newId(), ...(!isWhole && rangeFields(session, end)), ...content.fields };
  const hasRoom = track !== undefined && under === undefined;
  const trackId = hasRoom ? (track.id as string) : newId();
  const newTrack = { kind, id: trackId, ...(object !== undefined && { object }), sections: [section] } as Track;
  const insertion: Command = hasRoom
    ? { type: 'insertSection', ...focus.address, track: trackId, value: section }
    : { type: 'insertTrack', ...focus.address, value: newTrack };
  const mutedNotice = track?.muted ? 'This track is muted, so the new section does not play yet.' : undefined;
  return {
    command: batch([...content.before, insertion]),
    selection: { object: selection.object, track: trackId, section: section.id },
    notice: under ? 'The playhead is in another section, so the new one has a track of its own.' : mutedNotice,
  };
}

/**
 * Cuts to the selected camera. The cut that the playhead is in ends there, or if it starts there, takes that camera. A
 * first cut in mid-timeline also gives the frames before it the camera that they had.
 */
export function addCut(session: Session, given?: BuiltInTrack): Outcome {
  const { focus, shown, state, object, selection } = session;
  if (session.isInHandle) {
    return new Error(
      'This frame was gained by trimming its shot, and keeps that shot’s camera. Trim the next shot instead.',
    );
  }
  const wanted = object?.kind === 'camera' ? object.id : state.camera;
  if (wanted === null) return new Error('Add a camera first.');
  const camera = localIdOf(shown, focus, wanted);
  if (camera instanceof Error) return camera;
  const track =
    given ??
    (focus.sequence.tracks.find(({ kind, muted }) => kind === 'cameraCut' && !muted) as BuiltInTrack | undefined);
  const address = { ...focus.address, track: (track?.id ?? newId()) as string };
  const start = startFrame(session);
  const { under, end } = roomOn(session, track);
  const select = (section: Section): Session['selection'] => ({
    object: selection.object,
    track: address.track,
    section: section.id,
  });

  if (under && (under.start ?? 0) === start) {
    const previous = (under as SectionOf<'cameraCut'>).camera;
    if (previous === camera) return new Error(`There is already a cut to ${wanted} on this frame.`);
    return {
      command: { type: 'setSection', ...address, section: under.id as string, set: { camera } },
      selection: select(under),
      notice: `The cut on this frame went to ${focus.resolve(previous)}, and now goes to ${wanted}.`,
    };
  }

  const hasOpening = !track && start > 0 && focus.id === 0;
  const cutEnd = under ? activeRange(under, focus.sequence).end : end;
  // The first cut inside a shot is that shot, and so takes no name of its own.
  const name = !track && focus.id !== 0 ? undefined : nextShotName(shown, Number(hasOpening));
  const cut = { id: newId(), name, ...rangeFields(session, cutEnd), camera };
  const commands: Command[] = [];
  if (under) commands.push({ type: 'setSection', ...address, section: under.id as string, set: { end: start } });
  if (track) {
    commands.push({ type: 'insertSection', ...address, value: cut });
  } else {
    const opening = { id: newId(), name: nextShotName(shown), start: 0, end: start, camera: state.camera as string };
    const sections = hasOpening ? [opening, cut] : [cut];
    commands.push({ type: 'insertTrack', ...focus.address, value: { kind: 'cameraCut', id: address.track, sections } });
  }
  return { command: batch(commands), selection: select(cut) };
}

/** The event goes in a section that is active at the playhead, where it can fire. It alone is then selected. */
export function addEvent({ focus, selection, localFrame: frame, sectionFrame }: Session): Outcome {
  const active = playingSections('event', focus.sequence).filter(({ section }) =>
    holdsFrame(activeRange(section, focus.sequence), sectionFrame),
  );
  const found = active.find(({ track }) => track.id === selection.track) ?? active[0];
  const track = (found?.track.id ?? newId()) as string;
  const section = (found?.section.id ?? newId()) as string;
  const old: readonly Key[] = keysIn(found?.section, 'events');
  const event = { frame, name: 'event' };
  const command: Command = found
    ? { type: 'setSection', ...focus.address, track, section, set: { keys: [...old, event] } }
    : {
        type: 'insertTrack',
        ...focus.address,
        value: { kind: 'event', id: track, sections: [{ id: section, keys: [event] }] },
      };
  const index = old.filter((key) => key.frame <= frame).length;
  return {
    command,
    selection: { track, keys: [{ track, section, channel: 'events', frames: [frame], indices: [index] }] },
  };
}

/** Plays a sequence once more, from the playhead and for its own length. Its keys are shared by every use. */
export function reuseSequence(session: Session, sequence: string): Outcome {
  const { name, frameCount } = session.shown.sequences[sequence];
  const start = startFrame(session);
  return placeSection(session, {
    kind: 'subsequence',
    start,
    end: start + frameCount,
    fields: { sequence, name: nextShotName(session.shown) },
    notice: `${name || sequence} now plays here too. An edit inside it shows in every use.`,
  });
}
