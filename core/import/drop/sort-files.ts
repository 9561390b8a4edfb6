/** Tells dropped files apart by their content. What is done with each is decided later, against the open scene. */
import { sniffAsset, sniffImage } from '../../assets/sniff.js';
import type { Limits } from '../../document/limits.js';
import { asDocument } from '../../document/parse.js';
import type { TimelineDocument } from '../../document/types.js';
import { PlayblastError } from '../../error.js';
import { outlineFbx } from '../../format/fbx/outline.js';
import { namesWith, recognise } from '../../format/file-format.js';
import { filesNamedBy, readModelFile } from '../../format/gltf/pack.js';
import { InputFile } from '../../format/input-file.js';
import { SYNC_FORMATS } from '../../format/sync-formats.js';
import { FORMATS, type ReadableFormat } from '../../format/table.js';
import { unknownFormatError } from '../../format/unknown-format.js';
import { baseNameOf } from '../file-paths.js';
import { stemOf, type UploadFile } from '../upload.js';

export interface NamedBytes {
  /** Its name, or its path within a dropped folder. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface DroppedFile extends UploadFile {
  readonly name: string;
  /** The name without its folder, its extension, or the " (2)" that a browser adds to a repeated download. */
  readonly stem: string;
  /** Its name in the library, if it came from there. */
  readonly library?: string;
  /**
   * A `timeline` is of any format that holds a whole timeline and is no model. A `motion` is of any format that holds
   * one object, but for a `dump`, which is merged by rules of its own. A `resource` is a texture or a buffer that a
   * dropped model names.
   */
  readonly kind: 'timeline' | 'dump' | 'motion' | 'model' | 'sound' | 'subtitles' | 'resource' | 'unreadable';
  /** The format of a `timeline`, a `dump`, a `motion` or `subtitles`. */
  readonly format?: ReadableFormat;
  /** Why an `unreadable` file is so. */
  readonly problem?: string;
  readonly hasCamera?: boolean;
  /** The names of a model's animations. One with no name has its index. */
  readonly clips?: readonly string[];
  /** The names of a model's cameras and animated nodes. */
  readonly nodeNames?: readonly string[];
  /** The names of the files that a model needs beside it, in lower case and without their folders. */
  readonly needs?: readonly string[];
}

type Content = Omit<DroppedFile, keyof UploadFile | 'stem'>;

function inspectGltf(bytes: Uint8Array): Content {
  const { nodes, animations } = readModelFile(bytes).gltf;
  const animated = new Set(animations.flatMap(({ channels }) => channels.map(({ target }) => target.node)));
  const imported = nodes.filter(({ camera }, index) => camera !== undefined || animated.has(index));
  return {
    kind: 'model',
    nodeNames: imported.map(({ name }) => name ?? ''),
    hasCamera: nodes.some(({ camera }) => camera !== undefined),
    clips: animations.map(({ name }, index) => name || `${index}`),
    needs: filesNamedBy(bytes).map(baseNameOf),
  };
}

function inspectFbx(bytes: Uint8Array, limits: Limits): Content {
  const { nodeNames, hasCamera, takes, texturePaths } = outlineFbx(bytes, limits);
  const clips = takes.map((name, index) => name || `${index}`);
  return { kind: 'model', nodeNames, hasCamera, clips, needs: texturePaths.map(baseNameOf) };
}

/** Reads a file once, so that a damaged one is reported at once. A format that loads on demand is read only later. */
function checkReadable(file: InputFile, format: ReadableFormat): void {
  const name = namesWith(SYNC_FORMATS, 'reader').find((candidate) => candidate === format);
  if (!name) return;
  const { data } = SYNC_FORMATS[name].reader.read(file);
  if (FORMATS[name].holds === 'timeline') asDocument(data as TimelineDocument, file.limits);
}

function inspect(bytes: Uint8Array, limits: Limits): Content {
  const file = new InputFile(bytes, {}, limits);
  const format = recognise(FORMATS, file);
  // Whether a dump can be read depends on the layout that the user has yet to choose.
  if (format === 'dump') return { kind: 'dump', format };
  if (sniffImage(bytes)) return { kind: 'unreadable', problem: 'this is an image that no dropped model names' };
  if (format === 'glb') return inspectGltf(bytes);
  if (format === 'fbx') return inspectFbx(bytes, limits);
  if (format) {
    checkReadable(file, format);
    const { holds } = FORMATS[format];
    return { kind: holds === 'object' ? 'motion' : holds, format };
  }
  if (sniffAsset(bytes)) return { kind: 'sound' };
  throw unknownFormatError(file, FORMATS);
}

function contentOf(bytes: Uint8Array, limits: Limits): Content {
  try {
    return inspect(bytes, limits);
  } catch (error) {
    if (error instanceof PlayblastError) return { kind: 'unreadable', problem: error.message };
    throw error;
  }
}

export function sortFiles(files: readonly NamedBytes[], limits: Limits): DroppedFile[] {
  const sorted = files.map(
    ({ name, bytes }): DroppedFile => ({
      part: 'asset',
      name,
      bytes,
      stem: stemOf(name)?.replace(/(.+?) ?\(\d+\)$/, '$1') ?? 'untitled',
      ...contentOf(bytes, limits),
    }),
  );
  const needed = new Set(sorted.flatMap(({ needs = [] }) => needs));
  return sorted.map((file) => (needed.has(baseNameOf(file.name)) ? { ...file, kind: 'resource' } : file));
}
