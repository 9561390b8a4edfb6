import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Command } from 'commander';
import { listOf } from '../../core/document/expectation.js';
import { exportOptionsSchema, importOptionsSchema } from '../../core/document/format-options.js';
import type { Format } from '../../core/format/decode.js';
import { encode } from '../../core/format/encode.js';
import { ServiceError } from '../service-error.js';
import { replaceFile } from '../store/atomic-file.js';
import { fieldsOf } from '../text-options.js';
import { addFlags, checkOutput, loadConfig, readTimelineFile, say, sayWarnings } from './terminal.js';

const FORMATS = new Map<string, Format>([
  ['.timeline', 'timeline'],
  ['.json', 'json'],
  ['.chan', 'chan'],
  ['.bin', 'dump'],
  ['.dump', 'dump'],
]);

async function convert(input: string, output: string, flags: object): Promise<void> {
  const config = loadConfig();
  const format = FORMATS.get(extname(output).toLowerCase());
  if (!format)
    throw new ServiceError(
      'invalid-parameter',
      `The name of the output must end in ${listOf([...FORMATS.keys()])}, unlike ${output}.`,
    );
  await checkOutput(output, input);
  // A flag describes the input if that takes it, and otherwise the output.
  const { document, ignored } = await readTimelineFile(
    input,
    flags,
    config,
    format === 'dump' || format === 'chan' ? ['ignored-options'] : [],
  );
  const forOutput = Object.entries(fieldsOf(exportOptionsSchema, flags)).filter(
    ([name]) => name === 'object' || ignored.includes(name),
  );
  const { bytes, warnings } = encode(document, format, Object.fromEntries(forOutput), config.limits);
  sayWarnings(warnings);
  await replaceFile(output, (draft) => writeFile(draft, bytes));
  say(`Wrote ${output}.`);
}

export function convertCommand(): Command {
  const command = new Command('convert')
    .description('Convert a timeline to the format that the extension of the output names.')
    .argument('<input>', 'A .timeline, a JSON document, a .chan or an engine dump.')
    .argument('<output>', 'A file ending in .timeline, .json or .chan, or in .bin or .dump for an engine dump.');
  return addFlags(command, { ...importOptionsSchema.shape, ...exportOptionsSchema.shape }).action(convert);
}
