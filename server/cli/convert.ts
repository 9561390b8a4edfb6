import { writeFile } from 'node:fs/promises';
import { dirname, extname, join, parse } from 'node:path';
import { Command } from 'commander';
import { sniffAsset } from '../../core/assets/sniff.js';
import { actionOf } from '../../core/document/cut.js';
import { listOf } from '../../core/document/expectation.js';
import { exportOptionsSchema, importOptionsSchema } from '../../core/document/format-options.js';
import type { Limits } from '../../core/document/limits.js';
import { readValue } from '../../core/document/read-value.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { type CutFormat, isCutFormat, writeCut } from '../../core/editorial/formats.js';
import { BAKED_SPACE } from '../../core/format/cutscene/engine-space.js';
import { type FileFormat, inListedOrder, type WriteOptions } from '../../core/format/file-format.js';
import { languageInName } from '../../core/format/subtitles/language.js';
import { FORMATS, WRITABLE_FORMATS, type WritableFormat, writeFormat } from '../../core/format/table.js';
import { ServiceError } from '../service-error.js';
import { replaceFile } from '../store/atomic-file.js';
import { fieldsOf } from '../text-options.js';
import { cutOptionsSchema } from '../timelines/file-schemas.js';
import { INPUTS_HELP, readInputs, toInputs } from './inputs.js';
import { addFlags, checkOutput, flagName, loadConfig, notify, notifyWarnings } from './terminal.js';

const OUTPUT_FORMATS = inListedOrder(WRITABLE_FORMATS.map((name) => FORMATS[name]));

/** The format that the ending of an output's name chooses. */
function formatOf(output: string): WritableFormat | CutFormat {
  const ending = extname(output).toLowerCase();
  const cutFormat = ending.slice(1);
  if (isCutFormat(cutFormat)) return cutFormat;
  const format = WRITABLE_FORMATS.find((name) => FORMATS[name].endings.some((own) => own === ending));
  if (format) return format;
  const allowed = listOf(OUTPUT_FORMATS.flatMap(({ endings }) => endings));
  throw new ServiceError('invalid-parameter', `The name of the output must end in ${allowed}, unlike ${output}.`);
}

/** An ending that is a format's own needs no explaining. The others are followed by their format's name. */
function describeEndings(): string {
  const ownEndings = OUTPUT_FORMATS.filter(({ endings }) => endings.length === 1).map(({ endings }) => endings[0]);
  const others = OUTPUT_FORMATS.filter(({ endings }) => endings.length > 1);
  const explained = others.map(({ endings, noun }) => `${listOf(endings)} for ${noun}`);
  return [listOf(ownEndings), ...explained].join(', or in ');
}

async function write(path: string, bytes: Uint8Array): Promise<void> {
  await replaceFile(path, (draft) => writeFile(draft, bytes));
  notify(`Wrote ${path}.`);
}

/** Writes a document in the format that the output's name chooses, with any assets that must lie beside it. */
export async function writeTimeline(
  document: TimelineDocument,
  output: string,
  { handles, ...options }: WriteOptions & { readonly handles?: number },
  limits: Limits,
): Promise<void> {
  const name = formatOf(output);
  if (isCutFormat(name)) return write(output, writeCut(document, name, { title: parse(output).name, handles }));
  const { bytes, warnings } = await writeFormat(document, name, options, limits);
  notifyWarnings(warnings);
  if (FORMATS[name].assets === 'names') {
    for (const [id, asset] of options.assets ?? [])
      await write(join(dirname(output), `${id}.${sniffAsset(asset)}`), asset);
  }
  await write(output, bytes);
  if (name !== 'cutscene') return;
  const { axes = BAKED_SPACE.axes, units = BAKED_SPACE.units } = options;
  notify(`Its axes are ${axes}, and its units are ${units}.`);
}

/** Warns of the flags for axes and units that the input has taken, since they were probably meant for the game. */
function warnOfInputSpace(input: string, output: string, flags: object, ignored: readonly string[]): void {
  const given = Object.entries(fieldsOf(exportOptionsSchema, flags)).filter(
    ([flag, value]) => flag in BAKED_SPACE && value !== undefined,
  );
  const taken = given.filter(([flag]) => !ignored.includes(flag));
  if (taken.length === 0) return;
  const textOf = (entries: typeof given): string =>
    entries.map(([flag, value]) => `${flagName(flag)} ${value}`).join(' ');
  notify(
    `warning: ${textOf(taken)} described the input, and not ${output}. To bake for a game's axes and units, convert ` +
      `${input} to a .timeline with the options that it was written with, and then convert that to ${output} ` +
      `with ${textOf(given)}.`,
  );
}

async function convert(input: string, others: readonly string[], flags: object): Promise<void> {
  const config = loadConfig();
  const output = others[others.length - 1];
  const inputs = toInputs([input, ...others.slice(0, -1)]);
  const name = formatOf(output);
  const format: FileFormat | undefined = isCutFormat(name) ? undefined : FORMATS[name];
  const holds = format?.holds ?? 'timeline';
  const { uncut, handles } = readValue(cutOptionsSchema, fieldsOf(cutOptionsSchema, flags), '', 'invalid-option');
  await checkOutput(output, inputs);

  // A flag describes the input if that takes it, and otherwise the output.
  const silenced = holds === 'timeline' && !format?.isBaked ? [] : ['ignored-options'];
  const { document, ignored, assets } = await readInputs(inputs, flags, config, silenced);
  if (format?.isBaked) warnOfInputSpace(input, output, flags, ignored);
  const outputFlags = Object.entries(fieldsOf(exportOptionsSchema, flags)).filter(
    ([flag]) => flag === 'object' || flag === 'language' || ignored.includes(flag),
  );
  const language = holds === 'subtitles' ? languageInName(output) : undefined;
  const options = { language, ...Object.fromEntries(outputFlags), assets, handles };
  await writeTimeline(uncut ? actionOf(document) : document, output, options, config.limits);
}

export function convertCommand(): Command {
  const command = new Command('convert')
    .description('Convert a timeline to the format that the extension of the output names.')
    .usage('[options] <input> [assets...] <output>')
    .argument('<input>', 'The timeline.')
    .argument('<output...>', `Any more files, then one ending in ${describeEndings()}.`)
    .addHelpText(
      'after',
      `${INPUTS_HELP}\nAn option describes the input if its format takes that option, and otherwise the output.\nAn output that ends in .otio or .edl gets only the cut, for an editing program.`,
    );
  return addFlags(command, {
    ...importOptionsSchema.shape,
    ...exportOptionsSchema.shape,
    ...cutOptionsSchema.shape,
    axes: exportOptionsSchema.shape.axes.describe(
      `The handedness and up axis. By default lh-y-up in a dump, and ${BAKED_SPACE.axes} in a .cutscene.`,
    ),
    units: exportOptionsSchema.shape.units.describe(
      `The unit of length. By default cm in a dump, m in a .chan, and ${BAKED_SPACE.units} in a .cutscene.`,
    ),
  }).action(convert);
}
