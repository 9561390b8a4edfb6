/** Keys a camera so that it sees a given view. */

import { followShot, type Shot, shotsOf } from '../../../core/analyze/shots.js';
import { compile } from '../../../core/compile/compile.js';
import type { TimelineDocument } from '../../../core/document/types.js';
import { isEqual } from '../../../core/edit/difference.js';
import { Player } from '../../../core/evaluate/player.js';
import { frameNumber } from '../../../core/math/frame-number.js';
import { type FrameRange, spreadFrames } from '../../../core/math/range.js';
import type { Angle } from '../../../core/review/notes.js';
import type { Outcome } from './change.js';
import { findFocus } from './focus.js';
import { roundValue } from './key-writing.js';
import { addObject } from './object-edits.js';
import { PoseEditor } from './pose-editor.js';
import type { Session } from './session.js';
import { holdsFrame } from './time-map.js';

/** A view. Without `fov`, the camera keeps its lens. */
type WantedView = Omit<Angle, 'fov'> & Partial<Angle>;

/** How many frames of other shots are compared before and after a key. Each shot's first and last always are. */
const COMPARED_FRAMES = 400;

function isOrthographic({ shown }: Session, id: string | null): boolean {
  return shown.objects.some(
    (object) => object.id === id && object.kind === 'camera' && object.orthoHeight !== undefined,
  );
}

/** The first of some shots in which two players place a camera differently. */
function findReframed(shots: readonly Shot[], id: string, before: Player, after: Player): Shot | undefined {
  const viewAt = (player: Player, frame: number): number[] => {
    player.seek(frame);
    const { world, fov = 0 } = player.objectState(id);
    return [...world, fov].map(roundValue);
  };
  const samples = Math.max(2, Math.ceil(COMPARED_FRAMES / shots.length));
  return shots.find(({ start, end }) =>
    spreadFrames(end - start, samples).some((i) => !isEqual(viewAt(before, start + i), viewAt(after, start + i))),
  );
}

/** Some root frames around the playhead, in the focused sequence's frames. */
function localRange({ focus, frame, localFrame }: Session, { start, end }: FrameRange): FrameRange {
  return { start: localFrame + (start - frame) * focus.scale, end: localFrame + (end - frame) * focus.scale };
}

/**
 * Keys a camera to a view on the current frame. If an ordinary key would reframe another shot of that camera, the key
 * goes in a section that covers this shot alone. With no camera, it adds one at the view.
 */
export function keyCamera(session: Session, view: WantedView, id: string | null): Outcome {
  const { translation, rotation, fov } = view;
  if (id === null) return addObject(session, 'camera', { translation, rotation, fov });
  const hasLens = fov !== undefined && !isOrthographic(session, id);
  const isNewLens = hasLens && Math.abs(fov - (session.state.objects[id].fov as number)) > 1e-3;
  const pose = new PoseEditor(session, id);
  const values = { ...pose.valuesFor(view), ...(isNewLens && { fov }) };
  const ordinary = pose.key(values);
  const shots = shotsOf(session.player.template).filter(({ camera }) => camera === id);
  const shot = shots.find((candidate) => holdsFrame(candidate, session.frame));
  if (!shot) return ordinary;

  const otherShots = shots.filter((other) => other !== shot);
  const checked = (change: Outcome): Outcome => {
    if (change instanceof Error || otherShots.length === 0) return change;
    const before = new Player(session.player.template);
    const reframed = findReframed(otherShots, id, before, pose.keyframes.playerAfter(change.command));
    if (!reframed) return change;
    const name = reframed.name ?? `the shot on frame ${frameNumber(reframed.start, session.shown)}`;
    return new Error(`This would also reframe ${name}, which plays the same keys of ${id}.`);
  };
  const first = checked(ordinary);
  if (!(first instanceof Error)) return first;
  const confined = checked(new PoseEditor(session, id, localRange(session, shot)).key(values));
  if (confined instanceof Error) return first;
  return { ...confined, notice: `The key is in a section of its own, so that ${id} changes in this shot alone.` };
}

/** Where a frame of another version is in the session's document. Undefined if its shot has gone. */
function followFrame(session: Session, frame: number, version: TimelineDocument): number | undefined {
  const shots = shotsOf(compile(version, { limits: session.limits }));
  const shot = shots.find((candidate) => holdsFrame(candidate, frame));
  return shot && followShot(frame, shot, shotsOf(session.player.template));
}

/** The path to the instance whose cut chooses the camera on the current frame. */
export function pathToLiveCut({ player, shown }: Session): readonly string[] {
  const cut = player.explain().timeline.camera?.contributors.find(({ share }) => share === 1);
  return findFocus(shown, ({ id }) => id === (cut?.sequenceId ?? 0))?.path ?? [];
}

/**
 * Goes to the frame on which an angle was suggested, and keys that shot's camera to it. `frame` is a root frame of
 * `notedOn`, since when the shot may have been moved. False if it cannot be done, in which case the user is told why.
 */
export function applyAngle(
  session: Session,
  request: { angle: Angle; frame: number; notedOn: TimelineDocument },
): boolean {
  const frame = followFrame(session, request.frame, request.notedOn);
  if (frame === undefined) return session.apply(new Error('The shot that this note is about is not in the timeline.'));
  session.seek(frame);
  // Keys that are inside the shot move with it, so that place is tried first.
  session.enter(pathToLiveCut(session));
  let change = keyCamera(session, request.angle, session.state.camera);
  if (change instanceof Error && session.focus.id !== 0) {
    session.enter([]);
    change = keyCamera(session, request.angle, session.state.camera);
  }
  if (!(change instanceof Error) && isOrthographic(session, session.state.camera)) {
    const limit = `${session.state.camera} is orthographic, so it takes the angle's position and direction, but not its lens.`;
    change = { ...change, notice: change.notice ? `${change.notice} ${limit}` : limit };
  }
  const isApplied = session.apply(change);
  if (session.focus.id !== 0) session.enter([]);
  return isApplied;
}
