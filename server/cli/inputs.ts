/** Reads the files that a command is given, as one upload. */
import { readFile, realpath, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, extname, resolve, sep } from 'node:path';
import { assetsOf } from '../../core/assets/references.js';
import { MEDIA_TYPES, sniffAsset } from '../../core/assets/sniff.js';
import { listOf } from '../../core/document/expectation.js';
import { importOptionsSchema } from '../../core/document/format-options.js';
import { PlayblastError } from '../../core/error.js';
import { decode } from '../../core/format/decode.js';
import { outlineFbx } from '../../core/format/fbx/outline.js';
import { inListedOrder, recognise } from '../../core/format/file-format.js';
import { isGltf } from '../../core/format/gltf/format.js';
import { filesNamedBy } from '../../core/format/gltf/pack.js';
import { InputFile } from '../../core/format/input-file.js';
import { FORMATS, mayEmbedAssets, READABLE_FORMATS } from '../../core/format/table.js';
import { readText } from '../../core/format/text.js';
import { stepsOf } from '../../core/import/file-paths.js';
import { type ImportedFiles, importFiles } from '../../core/import/import-files.js';
import { readPartName, stemOf, type UploadFile } from '../../core/import/upload.js';
import type { Config, ServiceLimits } from '../config.js';
import { importTools } from '../documents/import-tools.js';
import { ffmpegProgram } from '../programs/locate.js';
import { ServiceError } from '../service-error.js';
import { fieldsOf } from '../text-options.js';
import { notifyWarnings } from './terminal.js';

const INPUT_FORMATS = inListedOrder(READABLE_FORMATS.map((name) => FORMATS[name]));

export const INPUTS_HELP = `
The first file is the timeline: ${listOf(INPUT_FORMATS.map(({ noun }) => noun))}.
The others are its models, sounds and subtitles; a model that it does not name becomes scenery. Files that it or a model
names are also looked for in its own folder.
Several dumps make one cutscene when each is written as camera.NAME=FILE, actor.NAME=FILE or model.NAME=FILE.`;

export interface Input {
  readonly part: string;
  readonly path: string;
}

export function toInputs(words: readonly string[]): Input[] {
  return words.map((word, index) => {
    const [, part, path] = /^([^=]+)=@?(.+)$/s.exec(word) ?? [];
    if (part && readPartName(part)) return { part, path };
    return { part: index === 0 ? 'timeline' : 'asset', path: word };
  });
}

export async function readInput({ part, path }: Input, limits: ServiceLimits): Promise<UploadFile> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats || stats.isDirectory())
    throw new ServiceError('not-found', `${path} is ${stats ? 'a folder' : 'not there'}.`);
  const refuse = (limit: number, setting: string): void => {
    if (stats.size > limit)
      throw new ServiceError(
        'too-large',
        `${path} is ${stats.size} bytes; the limit is ${limit} (PLAYBLAST_MAX_${setting}_BYTES).`,
      );
  };
  refuse(Math.max(limits.maxAssetBytes, limits.maxTimelineBytes), 'ASSET');
  const bytes = await readFile(path);
  if (part === 'timeline' && !sniffAsset(bytes) && !mayEmbedAssets(bytes)) refuse(limits.maxTimelineBytes, 'TIMELINE');
  return { part, name: resolve(path), bytes };
}

/** The folders in which a texture is looked for are at most this deep. */
const MAX_TEXTURE_STEPS = 4;

/**
 * An FBX file gives the path that a texture had on the artist's machine. So each ending of that path is tried, and so
 * are the folders into which exporters copy textures.
 */
function placesOfTexture(path: string, model: UploadFile): string[] {
  const steps = stepsOf(path).slice(-MAX_TEXTURE_STEPS);
  const endings = steps.map((_, first) => steps.slice(first).join('/'));
  const copies = [`${stemOf(model.name)}.fbm`, 'textures', 'Textures'].map((folder) => `${folder}/${steps.at(-1)}`);
  return [path, ...endings, ...copies];
}

/** A quick test, which saves reading a timeline twice if it names no asset. */
function mayNameAssets(bytes: Uint8Array): boolean {
  if (Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes('asset')) return true;
  return readText(bytes)?.text.includes('asset') ?? false;
}

/** The paths that a model or a document gives. What cannot be read is left for the import to report. */
function namesIn(file: UploadFile, limits: ServiceLimits): string[] {
  const { part, bytes } = file;
  try {
    if (isGltf(bytes)) return filesNamedBy(bytes);
    if (sniffAsset(bytes) === 'fbx')
      return outlineFbx(bytes, limits).texturePaths.flatMap((path) => placesOfTexture(path, file));
    if (part !== 'timeline' || !mayNameAssets(bytes)) return [];
    const names = assetsOf(decode(bytes, {}, limits).document);
    // A JSON file names an asset by its id, and `convert` writes the asset beside it under that id and an ending.
    const withEndings = (name: string): string[] => Object.keys(MEDIA_TYPES).map((type) => `${name}.${type}`);
    return names.flatMap((name) => [name, ...withEndings(name)]);
  } catch {
    return [];
  }
}

/** Adds the files that the given ones name, where they lie in or below the same folder. No link leads out of it. */
async function withNeighbours(given: readonly UploadFile[], limits: ServiceLimits): Promise<UploadFile[]> {
  const files = [...given];
  for (const file of files) {
    const folder = await realpath(dirname(file.name as string));
    for (const name of namesIn(file, limits)) {
      const path = resolve(dirname(file.name as string), name.replaceAll('\\', '/'));
      const real = await realpath(path).catch(() => undefined);
      if (!real?.startsWith(folder.endsWith(sep) ? folder : folder + sep) || files.some((other) => other.name === path))
        continue;
      if ((await stat(real)).isFile()) files.push(await readInput({ part: 'asset', path }, limits));
    }
  }
  return files;
}

/** A damaged timeline is known only by its name. */
const TIMELINE_ENDINGS = ['.timeline', '.json', '.chan', '.dump', '.bin', '.cutscene'];

/** The first of the assets that is a timeline, and so would be ignored. A model's own `.bin` is not one. */
export async function findSecondTimeline(inputs: readonly Input[], limits: ServiceLimits): Promise<Input | undefined> {
  if (inputs.length < 2) return undefined;
  const files = await Promise.all(inputs.map((input) => readInput(input, limits)));
  const models = (await withNeighbours(files, limits)).filter(({ bytes }) => isGltf(bytes));
  const modelParts = new Set(models.flatMap((model) => namesIn(model, limits)).map((name) => stepsOf(name).at(-1)));
  return inputs.find(({ part, path }, index) => {
    const { bytes } = files[index];
    if (part !== 'asset' || sniffAsset(bytes) || modelParts.has(basename(path))) return false;
    if (TIMELINE_ENDINGS.includes(extname(path).toLowerCase())) return true;
    const format = recognise(FORMATS, new InputFile(bytes, {}, limits));
    return format !== undefined && FORMATS[format].holds !== 'subtitles';
  });
}

/** The code `missing-file` is also given to a file that was found twice, or that only a library could have. */
const NOT_FOUND = /none of the files given|not among the files given/;

/** Adds where a missing file was looked for. */
function explainMissingFile(error: unknown, files: readonly UploadFile[]): never {
  if (error instanceof PlayblastError && error.code === 'missing-file' && NOT_FOUND.test(error.reason)) {
    const folders = new Set(files.map(({ name }) => dirname(name as string)));
    error.message += `. Playblast also looked in ${[...folders].join(' and ')}. Put the file there.`;
  }
  throw error;
}

/** Prints the import's warnings, but for those with the `silenced` codes. */
export async function readInputs(
  inputs: readonly Input[],
  flags: object,
  { limits, renderer }: Config,
  silenced: readonly string[] = [],
): Promise<ImportedFiles> {
  const files = await withNeighbours(await Promise.all(inputs.map((input) => readInput(input, limits))), limits);
  const tools = importTools({ limits, ffmpeg: ffmpegProgram(renderer), scratchFolder: tmpdir() });
  const options = fieldsOf(importOptionsSchema, flags);
  const imported = await importFiles(files, options, { ...tools, limits }).catch((error) =>
    explainMissingFile(error, files),
  );
  notifyWarnings(imported.warnings.filter(({ code }) => !silenced.includes(code)));
  return imported;
}
