/** Trims and moves shots, as the strip and the dope sheet do. */
import { activeRange } from '../../../core/document/defaults.js';
import type { BuiltInTrack, Section, TimelineDocument } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { cutListOf, lengthOf } from '../../../core/edit/cut-list.js';
import { showShots } from '../../../core/edit/shot-commands.js';
import { nextTakeCamera, takesOf } from '../../../core/edit/takes.js';
import { invertTransform } from '../../../core/math/time-mapping.js';
import { clamp } from '../../../core/math/vector.js';
import { trackKindRow } from '../../../core/tables/track-kinds.js';
import { pathToLiveCut } from './camera-key.js';
import { batch, type EditorChange } from './change.js';
import { dragSection, type SectionPart } from './section-edits.js';
import { sectionIn, sectionsOf, trackIn } from './selection.js';
import type { Session } from './session.js';
import { type StripShot, shotAt, stripShotsOf } from './shot-list.js';
import { cleanFrame } from './time-map.js';
import { counted, listed } from './wording.js';

/** `start` and `end` ripple. `roll` moves the cut between a shot and the next. `slip` moves both of its edges. */
export type TrimKind = 'start' | 'end' | 'roll' | 'slip';

export interface Trim {
  readonly command: Command;
  /** Such as "sh020 +12". */
  readonly summary: string;
  /** The frame of the trimmed timeline that shows the edge. */
  readonly edgeFrame: number;
}

const signed = (frames: number): string => (frames < 0 ? `−${-frames}` : `+${frames}`);

/** Moves an edge later by some frames. It stops where a shot would be left with none. */
export function trim(shots: readonly StripShot[], index: number, kind: TrimKind, wanted: number): Trim {
  const shot = shots[index];
  const next = shots[index + 1];
  const spare = lengthOf(shot) - 1;
  const trimmed = (start: number, end: number): Command =>
    start === 0 && end === 0 ? batch([]) : { type: 'trimShot', shot: index, start, end };
  if (kind === 'slip') {
    return {
      command: trimmed(wanted, wanted),
      summary: `${shot.label} slips ${signed(wanted)}`,
      edgeFrame: shot.start,
    };
  }
  if (kind === 'start') {
    const frames = Math.min(wanted, spare);
    return { command: trimmed(frames, 0), summary: `${shot.label} ${signed(-frames)}`, edgeFrame: shot.start };
  }
  const isRoll = kind === 'roll' && next !== undefined;
  const frames = clamp(wanted, -spare, isRoll ? lengthOf(next) - 1 : Number.POSITIVE_INFINITY);
  const own = {
    command: trimmed(0, frames),
    summary: `${shot.label} ${signed(frames)}`,
    edgeFrame: shot.end + frames - 1,
  };
  if (!isRoll || frames === 0) return own;
  const command = batch([{ type: 'trimShot', shot: index + 1, start: frames }, own.command]);
  return { ...own, command, summary: `${own.summary}, ${next.label} ${signed(-frames)}` };
}

/** Moves a shot so that it has the index `to`, and gives the frame on which it then starts. */
export function reorder(shots: readonly StripShot[], index: number, to: number): { command: Command; start: number } {
  const others = shots.toSpliced(index, 1);
  const place = clamp(to, 0, others.length);
  const start = others.slice(0, place).reduce((sum, shot) => sum + lengthOf(shot), 0);
  return {
    command: place === index ? batch([]) : { type: 'moveShot', shot: index, before: others[place]?.index },
    start,
  };
}

/** Shows a shot a second time, just after itself. */
export function repeatShot(document: TimelineDocument, index: number): Command {
  const list = cutListOf(document);
  return showShots(document, list.toSpliced(index, 0, list[index]));
}

/** It selects the new camera. The pieces of a split shot share their takes, which the notice then says. */
export function addTake({ document, frame }: Session): EditorChange {
  const shots = stripShotsOf(document);
  const shot = shotAt(shots, frame);
  const command: Command = { type: 'addTake', shot: shot.index };
  const takes = takesOf(document, shot);
  if (!takes || shot.camera === null) return { command };
  const sharing = shots.filter(({ own }) => own.start === shot.own.start).map(({ label }) => label);
  const take = `take ${takes.ids.length + 1}, which is a copy with a camera of its own.`;
  const notice =
    sharing.length > 1
      ? `${listed(sharing)} are pieces of one shot and share its takes. They now show ${take}`
      : `${shot.label} now shows ${take}`;
  return { command, notice, selection: { object: nextTakeCamera(document, shot.camera, takes) } };
}

/** Shows the tracks of the shot under the playhead. If it has no sequence of its own, selects its camera and its cut. */
export function openShot(session: Session): void {
  const shot = shotAt(stripShotsOf(session.document), session.frame);
  const takes = takesOf(session.document, shot);
  session.enter(pathToLiveCut(session));
  if (takes?.field !== 'camera' || takes.address.sequence !== session.focus.address.sequence) return;
  const { track, section } = takes.address;
  session.select({ object: shot.camera ?? undefined, track: track as string, section: section as string });
}

/** The shot that ends with the selected section, if another section takes over there and would hide any more of it. */
function shotEndingWithSelection({ focus, selection, document }: Session): StripShot | undefined {
  const track = trackIn(focus.sequence, selection.track) as BuiltInTrack;
  if (!trackKindRow(track.kind).makesShots) return undefined;
  const { end } = activeRange(sectionIn(focus.sequence, selection) as Section, focus.sequence);
  if (!sectionsOf(track).some(({ start, easeIn, muted }) => start === end && !easeIn && !muted)) return undefined;
  const actionEnd = cleanFrame(invertTransform(focus, end));
  return stripShotsOf(document).findLast(({ own }) => own.end === actionEnd);
}

/**
 * Starts a drag of a part of the selected section, and returns the change for each number of frames. Dragging a shot's
 * end over the next shot lengthens it in the cut.
 */
export function beginSectionDrag(session: Session, part: SectionPart): (frames: number) => EditorChange {
  const context = { focus: session.focus, selection: session.selection };
  const shot = part === 'end' ? shotEndingWithSelection(session) : undefined;
  return (frames) => {
    const end = Math.round(frames / context.focus.scale);
    if (!shot || end <= 0) return { command: dragSection(context, part, frames) };
    const notice = `${shot.label} is ${counted(end, 'frame')} longer in the cut, and the later shots have moved.`;
    return { command: { type: 'trimShot', shot: shot.index, end }, notice };
  };
}
