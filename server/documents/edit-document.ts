/** Makes the next version of a document by commands. It runs in a document thread. */
import * as z from 'zod';
import type { Limits } from '../../core/document/limits.js';
import { parseDocument } from '../../core/document/parse.js';
import { readValue } from '../../core/document/read-value.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { applyCommand } from '../../core/edit/apply.js';
import type { Command } from '../../core/edit/command.js';
import { isEqual } from '../../core/edit/difference.js';
import { PlayblastError } from '../../core/error.js';
import { encode } from '../../core/format/encode.js';
import { countPassing } from '../../core/math/range.js';
import { type IngestRequest, type IngestResult, ingestFiles } from './ingest.js';

export type EditEnvironment = Omit<IngestRequest, 'parts' | 'stored' | 'options' | 'name'>;

const shot = z.union([z.string(), z.int()]);
const take = { shot, take: z.int() };

/** These commands are written by hand, and a misspelt field of theirs would quietly do nothing. */
const FIELDS: Readonly<Record<string, z.ZodRawShape>> = {
  trimShot: { shot, start: z.int().optional(), end: z.int().optional() },
  moveShot: { shot, before: shot.nullish() },
  splitShot: { frame: z.int(), name: z.string().optional() },
  removeShot: { shot },
  insertTime: { frame: z.int(), count: z.int() },
  addTake: { shot },
  switchTake: take,
  removeTake: take,
  batch: { commands: z.array(z.unknown()) },
};

function checkFields(commands: readonly unknown[], path: string): void {
  for (const [index, command] of commands.entries()) {
    const place = `${path}[${index}]`;
    const { type } = readValue(z.looseObject({ type: z.string() }), command, place, 'invalid-command');
    if (!Object.hasOwn(FIELDS, type)) continue;
    readValue(z.strictObject({ type: z.string(), ...FIELDS[type] }), command, place, 'invalid-command');
    if (type === 'batch') checkFields((command as { commands: unknown[] }).commands, `${place}.commands`);
  }
}

/** The commands trust their types, so one with a missing field fails with an error of the language's own. */
function tryCommands(
  document: TimelineDocument,
  commands: readonly Command[],
  limits: Limits,
): TimelineDocument | PlayblastError {
  try {
    return parseDocument(applyCommand(document, { type: 'batch', commands }, limits).document, limits);
  } catch (error) {
    if (error instanceof PlayblastError) return error;
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    return new PlayblastError('invalid-command', 'a field of this command is missing, or has the wrong type');
  }
}

/** Applies the commands as one batch. @throws PlayblastError whose path names the command that failed. */
function applyCommands(document: TimelineDocument, commands: readonly Command[], limits: Limits): TimelineDocument {
  checkFields(commands, 'commands');
  const result = tryCommands(document, commands, limits);
  if (!(result instanceof PlayblastError)) return result;
  // A batch may be invalid part of the way through, so the command at fault is the first to give this very error.
  const index = countPassing(commands.length - 1, (last) => {
    const partial = tryCommands(document, commands.slice(0, last + 1), limits);
    return !(partial instanceof PlayblastError && partial.message === result.message);
  });
  throw new PlayblastError(result.code, result.message, { path: `commands[${index}]` });
}

/** The result is checked as an upload is. It is undefined if the commands change nothing. */
export async function editDocument(
  environment: EditEnvironment,
  document: TimelineDocument,
  commands: readonly Command[],
): Promise<IngestResult | undefined> {
  const edited = applyCommands(document, commands, environment.limits);
  if (isEqual(edited, document)) return undefined;
  const request = { ...environment, stored: [], options: {}, name: undefined };
  return ingestFiles([{ part: 'timeline', bytes: encode(edited).bytes }], request, {});
}
