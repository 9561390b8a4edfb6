/** The line that the selected object travels, and its keys along it. */

import { compile, recompile } from '../../../core/compile/compile.js';
import { actionOf } from '../../../core/document/cut.js';
import { markChecked } from '../../../core/document/parse.js';
import type { Sequence, TimelineDocument, Track } from '../../../core/document/types.js';
import { Player } from '../../../core/evaluate/player.js';
import type { Template } from '../../../core/evaluate/template.js';
import { positionOf } from '../../../core/math/matrix.js';
import { spreadFrames } from '../../../core/math/range.js';
import { length, subtract, type Vector3 } from '../../../core/math/vector.js';
import type { Projector } from '../../viewport/projector.js';
import { focusOn } from '../model/focus.js';
import { type KeySet, keysBetween } from '../model/selection.js';
import type { Session } from '../model/session.js';
import { holdsFrame } from '../model/time-map.js';
import { strokeOutlined } from './guides.js';

export interface PathKey {
  /** In the focused sequence. */
  readonly frame: number;
  readonly position: Vector3;
  readonly keys: readonly KeySet[];
}

export interface MotionPath {
  /** Undefined marks a jump. */
  readonly positions: readonly (Vector3 | undefined)[];
  readonly keys: readonly PathKey[];
}

const SAMPLES = 160;
/** With more, the keys would hide the line. */
const MAX_KEYS = 120;

/** The kinds of track that place their object from another. */
const LINKING_KINDS: readonly string[] = ['attach', 'follow', 'lookAt'];

/**
 * The document with only the tracks that can move one object, so that tracing it costs the same in a crowd. Undefined
 * if bindings, attachments or targets may let any other object's tracks move it.
 */
function isolateObject(document: TimelineDocument, id: string): TimelineDocument | undefined {
  const selfAndAncestors = new Set([id]);
  for (const child of selfAndAncestors) {
    const parent = document.objects.find((object) => object.id === child)?.parent;
    if (parent !== undefined) selfAndAncestors.add(parent);
  }
  const isOwn = (track: Track): boolean => 'object' in track && selfAndAncestors.has(track.object as string);
  const linksObjects = (track: Track): boolean =>
    track.kind === 'subsequence'
      ? track.sections.some(({ bindings }) => bindings)
      : LINKING_KINDS.includes(track.kind) && isOwn(track);
  const sequences = [document, ...Object.values(document.sequences)];
  if (sequences.some(({ tracks }) => tracks.some(linksObjects))) return undefined;
  const isNeeded = (track: Track): boolean =>
    track.kind === 'subsequence' || ((track.kind === 'keys' || track.kind === 'shake') && isOwn(track));
  const isolate = <T extends Sequence>(sequence: T): T => ({ ...sequence, tracks: sequence.tracks.filter(isNeeded) });
  return markChecked({
    ...isolate(document),
    objects: document.objects
      .filter((object) => selfAndAncestors.has(object.id))
      .map((object) => (object.kind === 'camera' ? { ...object, focusOn: undefined } : object)),
    sequences: Object.fromEntries(
      Object.entries(document.sequences).map(([name, sequence]) => [name, isolate(sequence)]),
    ),
  });
}

/** The object's translation keys in the focused sequence, by frame. */
function translationKeys({ sequence, resolve }: Session['focus'], id: string): Map<number, KeySet[]> {
  const byFrame = new Map<number, KeySet[]>();
  for (const track of sequence.tracks) {
    if (track.kind !== 'keys' || resolve(track.object) !== id) continue;
    for (const set of keysBetween(track, undefined, 0, sequence.frameCount - 1)) {
      if (!set.channel.startsWith('translation')) continue;
      for (const frame of set.frames) {
        const others = byFrame.get(frame) ?? [];
        byFrame.set(frame, [...others, { ...set, frames: [frame] }]);
      }
    }
  }
  return byFrame;
}

/** Puts undefined before each step that is far longer than the steps beside it. */
function breakAtJumps(positions: readonly Vector3[]): (Vector3 | undefined)[] {
  const stepTo = (i: number): number =>
    positions[i] && positions[i - 1] ? length(subtract(positions[i], positions[i - 1])) : 0;
  return positions.flatMap((position, i) => {
    const isJump = stepTo(i) > 0.05 && stepTo(i) > 8 * Math.max(stepTo(i - 1), stepTo(i + 1));
    return isJump ? [undefined, position] : [position];
  });
}

export function traceMotion(session: Session, id: string): MotionPath {
  const { shown, limits } = session;
  // The path is that of the whole action, which a cut would break up and reorder.
  const action = actionOf(shown);
  const focus = shown.cut ? focusOn(action, session.focus.path) : session.focus;
  const isolated = isolateObject(action, id);
  const { template } = session.player;
  const whole = (): Template => (shown.cut ? recompile(template, action) : template);
  const player = new Player(isolated ? compile(isolated, { limits }) : whole());
  const positionAt = (frame: number): Vector3 => {
    player.seek(Math.min(Math.max(0, focus.time.toRoot(frame, 0)), action.frameCount - 1));
    return positionOf(player.objectState(id).world);
  };
  const isPlayed = (frame: number): boolean => focus.time.played.some((range) => holdsFrame(range, frame));
  const byFrame = translationKeys(focus, id);
  const keyed = byFrame.size > MAX_KEYS ? [] : [...byFrame].filter(([frame]) => isPlayed(frame));
  const frames = new Set(spreadFrames(focus.sequence.frameCount, SAMPLES).filter(isPlayed));
  for (const [frame] of keyed) frames.add(frame);
  const positions = [...frames].sort((a, b) => a - b).map(positionAt);
  return {
    positions: breakAtJumps(positions),
    keys: keyed.map(([frame, keys]) => ({ frame, keys, position: positionAt(frame) })),
  };
}

export function drawMotion(
  context: CanvasRenderingContext2D,
  { positions, keys }: MotionPath,
  projector: Projector,
  color: string,
): void {
  context.beginPath();
  projector.trace(context, positions);
  strokeOutlined(context, color, 1.5, 3.5);
  context.beginPath();
  for (const { position } of keys) {
    const point = projector.toScreen(position);
    if (!point) continue;
    const [x, y] = point;
    context.moveTo(x - 5, y);
    context.lineTo(x, y - 5);
    context.lineTo(x + 5, y);
    context.lineTo(x, y + 5);
    context.lineTo(x - 5, y);
  }
  context.fillStyle = '#ffffff';
  context.strokeStyle = '#222222';
  context.lineWidth = 1;
  context.fill();
  context.stroke();
}
