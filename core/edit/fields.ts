import { PlayblastError, quote } from '../error.js';
import type { FieldChange } from './command.js';

export function refusal(message: string): PlayblastError {
  return new PlayblastError('invalid-command', message);
}

/**
 * Returns a copy of `target` with a change made, and the change that undoes it. It refuses to change the fields in
 * `fixed`, and does not check the new values.
 */
export function changeFields(
  target: object,
  { set = {}, unset = [] }: FieldChange,
  fixed: readonly string[],
): [Record<string, unknown>, FieldChange] {
  const before = new Map(Object.entries(target));
  const names = [...new Set([...Object.keys(set), ...unset])];
  const forbidden = names.find((name) => fixed.includes(name));
  if (forbidden) throw refusal(`this command cannot change ${quote(forbidden)}`);
  const after = new Map([...before, ...Object.entries(set)]);
  for (const name of unset) after.delete(name);
  const undo = {
    set: Object.fromEntries(names.filter((name) => before.has(name)).map((name) => [name, before.get(name)])),
    unset: names.filter((name) => !before.has(name)),
  };
  return [Object.fromEntries(after), undo];
}

/** Where a new item goes in `list`. */
export function insertionIndex(list: readonly unknown[], index = list.length): number {
  if (Number.isInteger(index) && index >= 0 && index <= list.length) return index;
  throw refusal(`expected an index from 0 to ${list.length}, found ${quote(index)}`);
}

/** The index of the item with an id. */
export function indexOfId(list: readonly { readonly id?: unknown }[], id: unknown, what: string): number {
  const index = id === undefined ? -1 : list.findIndex((item) => item.id === id);
  if (index < 0) throw refusal(`no ${what} has the id ${quote(id)}`);
  return index;
}

/** Returns a field of a command, which may have come from JSON, if it is a whole number. */
export function checkWhole(value: unknown, field: string): number {
  if (Number.isSafeInteger(value)) return value as number;
  throw refusal(`expected a whole number of frames for ${field}, found ${quote(value)}`);
}
