/** The inspector, for a section. Its fields are those that the table of track kinds lists for its kind. */

import { html, type TemplateResult } from 'lit';
import type { AssetUse } from '../../../core/assets/references.js';
import { activeRange } from '../../../core/document/defaults.js';
import { idsUsedIn } from '../../../core/document/references.js';
import type { BuiltInTrack, Section, SectionOf } from '../../../core/document/types.js';
import type { Command, SectionAddress } from '../../../core/edit/command.js';
import { editedFieldsOf, type FieldOf, type NamedField } from '../../../core/tables/track-kinds.js';
import { button, type Choice, checkbox, field, select, textArea, textInput } from '../../ui/controls.js';
import type { Editor } from '../context/editor.js';
import { type ClipChoice, clipChoices } from '../context/section-sources.js';
import { batch, type EditorChange, fieldEdit } from '../model/change.js';
import { enterSection } from '../model/enter.js';
import { addressOf } from '../model/section-edits.js';
import { removeSections, selectedSections, toggleMuted } from '../model/section-groups.js';
import { SHAKE_PRESETS } from '../model/shake-presets.js';
import { beginSectionDrag } from '../model/shot-edits.js';
import { setLocal, setTarget } from '../model/target-edits.js';
import { colorInput } from './color-input.js';
import { libraryFields } from './library-fields.js';
import { frameField, limitsOf, numberField } from './number-field.js';
import { numbersFields } from './numbers-fields.js';
import { objectChoices } from './object-choices.js';
import { jointSelect, objectControl, subjectLines } from './target-fields.js';

/** The section that the inspector shows. */
interface Target {
  readonly editor: Editor;
  readonly track: BuiltInTrack;
  readonly section: Section;
  readonly address: SectionAddress;
}

const MAX_BINDINGS = 12;

const fieldValue = ({ section }: Target, name: string): unknown => (section as Record<string, unknown>)[name];
const controlLabelOf = ({ controlLabel, label }: NamedField): string => controlLabel ?? label;

function setField({ address }: Target, name: string, value: unknown): Command {
  return { type: 'setSection', ...address, ...fieldEdit(name, value) };
}

/** A new start or end trims the section, just as dragging its edge does. */
function edgeControl({ editor: { session }, section }: Target, label: string, edge: 'start' | 'end'): TemplateResult {
  const value = activeRange(section, session.focus.sequence)[edge];
  const begin = (): ((frame: number) => EditorChange) => {
    const dragBy = beginSectionDrag(session, edge);
    return (frame) => dragBy(frame - value);
  };
  return frameField(session, { label, value, step: 1, begin });
}

function numberControl(target: Target, row: FieldOf<'number'>): TemplateResult {
  const { name, step } = row;
  const label = controlLabelOf(row);
  if (name === 'start' || name === 'end') return edgeControl(target, label, name);
  const value = (fieldValue(target, name) as number | undefined) ?? row.default ?? 0;
  // A field that cannot be negative stops at its least value. Any other number out of range is refused, with a reason.
  const { min } = limitsOf(row.range);
  return numberField(target.editor.session, {
    label,
    value,
    step,
    min: min >= 0 ? min : undefined,
    begin: () => (next) => setField(target, name, row.isWhole ? Math.round(next) : next),
  });
}

/** Choosing a clip also chooses the file that holds it. */
function clipControl(target: Target, label: string): TemplateResult {
  const { editor } = target;
  const section = target.section as SectionOf<'clip'>;
  const clips = clipChoices(editor, ownerOf(target), section);
  const keyOf = ({ clip, asset }: Omit<ClipChoice, 'label'>): string =>
    asset === undefined ? `${clip}` : `${asset} ${clip}`;
  const choose = (key: string): void => {
    const { clip, asset, library } = clips.find((choice) => keyOf(choice) === key) as ClipChoice;
    const commands = Object.entries({ clip, asset, library }).map(([name, value]) => setField(target, name, value));
    editor.session.apply(batch(commands));
  };
  return select(
    label,
    keyOf(section),
    clips.map((choice): Choice => [keyOf(choice), choice.label]),
    choose,
  );
}

/** The id of the object that the section's track drives, if it has one. */
function ownerOf({ editor, track }: Target): string | undefined {
  return 'object' in track ? editor.session.focus.resolve(track.object) : undefined;
}

function jointControl(target: Target, row: FieldOf<'joint'>): TemplateResult | undefined {
  const { session, picker } = target.editor;
  const id = fieldValue(target, row.of);
  if (typeof id !== 'string') return undefined;
  const chosen = { object: session.focus.resolve(id), joint: fieldValue(target, row.name) as string | undefined };
  return jointSelect(target.editor, row.label, chosen, (next) => setTarget(session, row.of, picker.measure(next)));
}

function shakePresetLine({ editor: { session }, address, section }: Target): TemplateResult {
  const isNamedByUser = section.name && !Object.values(SHAKE_PRESETS).some(({ label }) => label === section.name);
  const buttons = Object.values(SHAKE_PRESETS).map(({ label, values }) => {
    const set = { ...values, name: isNamedByUser ? section.name : label };
    return button(label, () => session.apply({ type: 'setSection', ...address, set }));
  });
  return html`<div class="bar presets" role="group" aria-label="Presets">${buttons}</div>`;
}

function controlOf(target: Target, row: NamedField): unknown {
  const { session } = target.editor;
  const label = controlLabelOf(row);
  const value = fieldValue(target, row.name);
  const set = (next: unknown): boolean => session.apply(setField(target, row.name, next));
  switch (row.type) {
    case 'number':
      return numberControl(target, row);
    case 'boolean':
      if (row.name === 'local')
        return checkbox(label, value === true, (isOn) => session.apply(setLocal(session, isOn)));
      return checkbox(label, value === true, (isOn) => set(isOn || undefined));
    case 'choice':
      return select(label, `${value ?? row.default}`, Object.entries(row.choices), set);
    case 'object':
      return objectControl(target.editor, row, value, ownerOf(target));
    case 'sequence': {
      const sequences = Object.entries(session.shown.sequences).map(([id, { name }]): Choice => [id, name || id]);
      return select(label, `${value}`, sequences, set);
    }
    case 'clip':
      return clipControl(target, label);
    case 'vector':
    case 'point':
    case 'axes':
      return numbersFields(session, row, value as number[] | undefined, (next) => setField(target, row.name, next));
    case 'joint':
      return jointControl(target, row);
    case 'color':
      return colorInput(label, (value as string | undefined) ?? row.default, set);
    case 'text':
      // The text that a section must have is its content. Any other is a short name.
      if (row.required) return textArea(label, value as string, set);
      return textInput(label, (value as string | undefined) ?? '', (text) => set(text || undefined));
    // Bindings and subjects take a line each. Assets are chosen by importing, and keys are edited on the dope sheet.
    case 'subjects':
    case 'takes':
    case 'bindings':
    case 'asset':
    case 'libraryName':
    case 'channels':
    case 'events':
      return undefined;
  }
}

/** A line for each object id that the sub-sequence uses, to choose the object that it drives here. */
function bindingLines(target: Target): TemplateResult[] {
  const { session } = target.editor;
  const { sequence, bindings = {} } = target.section as SectionOf<'subsequence'>;
  const objects = objectChoices(session.shown.objects);
  const bind = (from: string, to: string): void => {
    const pairs = Object.entries({ ...bindings, [from]: to }).filter(([inner, outer]) => inner !== outer);
    session.apply(setField(target, 'bindings', pairs.length > 0 ? Object.fromEntries(pairs) : undefined));
  };
  const usedIds = [...idsUsedIn(session.shown)(sequence)];
  return usedIds.slice(0, MAX_BINDINGS).map((id) => {
    const driven = Object.hasOwn(bindings, id) ? bindings[id] : id;
    const control = select(`The object that ${id} drives`, driven, objects, (to) => bind(id, to));
    return field(`${id} is`, control);
  });
}

/** Neighbouring fields with the same label share a line. */
function groupIntoLines(rows: readonly NamedField[]): NamedField[][] {
  const lines: NamedField[][] = [];
  for (const row of rows) {
    const last = lines.at(-1);
    if (last?.[0].label === row.label) last.push(row);
    else lines.push([row]);
  }
  return lines;
}

function renderLine(target: Target, rows: readonly NamedField[]): unknown {
  if (rows[0].type === 'bindings') return bindingLines(target);
  if (rows[0].type === 'subjects')
    return subjectLines(target.editor, (target.section as SectionOf<'cameraCut'>).subjects);
  const controls = rows.map((row) => controlOf(target, row)).filter((control) => control !== undefined);
  return controls.length > 0 ? field(rows[0].label, ...controls) : '';
}

export function renderSection(editor: Editor, track: BuiltInTrack, section: Section): TemplateResult {
  const { session } = editor;
  const target: Target = { editor, track, section, address: addressOf(session) };
  const count = selectedSections(session).length;
  const noun = count > 1 ? 'sections' : 'section';
  const rename = (name: string): boolean => session.apply(setField(target, 'name', name || undefined));
  return html`
    <section class="stack">
      <div class="bar">
        <h3 class="grow">${count > 1 ? `1 of ${count} sections` : 'Section'}</h3>
        ${track.kind === 'subsequence' ? button('Open', () => enterSection(session, section)) : ''}
        ${button(`Mute the ${noun}`, () => session.apply(toggleMuted(session)), { icon: 'hidden', pressed: section.muted === true })}
        ${button(`Delete the ${noun}`, () => session.apply(removeSections(session)), { icon: 'remove' })}
      </div>
      ${field('Name', textInput('Name of the section', section.name ?? '', rename))}
      ${track.kind === 'shake' ? shakePresetLine(target) : ''}
      ${groupIntoLines(editedFieldsOf(track.kind)).map((rows) => renderLine(target, rows))}
      ${libraryFields(editor, section as Partial<AssetUse>)}
    </section>
  `;
}
