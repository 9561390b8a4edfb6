import { rename, writeFile } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { Command } from 'commander';
import { listOf } from '../../core/document/expectation.js';
import { exportOptionsSchema, importOptionsSchema } from '../../core/document/format-options.js';
import type { Format } from '../../core/format/decode.js';
import { encode } from '../../core/format/encode.js';
import { ServiceError } from '../service-error.js';
import { withScratchFile } from '../store/atomic-file.js';
import { fieldsOf } from '../text-options.js';
import { addFlags, checkOutput, loadConfig, readTimelineFile, say, sayWarnings } from './terminal.js';

const FORMATS = new Map<string, Format>([
  ['.timeline', 'timeline'],
  ['.json', 'json'],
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
  // A dump's flags describe the input if that is a dump, and otherwise the output.
  const { document, format: inputFormat } = await readTimelineFile(
    input,
    flags,
    config,
    format === 'dump' ? ['ignored-options'] : [],
  );
  const options = fieldsOf(exportOptionsSchema, flags);
  const { bytes, warnings } = encode(
    document,
    format,
    inputFormat === 'dump' ? { object: options.object } : options,
    config.limits,
  );
  sayWarnings(warnings);
  await withScratchFile(dirname(output), async (path) => {
    await writeFile(path, bytes);
    await rename(path, output);
  });
  say(`Wrote ${output}.`);
}

export function convertCommand(): Command {
  const command = new Command('convert')
    .description('Convert a timeline to the format that the extension of the output names.')
    .argument('<input>', 'A .timeline, a JSON document or an engine dump.')
    .argument('<output>', 'A file ending in .timeline, .json, or .bin or .dump for an engine dump.');
  return addFlags(command, { ...importOptionsSchema.shape, ...exportOptionsSchema.shape }).action(convert);
}
