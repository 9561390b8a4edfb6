/**
 * The table of file formats. Imports, downloads, the command line and the editor all read it.
 *
 * A small format is a row in `sync-formats.ts`. One that loads its code on demand is a row here. `playblast/core` never
 * imports this file, so that no bundler puts that code into a player.
 */

import { assetsOf } from '../assets/references.js';
import { DEFAULT_LIMITS, type Limits } from '../document/limits.js';
import { asDocument } from '../document/parse.js';
import type { TimelineDocument } from '../document/types.js';
import { toWriteRequest } from './encode.js';
import { fbxFormat } from './fbx/format.js';
import { type FileFormat, type NamesWith, namesWith, type WriteOptions } from './file-format.js';
import { gltfFormat } from './gltf/format.js';
import { InputFile } from './input-file.js';
import type { Encoded } from './result.js';
import { movesByJoints } from './subject/constraints.js';
import { SYNC_FORMATS } from './sync-formats.js';

export const FORMATS = {
  ...SYNC_FORMATS,
  glb: gltfFormat,
  fbx: fbxFormat,
} satisfies Record<string, FileFormat>;

export type FormatName = keyof typeof FORMATS;
export type ReadableFormat = NamesWith<typeof FORMATS, 'reader'>;
export type WritableFormat = NamesWith<typeof FORMATS, 'write'>;

/** Puts the formats that hold a whole timeline before those that hold a part of one. */
function timelinesFirst<Name extends FormatName>(names: readonly Name[]): Name[] {
  const timelines = names.filter((name) => FORMATS[name].holds === 'timeline');
  const parts = names.filter((name) => FORMATS[name].holds !== 'timeline');
  return [...timelines, ...parts];
}

export const READABLE_FORMATS: readonly ReadableFormat[] = timelinesFirst(namesWith(FORMATS, 'reader'));
export const WRITABLE_FORMATS: readonly WritableFormat[] = timelinesFirst(namesWith(FORMATS, 'write'));

/** The formats that can be written and that hold a whole timeline, one object, or subtitles. */
export function writableFormats(holds: FileFormat['holds']): WritableFormat[] {
  return WRITABLE_FORMATS.filter((name) => FORMATS[name].holds === holds);
}

/** The formats that use an export option. */
export function formatsTaking(option: string): WritableFormat[] {
  if (option === 'language') return writableFormats('subtitles');
  const baked = WRITABLE_FORMATS.filter((name) => (FORMATS[name] as FileFormat).isBaked);
  return [...writableFormats('object'), ...(option === 'axes' || option === 'units' ? baked : [])];
}

/**
 * Whether a file is of a format that can have assets in it, and is therefore held to their size limit. The first
 * `SNIFFED_BYTES` of the file are enough.
 */
export function mayEmbedAssets(head: Uint8Array): boolean {
  const file = new InputFile(head, {}, DEFAULT_LIMITS);
  return Object.values<FileFormat>(FORMATS).some(
    ({ assets, reader }) => (assets === 'embeds-all' || assets === 'embeds-models') && reader?.recognises(file),
  );
}

/** The ids of the assets that `writeFormat` should be given: those that the file embeds, and those that have its joints. */
export function assetsToWrite(document: TimelineDocument, name: WritableFormat): string[] {
  const format: FileFormat = FORMATS[name];
  if (format.assets === 'embeds-all') return assetsOf(document);
  return format.assets === 'embeds-models' || needsJoints(document, format) ? assetsOf(document, 'model') : [];
}

function needsJoints(document: TimelineDocument, format: FileFormat): boolean {
  return (format.holds === 'object' || format.isBaked === true) && movesByJoints(document);
}

/** Does what `encode` does, for any format of the table. It reads any joints that it needs from `assets`. */
export async function writeFormat(
  source: TimelineDocument,
  name: WritableFormat,
  options: WriteOptions = {},
  limits: Partial<Limits> = {},
): Promise<Encoded> {
  const format = FORMATS[name];
  const document = asDocument(source, limits);
  const request = toWriteRequest(format, options, limits);
  const { assets, joints } = request;
  if (joints || !assets?.size || !needsJoints(document, format)) return format.write(document, request);
  const { readJoints } = await import('./gltf/joints.js');
  return format.write(document, { ...request, joints: await readJoints(assets) });
}
