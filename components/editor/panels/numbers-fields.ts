import type { TemplateResult } from 'lit';
import type { Command } from '../../../core/edit/command.js';
import { AXES } from '../../../core/tables/channels.js';
import type { NumbersField } from '../../../core/tables/section-fields.js';
import type { Session } from '../model/session.js';
import { limitsOf, numberField, shortNumber } from './number-field.js';

/** A field for each number of a section's vector or point. `value` may also be one number that stands for all. */
export function numbersFields(
  session: Session,
  { type, label, step, range }: NumbersField,
  value: number | readonly number[] | undefined,
  change: (numbers: readonly number[]) => Command,
): TemplateResult[] {
  const axes = type === 'point' ? AXES.slice(0, 2) : AXES;
  const numbers = typeof value === 'object' ? value : axes.map(() => value ?? 0);
  // The object's own fields are also on show, under the names Position and Rotation.
  const name = type === 'axes' ? `Shake ${label.toLowerCase()}` : label;
  return axes.map((letter, axis) =>
    numberField(session, {
      label: `${name} ${letter.toUpperCase()}`,
      value: shortNumber(numbers[axis]),
      step,
      ...limitsOf(range),
      class: letter,
      begin: () => (next) => change(numbers.with(axis, next)),
    }),
  );
}
