/** Errors for files that no format recognises. Each says what the file seems to be instead. */
import { isLfsPointer, lfsPointerError } from '../assets/lfs.js';
import { sniffAsset } from '../assets/sniff.js';
import { listOf } from '../document/expectation.js';
import { PlayblastError, quote } from '../error.js';
import { CUTSCENE_MAGIC } from './cutscene/container.js';
import { misfitError } from './dump/read.js';
import { type FileFormat, inListedOrder } from './file-format.js';
import type { InputFile } from './input-file.js';

type FormatTable = Readonly<Record<string, FileFormat>>;

function unknownFormat(message: string): PlayblastError {
  return new PlayblastError('unknown-format', message, { offset: 0 });
}

/** The formats of a table that can be read, as a sentence lists them: "a .timeline, JSON, …". */
export function listKnownFormats(table: FormatTable): string {
  const formats = Object.values(table).filter(({ reader }) => reader);
  return listOf(inListedOrder(formats).map(({ noun }) => noun));
}

/** `table` holds the formats that were tried. */
export function unknownFormatError(file: InputFile, table: FormatTable): PlayblastError {
  const { bytes, options, limits } = file;
  if (bytes.length === 0) return new PlayblastError('empty-file', 'the file is empty', { offset: 0 });
  if (isLfsPointer(bytes)) return lfsPointerError();
  if (String.fromCharCode(...bytes.subarray(0, CUTSCENE_MAGIC.length)) === CUTSCENE_MAGIC) {
    return unknownFormat('this is a baked cutscene, which cannot be read back. Use the timeline that it was made from');
  }

  const asset = sniffAsset(bytes);
  if (asset === 'gltf' || asset === 'glb' || asset === 'fbx') {
    const name = asset === 'fbx' ? 'FBX' : 'glTF';
    return unknownFormat(`this is ${name}: read it with importFiles, from playblast/core/gltf`);
  }
  if (asset) return unknownFormat(`this is a sound (${asset}), not a timeline. Send it as an asset, beside one`);

  const opening = file.asText()?.text.trimStart();
  if (opening === undefined) return misfitError(bytes, limits, options.layout, listKnownFormats(table));
  if (opening === '') return new PlayblastError('empty-file', 'the file holds only blank space', { offset: 0 });
  return unknownFormat(`this is not ${listKnownFormats(table)}: it starts with ${quote(opening)}`);
}
