/**
 * Makes a `.glb` that refers to nothing outside itself. Every index, and any compression, stays as it was.
 *
 * An asset's id is the hash of what is written here, so these bytes must never change: a pipeline that sent the same
 * `.gltf` again would get a second asset. That is why glTF Transform, which lays a file out afresh, does not write
 * them.
 */

import { isLfsPointer, LFS_POINTER_ADVICE } from '../../assets/lfs.js';
import { sniffAsset, sniffImage } from '../../assets/sniff.js';
import { PlayblastError, quote, type Warning } from '../../error.js';
import { readText } from '../text.js';
import { meshoptOf } from './accessors.js';
import { type Glb, GlbWriter, parseGltfText, readGlb } from './glb.js';
import { type Gltf, modelError } from './schema.js';
import { drawnImages, removeImages } from './spare-images.js';

declare function atob(text: string): string;

type Image = Gltf['images'][number];

const LISTED_FILES = 10;

/** Finds a file of the same upload by the relative path that a model gives. */
export type FileFinder = (path: string) => Uint8Array | undefined;

function readDataUri(uri: string, path: (string | number)[]): Uint8Array {
  try {
    const text = atob(uri.slice(uri.indexOf(',') + 1));
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  } catch {
    throw modelError('this data: address is not base64', ...path);
  }
}

function unescapePath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

export function readModelFile(bytes: Uint8Array): Glb {
  return sniffAsset(bytes) === 'glb'
    ? readGlb(bytes)
    : { gltf: parseGltfText(readText(bytes)?.text), binary: new Uint8Array() };
}

function isExternal(uri: string | undefined): uri is string {
  return uri !== undefined && !/^data:/i.test(uri);
}

const externalsOf = ({ buffers, images }: Gltf): string[] =>
  [...buffers, ...images].map(({ uri }) => uri).filter(isExternal);

/** The paths of the files that a `.gltf` or a `.glb` needs beside it. */
export function filesNamedBy(bytes: Uint8Array): string[] {
  return externalsOf(readModelFile(bytes).gltf).map(unescapePath);
}

function isAddress(uri: string): boolean {
  return /^([a-z][a-z\d+.-]+:|\/\/)/i.test(uri) && !/^file:/i.test(uri);
}

function listed(names: readonly string[]): string {
  const more = names.length > LISTED_FILES ? ` and ${names.length - LISTED_FILES} more` : '';
  return `${names.slice(0, LISTED_FILES).map(quote).join(', ')}${more}`;
}

function hasContent(file: Uint8Array | undefined): boolean {
  return file !== undefined && !isLfsPointer(file);
}

function checkPresent(gltf: Gltf, find: FileFinder): void {
  const uris = [...new Set(externalsOf(gltf))];
  const address = uris.find(isAddress);
  if (address)
    throw modelError(
      `it refers to ${quote(address)}, and nothing is fetched. Name a file instead, and send it with the model`,
    );
  const missing = uris.map(unescapePath).filter((path) => !find(path));
  if (missing.length > 0)
    throw new PlayblastError(
      'missing-file',
      `it needs ${listed(missing)}, which ${missing.length > 1 ? 'are' : 'is'} not among the files given`,
    );
  const pointer = uris.map(unescapePath).find((path) => isLfsPointer(find(path) as Uint8Array));
  if (pointer) throw new PlayblastError('missing-file', `it needs ${quote(pointer)}, which is ${LFS_POINTER_ADVICE}`);
}

/** Where a buffer of the source lies in the packed file. */
interface BufferPlace {
  readonly buffer: number;
  readonly offset: number;
}

/** Moves the buffers and images of one model into its binary chunk. It changes the JSON that it is given. */
class Packer {
  private readonly writer = new GlbWriter();
  private readonly offsets = new Map<Uint8Array, number>();
  private readonly buffers: Gltf['buffers'] = [{ byteLength: 0 }];

  constructor(
    private readonly model: Glb,
    private readonly find: FileFinder,
  ) {}

  pack(): Uint8Array {
    const { gltf } = this.model;
    this.moveViews(gltf.buffers.map((buffer, index) => this.placeBuffer(buffer, index)));
    gltf.images = gltf.images.map((image, index) => this.embedImage(image, index));
    this.buffers[0].byteLength = this.writer.length;
    return this.writer.finish({ ...gltf, buffers: gltf.bufferViews.length > 0 ? this.buffers : [] });
  }

  /** Returns the content's offset. A file that is named a thousand times is stored once. */
  private store(content: Uint8Array): number {
    const offset = this.offsets.get(content) ?? this.writer.add(content);
    this.offsets.set(content, offset);
    return offset;
  }

  private read(uri: string, ...path: (string | number)[]): Uint8Array {
    return isExternal(uri) ? (this.find(unescapePath(uri)) as Uint8Array) : readDataUri(uri, path);
  }

  private placeBuffer(buffer: Gltf['buffers'][number], index: number): BufferPlace {
    const { binary } = this.model;
    // A buffer with no content stands for what meshopt decodes to.
    if (buffer.uri === undefined && (index > 0 || binary.length === 0)) {
      this.buffers.push(buffer);
      return { buffer: this.buffers.length - 1, offset: 0 };
    }
    const content = buffer.uri === undefined ? binary : this.read(buffer.uri, 'buffers', index);
    if (content.length >= buffer.byteLength) return { buffer: 0, offset: this.store(content) };
    const what = isExternal(buffer.uri) ? quote(buffer.uri) : 'its data';
    throw modelError(`${what} is cut short: it has ${content.length} bytes of ${buffer.byteLength}`, 'buffers', index);
  }

  private moveViews(places: readonly BufferPlace[]): void {
    const { buffers, bufferViews } = this.model.gltf;
    for (const [index, view] of bufferViews.entries()) {
      const compressed = meshoptOf(view);
      for (const range of compressed ? [view, compressed] : [view]) {
        const place = places[range.buffer];
        if (!place || range.byteOffset + range.byteLength > buffers[range.buffer].byteLength) {
          throw modelError('this lies outside its buffer', 'bufferViews', index);
        }
        range.buffer = place.buffer;
        range.byteOffset += place.offset;
      }
    }
  }

  private embedImage({ uri, ...image }: Image, index: number): Image {
    if (uri === undefined) return image;
    const { bufferViews } = this.model.gltf;
    const content = this.read(uri, 'images', index);
    bufferViews.push({ buffer: 0, byteOffset: this.store(content), byteLength: content.length });
    const named = isExternal(uri) ? { name: unescapePath(uri), ...image } : image;
    return { ...named, bufferView: bufferViews.length - 1, mimeType: `image/${sniffImage(content) ?? 'png'}` };
  }
}

/** Removes the images that are never drawn and that `isUnusable` picks, and returns their names. */
function removeSpareImages(gltf: Gltf, isUnusable: (image: Image, index: number) => boolean): string[] {
  const drawn = drawnImages(gltf);
  const spare = [...gltf.images.entries()].filter(([index, image]) => !drawn.has(index) && isUnusable(image, index));
  if (spare.length > 0) removeImages(gltf, new Set(spare.map(([index]) => index)));
  return spare.map(([index, { uri, name }]) => (isExternal(uri) ? unescapePath(uri) : name || `images[${index}]`));
}

/** An image whose place lies outside the file counts as readable here, so that `checkModel` reports the damage. */
function isUnreadable({ gltf, binary }: Glb, { bufferView = -1 }: Image): boolean {
  const view = gltf.bufferViews[bufferView];
  if (!view || view.byteOffset + view.byteLength > binary.length) return false;
  return !sniffImage(binary.subarray(view.byteOffset, view.byteOffset + view.byteLength));
}

function packWhole(bytes: Uint8Array, find: FileFinder, leftOut: string[]): Uint8Array {
  const model = readModelFile(bytes);
  const { gltf } = model;
  const hasNoAddresses = [...gltf.buffers, ...gltf.images].every(({ uri }) => uri === undefined);
  if (sniffAsset(bytes) === 'glb' && hasNoAddresses) return bytes;
  const isMissing = ({ uri }: Image): boolean =>
    isExternal(uri) && (isAddress(uri) || !hasContent(find(unescapePath(uri))));
  leftOut.push(...removeSpareImages(gltf, isMissing));
  checkPresent(gltf, find);
  return new Packer(model, find).pack();
}

/**
 * A `.glb` that is already whole comes back as the same bytes. An image that is never drawn is left out if it is
 * missing or of an unknown type, and `warn` is told.
 */
export function packModel(bytes: Uint8Array, find: FileFinder, warn?: (warning: Warning) => void): Uint8Array {
  const leftOut: string[] = [];
  const whole = packWhole(bytes, find, leftOut);
  const model = readGlb(whole);
  const unreadable = removeSpareImages(model.gltf, (image) => isUnreadable(model, image));
  leftOut.push(...unreadable);
  if (leftOut.length > 0) {
    const message = `These images are missing or unreadable, and were left out, since nothing draws them: ${listed(leftOut)}.`;
    warn?.({ code: 'images-left-out', message });
  }
  return unreadable.length > 0 ? new Packer(model, find).pack() : whole;
}
