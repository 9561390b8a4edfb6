/** Gives an object another parent, and keeps it where it is in the world. */
import { freeId } from '../../../core/document/ids.js';
import { sectionsOfKind } from '../../../core/document/traverse.js';
import type { SceneObject, SectionOf, TimelineDocument } from '../../../core/document/types.js';
import type { Command, SectionAddress } from '../../../core/edit/command.js';
import { PlayblastError } from '../../../core/error.js';
import { compose, decompose, invert, type Matrix, multiplyMatrices } from '../../../core/math/matrix.js';
import { IDENTITY, normalize } from '../../../core/math/quaternion.js';
import { ONE, ZERO } from '../../../core/math/vector.js';
import { batch, type EditorChange, type Outcome } from './change.js';
import { instancesFrom, usesBySequence } from './focus.js';
import { propertyOf } from './key-targets.js';
import { differs, roundValue } from './key-writing.js';
import { KeyframeEditor } from './keyframe-editor.js';
import { nameOf } from './names.js';
import { channelsOf } from './selection.js';
import type { Session } from './session.js';
import { transformChannels } from './transform-keys.js';

const TRANSFORM: readonly string[] = ['translation', 'rotation', 'scale'];
const WORLD = compose(ZERO, IDENTITY, ONE);

/** The sections that move an object. */
interface Motion {
  readonly sections: { readonly address: SectionAddress; readonly section: SectionOf<'keys'> }[];
  /** Whether any of those keys also moves another object, or counts from an attachment's parent. */
  isShared: boolean;
}

function findMotion(document: TimelineDocument, id: string): Motion {
  const motion: Motion = { sections: [], isShared: false };
  for (const uses of usesBySequence(document).values()) {
    const [{ sequence, address }] = uses;
    const countUses = (named: string): number => uses.filter((focus) => focus.resolve(named) === id).length;
    if (sectionsOfKind('attach', sequence).some(({ track }) => countUses(track.object) > 0)) motion.isShared = true;
    for (const { track, section } of sectionsOfKind('keys', sequence)) {
      const count = countUses(track.object);
      if (count === 0 || !channelsOf(section).some((channel) => TRANSFORM.includes(propertyOf(channel)))) continue;
      if (count < uses.length) motion.isShared = true;
      motion.sections.push({
        address: { ...address, track: track.id as string, section: section.id as string },
        section,
      });
    }
  }
  return motion;
}

function poseFields(matrix: Matrix): Record<string, number[]> {
  return Object.fromEntries(Object.entries(decompose(matrix)).map(([name, value]) => [name, value.map(roundValue)]));
}

function setParent(object: SceneObject, parent: string | undefined, fields: object = {}): Command {
  const set = { ...fields, ...(parent !== undefined && { parent }) };
  return { type: 'setObject', object: object.id, set, unset: parent === undefined ? ['parent'] : [] };
}

/** Moves the rest pose and the keys into the new parent's space. Undefined if the keys cannot be. */
function byRewriting(
  object: SceneObject,
  parent: string | undefined,
  offset: Matrix,
  motion: Motion,
): EditorChange | undefined {
  const rest = compose(object.translation ?? ZERO, normalize(object.rotation ?? IDENTITY), object.scale ?? ONE);
  const commands = [setParent(object, parent, poseFields(multiplyMatrices(offset, rest)))];
  const space = decompose(offset);
  const isEven = space.scale.every((factor) => !differs(factor, space.scale[0]));
  if (motion.isShared || (motion.sections.length > 0 && !isEven)) return undefined;
  for (const { address, section } of motion.sections) {
    const channels = transformChannels(section, space);
    if (!channels) return undefined;
    commands.push({ type: 'setSection', ...address, set: { channels } });
  }
  return { command: batch(commands) };
}

/** Leaves the keys alone, and puts an empty between the object and its parent that undoes the parent's pose. */
function byOffset(
  document: TimelineDocument,
  object: SceneObject,
  parent: string | undefined,
  offset: Matrix,
): EditorChange {
  const id = freeId(`${object.id}-offset`, (candidate) => document.objects.some((other) => other.id === candidate));
  const empty = { id, kind: 'empty', ...(parent !== undefined && { parent }), ...poseFields(offset) } as const;
  return {
    command: batch([{ type: 'insertObject', value: empty }, setParent(object, id)]),
    notice: `A new empty, ${id}, keeps ${nameOf(object)} in place, since its pose cannot be converted exactly.`,
  };
}

function isConstrained(document: TimelineDocument, id: string): boolean {
  return [...instancesFrom(document)].some(({ sequence, resolve }) =>
    sequence.tracks.some(
      (track) =>
        (track.kind === 'follow' || track.kind === 'lookAt' || track.kind === 'shake') && resolve(track.object) === id,
    ),
  );
}

/** An object whose old or new parent is animated is in the same place only on the current frame. */
function followingNotice(
  document: TimelineDocument,
  object: SceneObject,
  parent: string | undefined,
): string | undefined {
  const isMoved = (id: string | undefined): boolean => {
    if (id === undefined) return false;
    const { sections, isShared } = findMotion(document, id);
    return (
      sections.length > 0 ||
      isShared ||
      isConstrained(document, id) ||
      isMoved(document.objects.find((other) => other.id === id)?.parent)
    );
  };
  if (!isMoved(parent) && !isMoved(object.parent)) return undefined;
  return `${nameOf(object)} keeps its place on this frame. On other frames it has moved, since a parent is animated.`;
}

/**
 * The object keeps its whole motion, as seen from where the new parent is on the current frame. It is refused if
 * nothing can keep it in place, as under a parent that is both turned and unevenly scaled.
 */
export function reparent(session: Session, object: SceneObject, parent: string | undefined): Outcome {
  const { state, shown } = session;
  const worldOf = (id: string | undefined): Matrix => (id === undefined ? WORLD : state.objects[id].world);
  const inverse = invert(worldOf(parent));
  if (!inverse) return new Error(`${parent} has a scale of 0 on this frame, so nothing under it can keep its place.`);
  const offset = multiplyMatrices(inverse, worldOf(object.parent));
  const motion = findMotion(shown, object.id);
  const rewritten = byRewriting(object, parent, offset, motion);

  const keyframes = new KeyframeEditor(session, object.id);
  const staysInPlace = ({ command }: EditorChange): boolean => {
    const { world } = keyframes.playerAfter(command).objectState(object.id);
    return world.every((part, i) => Math.abs(part - keyframes.before.world[i]) < 1e-4 * Math.max(1, Math.abs(part)));
  };
  try {
    const found = [...(rewritten ? [rewritten] : []), byOffset(shown, object, parent, offset)].find(staysInPlace);
    if (found) return { notice: followingNotice(shown, object, parent), ...found };
    return new Error(`${nameOf(object)} would be moved or skewed by that parent, so it has been left where it is.`);
  } catch (error) {
    if (error instanceof PlayblastError) return error;
    throw error;
  }
}
