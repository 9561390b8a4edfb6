/** The inspector's controls for the objects and joints that a section names. */
import { html, type TemplateResult } from 'lit';
import { readSubject } from '../../../core/document/section-references.js';
import type { SceneObject, Subject } from '../../../core/document/types.js';
import type { Target } from '../../../core/evaluate/constraint.js';
import type { FieldOf } from '../../../core/tables/track-kinds.js';
import { button, type Choice, field, select } from '../../ui/controls.js';
import type { Editor } from '../context/editor.js';
import type { PickRequest } from '../context/target-picker.js';
import type { Outcome } from '../model/change.js';
import { putSubject, removeSubject, setTarget } from '../model/target-edits.js';
import { jointNames, targetLabel } from '../model/targets.js';
import { NO_OBJECT, objectChoices } from './object-choices.js';

const MAX_JOINT_CHOICES = 1000;

function pickButton({ picker }: Editor, label: string, request: PickRequest): TemplateResult {
  const isPicking = picker.request?.prompt === request.prompt;
  const toggle = (): void => (isPicking ? picker.cancel() : picker.start(request));
  return button(label, toggle, { icon: 'pick', pressed: isPicking });
}

/** Applies a choice from a list. The list shows the choice even if it was refused, until it is drawn again. */
export function applyChoice(editor: Editor, change: Outcome): void {
  editor.session.apply(change);
  editor.set({});
}

/** The objects that can be a target. The one that is chosen is always among them. */
export function targetChoices(objects: readonly SceneObject[], excluded?: string, chosen?: string): Choice[] {
  const candidates = objects.filter(({ id, kind }) => id === chosen || (id !== excluded && kind !== 'atmosphere'));
  const choices = objectChoices(candidates);
  const isListed = choices.some(([id]) => id === chosen);
  return isListed ? choices : [...choices, ...objectChoices(candidates.filter(({ id }) => id === chosen))];
}

/** `value` is the id as the section holds it, and `owner` the id of the object that its track drives, if any. */
export function objectControl(editor: Editor, row: FieldOf<'object'>, value: unknown, owner?: string): TemplateResult {
  const { session } = editor;
  const { objects } = session.shown;
  const { name, objectKind, nullable } = row;
  const chosen = typeof value === 'string' ? session.focus.resolve(value) : '';
  const choices = objectKind ? objectChoices(objects, objectKind) : targetChoices(objects, owner, chosen);
  const choose = (object: string): void =>
    applyChoice(editor, setTarget(session, name, object ? editor.picker.measure({ object }) : null));
  const noun = row.label.toLowerCase();
  const request: PickRequest = {
    prompt: `Click the ${noun}`,
    excluded: owner,
    change: (target) => setTarget(session, name, target),
  };
  return html`
    ${select(row.controlLabel ?? row.label, chosen, nullable ? [NO_OBJECT, ...choices] : choices, choose)}
    ${objectKind ? '' : pickButton(editor, `Pick the ${noun} in the viewport`, request)}
  `;
}

/** A list of a target's joints. It is undefined if the target has none, and names none. */
export function jointSelect(
  editor: Editor,
  label: string,
  { object, joint }: Target,
  change: (target: Target) => Outcome,
): TemplateResult | undefined {
  const names = jointNames(editor.session, object).slice(0, MAX_JOINT_CHOICES);
  if (joint !== undefined && !names.includes(joint)) names.unshift(joint);
  if (names.length === 0) return undefined;
  const choose = (name: string): void => applyChoice(editor, change({ object, joint: name || undefined }));
  return select(label, joint ?? '', [['', 'No joint'], ...names], choose);
}

/** A line for each of a cut's subjects, and one to add another. */
export function subjectLines(editor: Editor, subjects: readonly Subject[] = []): TemplateResult[] {
  const { session } = editor;
  const { shown, focus } = session;
  const add = (object: string): void => applyChoice(editor, putSubject(session, { object }));
  const request: PickRequest = { prompt: 'Click a subject', change: (target) => putSubject(session, target) };
  const adding = field(
    'Subjects',
    select('Add a subject', '', [['', 'Add…'], ...targetChoices(shown.objects)], add),
    pickButton(editor, 'Pick a subject in the viewport', request),
  );
  const lines = subjects.map(readSubject).map((subject, index) => {
    const target = { ...subject, object: focus.resolve(subject.object) };
    const name = targetLabel(shown, { object: target.object });
    const remove = (): boolean => session.apply(removeSubject(session, index));
    return field(
      '',
      html`<span class="grow clip subject">${name}</span>`,
      jointSelect(editor, `Joint of ${name}`, target, (next) => putSubject(session, next, index)),
      button(`Remove ${targetLabel(shown, target)} from the subjects`, remove, { icon: 'close' }),
    );
  });
  return [adding, ...lines];
}
