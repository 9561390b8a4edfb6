/** Adds sections that work from another object, and shakes, to the selected object. */

import type { SceneObject } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import type { Target } from '../../../core/evaluate/constraint.js';
import { positionOf } from '../../../core/math/matrix.js';
import { subtract } from '../../../core/math/vector.js';
import { attachmentOf } from './attachment.js';
import { batch, type Outcome } from './change.js';
import { nameOf } from './names.js';
import { FIRST_VALUES } from './optional-properties.js';
import {
  framesIn,
  gapAround,
  type PlacedSection,
  placeSection,
  sectionsOn,
  shotRange,
  startFrame,
} from './place-section.js';
import { PoseEditor } from './pose-editor.js';
import type { Session } from './session.js';
import { SHAKE_PRESETS, type ShakePresetName } from './shake-presets.js';
import { roundVector } from './target-geometry.js';
import { aimOffset, isSameTarget, localTarget, type PickedTarget, targetLabel, worldOfTarget } from './targets.js';
import { holdsFrame } from './time-map.js';

export type TargetKind = 'follow' | 'lookAt' | 'focus';

/** How long a constraint takes to go over from one target to the next. */
const CHANGE_SECONDS = 0.75;

/** Gives the section that starts on this frame other fields, in place of adding a second one there. */
function replaceFields(session: Session, { address }: PlacedSection, set: Record<string, unknown>): Outcome {
  const unset = Object.keys(set).filter((name) => set[name] === undefined);
  return {
    command: { type: 'setSection', ...address, set, unset },
    selection: { object: session.selection.object, track: address.track, section: address.section },
    notice: 'A section already starts on this frame, so that one was changed.',
  };
}

/** A Follow leaves the object where it is on this frame. The others work from the target's `aimHeight`. */
function firstOffset(session: Session, kind: TargetKind, id: string, target: PickedTarget): object | undefined {
  if (kind !== 'follow') return aimOffset(target);
  const { translation } = new PoseEditor(session, id).steadyPose;
  return roundVector(subtract(translation, positionOf(worldOfTarget(session, target))));
}

/** A camera with no f-stop is sharp everywhere, so a pull of its focus would not show. */
function apertureFor({ state }: Session, camera: SceneObject): { before: Command[]; notice?: string } {
  if (state.objects[camera.id].fStop !== undefined) return { before: [] };
  return {
    before: [{ type: 'setObject', object: camera.id, set: { fStop: FIRST_VALUES.fStop } }],
    notice: `${nameOf(camera)} now has an f-stop of ${FIRST_VALUES.fStop}, so that its focus shows.`,
  };
}

/**
 * Adds a Follow, a Look at or a Focus for the shot under the playhead. If the playhead is already in one, the new one
 * takes over from there with an ease, which for a Focus is a rack focus.
 */
export function addConstraint(session: Session, kind: TargetKind, picked: PickedTarget): Outcome {
  const { object } = session;
  if (!object) return new Error('Select an object first.');
  if (kind === 'focus' && object.kind !== 'camera') return new Error('Only a camera can focus.');
  const target = localTarget(session, picked);
  if (target instanceof Error) return target;
  const fields = { target: target.object, joint: target.joint, offset: firstOffset(session, kind, object.id, picked) };
  const { before, notice } = kind === 'focus' ? apertureFor(session, object) : { before: [], notice: undefined };
  const start = startFrame(session);
  const sections = sectionsOn(session, kind);
  const under = sections.findLast((section) => holdsFrame(section, start));
  if (!under) {
    return placeSection(session, { kind, ...gapAround(session, sections, shotRange(session)), fields, before, notice });
  }
  if (under.start === start) {
    const change = replaceFields(session, under, fields);
    return change instanceof Error ? change : { ...change, command: batch([...before, change.command]) };
  }
  const ease = Math.min(framesIn(session, CHANGE_SECONDS), under.end - start);
  const easeOut: Command = { type: 'setSection', ...under.address, set: { end: start + ease, easeOut: ease } };
  return placeSection(session, {
    kind,
    start,
    end: under.end,
    fields: { ...fields, easeIn: ease },
    before: [...before, easeOut],
    notice: notice ?? 'The section before now eases out as this one eases in.',
  });
}

/**
 * While a shot is open, ends the root's attachments of the selected object, which would take it back after the shot.
 * They keep their hold, so that no gap opens if the shot is moved later.
 */
function endOuterAttachments({ focus, player, selection }: Session): Command[] {
  if (focus.id === 0 || selection.object === undefined) return [];
  const holders = player.explain().objects[selection.object]?.parent?.contributors ?? [];
  return holders
    .filter(({ sequence }) => sequence === null)
    .map(({ track, section, frame }) => {
      return { type: 'setSection', track, section, set: { end: Math.ceil(frame), whenFinished: 'keep' } };
    });
}

/**
 * Attaches the selected object from the playhead on, or with null releases it. It does not jump. The attachment that
 * the playhead is in ends there, which makes a hand-over.
 */
export function addAttachment(session: Session, picked: Target | null): Outcome {
  const target = picked && localTarget(session, picked);
  if (target instanceof Error) return target;
  const held = session.object && attachmentOf(session, session.object.id);
  if (held && picked && isSameTarget(held.target, picked)) {
    return new Error(`${targetLabel(session.shown, picked)} already holds it on this frame. Pick another.`);
  }
  const start = startFrame(session);
  const sections = sectionsOn(session, 'attach');
  const under = sections.findLast((section) => holdsFrame(section, start));
  const holder = { parent: target?.object ?? null, joint: target?.joint, keepWorld: true };
  if (under?.start === start) return replaceFields(session, under, holder);
  // What changes hands in a shot must stay there in the shots that follow.
  const whenFinished = session.focus.id === 0 ? under?.section.whenFinished : 'keep';
  const { end } = gapAround(session, sections, { start, end: under?.end ?? session.focus.sequence.frameCount });
  const outer = endOuterAttachments(session);
  return placeSection(session, {
    kind: 'attach',
    start,
    end,
    fields: { ...holder, whenFinished },
    before: under ? [...outer, { type: 'setSection', ...under.address, set: { end: start } }] : outer,
    notice: outer.length > 0 ? 'The attachment outside this shot now holds only until this one begins.' : undefined,
    track: under?.address.track,
  });
}

/** A shake lasts for the shot under the playhead. One with a length of its own starts at the playhead, and dies away. */
export function addShake(session: Session, presetName: ShakePresetName): Outcome {
  const { label, values, seconds } = SHAKE_PRESETS[presetName];
  const fields = { name: label, ...values, seed: sectionsOn(session, 'shake').length };
  if (seconds === undefined) return placeSection(session, { kind: 'shake', ...shotRange(session), fields });
  const start = startFrame(session);
  const end = Math.min(start + framesIn(session, seconds), session.focus.sequence.frameCount);
  return placeSection(session, { kind: 'shake', start, end, fields: { ...fields, easeOut: end - start } });
}
