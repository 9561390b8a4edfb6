/** The files of one upload, and the assets that they make. */
import { isLfsPointer, LFS_POINTER_ADVICE, lfsPointerError } from '../assets/lfs.js';
import { type AssetType, isAssetId, sniffAsset } from '../assets/sniff.js';
import type { Limits } from '../document/limits.js';
import { PlayblastError, quote, type Warning } from '../error.js';
import { type Glb, readGlb } from '../format/gltf/glb.js';
import { checkModel, inspectModel, type ModelInfo } from '../format/gltf/inspect.js';
import { filesNamedBy, packModel } from '../format/gltf/pack.js';
import { baseNameOf, bestMatches, groupByBaseName, stepsOf } from './file-paths.js';

export interface UploadFile {
  /** `timeline`, `asset`, `camera.NAME`, `actor.NAME` or `model.NAME`. */
  readonly part: string;
  /** Its file name, by which a document or a model refers to it. */
  readonly name?: string;
  readonly bytes: Uint8Array;
}

export interface AssetInfo {
  readonly id: string;
  readonly type: AssetType;
  readonly model?: ModelInfo;
}

export interface AssetTools {
  /** The SHA-256 of a file, in hex. */
  hash(bytes: Uint8Array): string;
  /** An asset that is already kept somewhere. It has been checked. */
  findStored?(id: string): AssetInfo | undefined;
  /** The id of the asset that a name in the library means, at its latest version by default. It throws if there is none. */
  findInLibrary?(name: string, version: number | undefined): Promise<string>;
  /** Lets a document name, by id, assets that cannot be seen from here. */
  readonly trustsIds?: boolean;
  /** Further checks of a new asset, such as decoding it. A `PlayblastError` refuses the upload. */
  verify?(asset: AssetInfo, bytes: Uint8Array, glb: Glb | undefined): Promise<void>;
}

const PART = /^(?:timeline|asset|(camera|actor|model)\.(.{1,200}))$/s;

/** What a part is for, and the id of its object if it names one. Undefined if it is no part of an upload. */
export function readPartName(part: string): { purpose: string; id?: string } | undefined {
  const match = PART.exec(part);
  return match && match[2] !== '__proto__' ? { purpose: match[1] ?? part, id: match[2] } : undefined;
}

/** Runs `read`, and names the file in any error of its content. */
export async function inFile<T>(label: string | undefined, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (label && error instanceof PlayblastError && error.code !== 'invalid-option')
      error.message = `in ${quote(label)}: ${error.message}`;
    throw error;
  }
}

export const labelOf = ({ part, name }: UploadFile): string => (part.includes('.') ? part : (name ?? part));

export function stemOf(path: string | undefined): string | undefined {
  return (
    stepsOf(path ?? '')
      .at(-1)
      ?.replace(/\.\w+$/, '') || undefined
  );
}

/** A file as it is stored, and what was dropped or assumed on the way. */
interface AssetContent {
  readonly type: AssetType;
  readonly bytes: Uint8Array;
  readonly warnings: readonly Warning[];
}

const MAX_POINTER_WARNINGS = 10;

/** Names the file in a warning of its content, if the file has a name. */
function aboutFile(file: UploadFile, { code, message }: Warning): Warning {
  const label = file.part.includes('.') ? file.part : stepsOf(file.name ?? '').at(-1);
  return { code, message: label ? `${label}: ${message}` : message };
}

/** Turns files into checked assets, each once, and remembers which have been wanted. */
export class Upload {
  /** The new ones, by id. */
  readonly assets = new Map<string, Uint8Array>();
  private readonly infos = new Map<string, AssetInfo>();
  private readonly made = new Map<UploadFile, AssetInfo>();
  private readonly used = new Set<UploadFile>();
  private readonly fileWarnings = new Map<UploadFile, readonly Warning[]>();
  private readonly embedded = new Map<string, UploadFile>();

  constructor(
    readonly files: readonly UploadFile[],
    readonly tools: AssetTools,
    private readonly limits: Limits,
  ) {}

  /** The `asset` parts that nothing has asked for. */
  get unused(): UploadFile[] {
    return this.files.filter((file) => file.part === 'asset' && !this.used.has(file));
  }

  /** What was dropped or assumed in making the assets so far. Read it once the import is complete. */
  get warnings(): Warning[] {
    const pointers = this.unused.filter((file) => !this.made.has(file) && isLfsPointer(file.bytes));
    const pointerWarnings = pointers
      .slice(0, MAX_POINTER_WARNINGS)
      .map((file) => aboutFile(file, { code: 'lfs-pointer', message: `This is ${LFS_POINTER_ADVICE}.` }));
    const assetWarnings = [...this.fileWarnings].flatMap(([file, own]) => own.map((one) => aboutFile(file, one)));
    return [...assetWarnings, ...pointerWarnings];
  }

  /** What was dropped or assumed in making an asset of one file. */
  warningsOf(file: UploadFile): readonly Warning[] {
    return this.fileWarnings.get(file) ?? [];
  }

  /** Adds a file that came inside the timeline. It is used only if the document names it. */
  embed(name: string, bytes: Uint8Array): void {
    this.embedded.set(name, { part: 'asset', name, bytes });
  }

  /**
   * Finds the file of this upload that a path means, by the rules of `bestMatches`.
   *
   * @param from The name of the file that gives the path.
   * @param siblings The other paths that it gives, so that `a/skin.png` and `b/skin.png` never share one `skin.png`.
   */
  find(path: string, from = '', siblings: readonly string[] = []): UploadFile | undefined {
    if (this.embedded.has(path)) return this.embedded.get(path);
    const candidates = this.files.filter(({ part }) => part === 'asset' || part.startsWith('model.'));
    const [best, ...ties] = bestMatches(candidates, path, from, siblings);
    if (ties.some(({ bytes }) => this.tools.hash(bytes) !== this.tools.hash(best.bytes))) {
      throw new PlayblastError(
        'missing-file',
        `${quote(path)} could be any of ${ties.length + 1} files. Send each under its folder's name too`,
      );
    }
    for (const file of best ? [best, ...ties] : []) this.used.add(file);
    return best;
  }

  /** An asset by id: one of this upload's, or a stored one. */
  known(id: string): AssetInfo | undefined {
    const info = this.infos.get(id) ?? (isAssetId(id) ? this.tools.findStored?.(id) : undefined);
    if (info) this.infos.set(id, info);
    return info;
  }

  async assetOf(file: UploadFile): Promise<AssetInfo> {
    const info = this.made.get(file) ?? (await inFile(labelOf(file), () => this.make(file)));
    this.made.set(file, info);
    return info;
  }

  /** The name of the file from which this upload made an asset. */
  fileNameOf(id: string): string | undefined {
    return [...this.made].find(([{ name }, info]) => info.id === id && name)?.[0].name;
  }

  /** Notes that an asset is wanted, under whatever name its file came. */
  want(id: string): void {
    for (const [file, info] of this.made) if (info.id === id) this.used.add(file);
  }

  /** Finds the files that a model names. `listPaths` gives all their paths, and is called once at most. */
  private finderFor(model: UploadFile): (path: string, listPaths: () => readonly string[]) => Uint8Array | undefined {
    let groups: Map<string, string[]> | undefined;
    return (path, listPaths): Uint8Array | undefined => {
      groups ??= groupByBaseName(listPaths());
      return this.find(path, model.name, groups.get(baseNameOf(path)))?.bytes;
    };
  }

  private packGltf(file: UploadFile): AssetContent {
    const find = this.finderFor(file);
    const warnings: Warning[] = [];
    const listPaths = (): string[] => filesNamedBy(file.bytes);
    const bytes = packModel(
      file.bytes,
      (path) => find(path, listPaths),
      (warning) => warnings.push(warning),
    );
    return { type: 'glb', bytes, warnings };
  }

  private async convertFbx(file: UploadFile): Promise<AssetContent> {
    const { convertFbx } = await import('../format/fbx/convert.js');
    const find = this.finderFor(file);
    const { bytes, warnings, texturePaths } = convertFbx(file.bytes, (path, all) => find(path, () => all), this.limits);
    // An image that is never drawn, such as a normal map, still belongs to the model.
    const named = groupByBaseName(texturePaths);
    for (const other of this.unused) if (named.has(baseNameOf(other.name ?? ''))) this.used.add(other);
    return { type: 'glb', bytes, warnings };
  }

  private async contentOf(file: UploadFile): Promise<AssetContent> {
    const { bytes } = file;
    if (bytes.length === 0) throw new PlayblastError('empty-file', 'the file is empty');
    if (isLfsPointer(bytes)) throw lfsPointerError();
    const type = sniffAsset(bytes);
    if (!type)
      throw new PlayblastError(
        'unknown-format',
        'this is not a glTF model, an FBX model, or a WAV, MP3, Ogg or AAC sound',
      );
    if (type === 'fbx') return this.convertFbx(file);
    return type === 'glb' || type === 'gltf' ? this.packGltf(file) : { type, bytes, warnings: [] };
  }

  private async make(file: UploadFile): Promise<AssetInfo> {
    const { type, bytes, warnings } = await this.contentOf(file);
    const id = this.tools.hash(bytes);
    let info = this.known(id);
    if (!info) {
      const glb = type === 'glb' ? readGlb(bytes) : undefined;
      if (glb) await checkModel(glb, this.limits);
      info = { id, type, model: glb && inspectModel(glb.gltf, glb.binary) };
      await this.tools.verify?.(info, bytes, glb);
    }
    this.fileWarnings.set(file, warnings);
    this.assets.set(id, bytes);
    this.infos.set(id, info);
    return info;
  }
}
