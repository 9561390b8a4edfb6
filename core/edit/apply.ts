import { checkCounts } from '../document/counts.js';
import { DEFAULT_LIMITS, type Limits } from '../document/limits.js';
import { asDocument, checkDocument, markChecked } from '../document/parse.js';
import type { TimelineDocument } from '../document/types.js';
import { PlayblastError, quote } from '../error.js';
import type { Command, CommandOf, Edit, Touched } from './command.js';
import { refusal } from './fields.js';
import { expandInsertTime } from './insert-time.js';
import { editKeys } from './key-commands.js';
import * as scene from './scene-commands.js';
import { moveShot, removeShot, splitShot, trimShot } from './shot-commands.js';
import { expandAddTake, expandRemoveTake, expandSwitchTake } from './takes.js';
import { withLaterFrames } from './touched.js';
import * as tracks from './track-commands.js';

function batch(start: TimelineDocument, { commands }: CommandOf<'batch'>): Edit {
  let document = start;
  const inverses: Command[] = [];
  const touched: (readonly Touched[])[] = [];
  for (const command of commands) {
    const edit = run(document, command);
    document = edit.document;
    inverses.push(edit.inverse);
    touched.push(edit.touched);
  }
  return { document, inverse: { type: 'batch', commands: inverses.reverse() }, touched: touched.flat() };
}

const HANDLERS: { readonly [Type in Command['type']]: (document: TimelineDocument, command: CommandOf<Type>) => Edit } =
  {
    ...scene,
    ...tracks,
    editKeys,
    trimShot,
    moveShot,
    splitShot,
    removeShot,
    insertTime: (document, command) => run(document, expandInsertTime(document, command)),
    addTake: (document, command) => run(document, expandAddTake(document, command)),
    switchTake: (document, command) => run(document, expandSwitchTake(document, command)),
    removeTake: (document, command) => run(document, expandRemoveTake(document, command)),
    batch,
  };

function run(document: TimelineDocument, command: Command): Edit {
  if (!Object.hasOwn(HANDLERS, command.type)) throw refusal(`there is no command of the type ${quote(command.type)}`);
  const handler = HANDLERS[command.type] as (document: TimelineDocument, command: Command) => Edit;
  return handler(document, command);
}

/** Keys refer to nothing, so a drag of them need not pay for a check of the whole document. */
function onlyEditsKeys(command: Command): boolean {
  return command.type === 'batch' ? command.commands.every(onlyEditsKeys) : command.type === 'editKeys';
}

/** The most keys that an edit can have added, worked out from its inverse. */
function addedKeys(inverse: Command): number {
  if (inverse.type === 'batch') return inverse.commands.reduce((sum, command) => sum + addedKeys(command), 0);
  return inverse.type === 'editKeys' ? Math.max(0, (inverse.remove?.length ?? 0) - (inverse.put?.length ?? 0)) : 0;
}

/**
 * An upper bound on each document's number of keys. Counting those of a large document takes longer than editing it.
 */
const keyCountBounds = new WeakMap<TimelineDocument, number>();

function checkKeyCount(before: TimelineDocument, { document, inverse }: Edit, limits: Limits): void {
  const added = addedKeys(inverse);
  const bound = (keyCountBounds.get(before) ?? Number.POSITIVE_INFINITY) + added;
  keyCountBounds.set(document, added > 0 && bound > limits.maxKeys ? checkCounts(document, limits) : bound);
}

/**
 * Makes the document that a command leads to. The one given is never changed.
 *
 * @throws PlayblastError if the command addresses nothing, or would make the document invalid.
 */
export function applyCommand(document: TimelineDocument, command: Command, limits: Partial<Limits> = {}): Edit {
  const edit = run(asDocument(document, limits), command);
  const allLimits = { ...DEFAULT_LIMITS, ...limits };
  try {
    if (!onlyEditsKeys(command)) checkDocument(edit.document, allLimits);
    else checkKeyCount(document, edit, allLimits);
  } catch (error) {
    if (error instanceof PlayblastError) error.message = `after this command, ${error.message}`;
    throw error;
  }
  markChecked(edit.document);
  const touched = edit.touched.filter(({ start, end }) => start < end);
  return { ...edit, touched: withLaterFrames(edit.document, touched) };
}
