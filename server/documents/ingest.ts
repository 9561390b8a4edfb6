/** Turns the files of an upload into a `.timeline` and assets on disk. It runs in a document thread. */

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assetsOf, assetUsesOf } from '../../core/assets/references.js';
import { sniffAsset } from '../../core/assets/sniff.js';
import type { ImportOptions } from '../../core/document/format-options.js';
import { cameraIds } from '../../core/document/traverse.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { applyCommand } from '../../core/edit/apply.js';
import { PlayblastError, type Warning } from '../../core/error.js';
import type { JointSource } from '../../core/evaluate/joints.js';
import { encode } from '../../core/format/encode.js';
import { readGlb } from '../../core/format/gltf/glb.js';
import { modelJoints } from '../../core/format/gltf/joints.js';
import { type ImportContext, type ImportedFiles, importFiles } from '../../core/import/import-files.js';
import type { MergeContext } from '../../core/import/lineage/export-records.js';
import { changedNodeWarnings } from '../../core/import/rebind/node-names.js';
import { type AssetInfo, type AssetTools, Upload, type UploadFile } from '../../core/import/upload.js';
import { sha256 } from '../sha256.js';
import type { AssetFiles } from '../store/asset-files.js';
import { type ImportEnvironment, importTools } from './import-tools.js';
import { libraryFinder } from './library-catalog.js';
import { storedModels } from './model-sizes.js';
import type { Files, LibraryUse, Outline } from './outline.js';

/** A part of an upload, on disk. */
export interface PartFile extends Omit<UploadFile, 'bytes'> {
  readonly path: string;
}

/** An upload to import. Its `scratchFolder` belongs to this upload alone, and every file is written there. */
export interface IngestRequest extends ImportEnvironment, MergeContext {
  readonly parts: readonly PartFile[];
  readonly stored: readonly string[];
  /** If given, every other stored asset is treated as if it were not stored. */
  readonly usableAssets?: readonly string[];
  /** The versions in the library, as `libraryFinder` reads them. Without it, the upload may not name the library. */
  readonly catalog?: string;
  readonly options: ImportOptions;
  /** If given, it replaces the name that the document has. */
  readonly name: string | undefined;
}

export interface Ingested extends Outline, Files {
  readonly name: string | undefined;
  readonly uploadHash: string;
  readonly uploadFormat: ImportedFiles['format'];
  readonly assumed: ImportOptions;
  readonly libraryUses: readonly LibraryUse[];
}

export interface IngestResult {
  readonly ingested: Ingested;
  readonly document: TimelineDocument;
  /** Of its `.timeline`, in bytes. */
  readonly size: number;
}

const readParts = (parts: readonly PartFile[]): UploadFile[] =>
  parts.map(({ path, ...part }) => ({ ...part, bytes: readFileSync(path) }));

function writeFlushed(folder: string, name: string, bytes: Uint8Array): string {
  writeFileSync(join(folder, name), bytes, { flush: true });
  return join(folder, name);
}

function toolsFor(environment: ImportEnvironment, usableAssets?: readonly string[]): AssetTools {
  const tools = importTools(environment);
  const usable = usableAssets && new Set(usableAssets);
  return {
    ...tools,
    // A hidden asset gets the same refusal as a missing one, so that the answer does not tell whether it is stored.
    findStored: (id) => (!usable || usable.has(id) ? tools.findStored?.(id) : undefined),
    async verify(asset, bytes, glb): Promise<void> {
      await tools.verify?.(asset, bytes, glb);
      if (!glb) return;
      const { checkDrawnTextures } = await import('./model-textures.js');
      await checkDrawnTextures(glb, environment.limits);
    },
  };
}

async function assetWarnings(assets: Iterable<Uint8Array>): Promise<Warning[]> {
  const warnings: Warning[] = [];
  for (const bytes of assets) {
    if (sniffAsset(bytes) !== 'glb') continue;
    // The image decoder is slow to load, so it waits for the first model.
    const { textureWarnings } = await import('./model-textures.js');
    warnings.push(...(await textureWarnings(readGlb(bytes))));
  }
  return warnings;
}

function libraryUsesOf(document: TimelineDocument): LibraryUse[] {
  return assetUsesOf(document).flatMap(({ asset, library }) => (library ? [{ name: library, assetId: asset }] : []));
}

/** A model is read only if a merge has to bake motion that depends on its joints. */
function storedJoints(document: TimelineDocument, { assetFolder = '' }: ImportEnvironment): JointSource {
  const paths = assetsOf(document, 'model').map((id) => [id, join(assetFolder, id)]);
  return modelJoints(storedModels(Object.fromEntries(paths)));
}

/** `base` is the version to merge into. `openEarlier` opens the one that the upload is saved over. */
export async function ingest(
  request: IngestRequest,
  base: TimelineDocument | undefined,
  openEarlier?: () => TimelineDocument,
): Promise<IngestResult> {
  let earlier: TimelineDocument | undefined;
  const openOnce = openEarlier && ((): TimelineDocument => (earlier ??= openEarlier()));
  const result = await ingestFiles(readParts(request.parts), request, {
    base,
    joints: base && storedJoints(base, request),
    openEarlier: openOnce,
  });
  if (!earlier) return result;
  const warnings = [...result.ingested.warnings, ...changedNodeWarnings(earlier, result.document)];
  return { ...result, ingested: { ...result.ingested, warnings } };
}

/** `given` adds to the context of the import, or replaces parts of it. */
export async function ingestFiles(
  files: readonly UploadFile[],
  request: Omit<IngestRequest, 'parts'>,
  given: ImportContext,
): Promise<IngestResult> {
  const { options, name, limits, scratchFolder, stored, exportRecords, dumpKeys, force, catalog } = request;
  const tools = toolsFor(request, request.usableAssets);
  const findInLibrary = catalog === undefined ? undefined : libraryFinder(catalog);
  const context = { ...tools, findInLibrary, limits, stored, exportRecords, dumpKeys, force, ...given };
  const read = await importFiles(files, options, context);
  const document =
    name === undefined
      ? read.document
      : applyCommand(read.document, { type: 'setDocument', set: { name } }, limits).document;
  const { bytes } = encode(document);
  const timeline = files.find(({ part }) => part === 'timeline');
  let original: Uint8Array = bytes;
  if (timeline && read.format !== 'glb') {
    const assets = read.format === 'timeline' ? [...read.assets.values()] : [];
    const embeddedBytes = assets.reduce((sum, asset) => sum + asset.length, 0);
    if (timeline.bytes.length - embeddedBytes > limits.maxTimelineBytes) {
      const message = `without its assets, the timeline is over the limit of ${limits.maxTimelineBytes} bytes`;
      throw new PlayblastError('limit-exceeded', message);
    }
    // The file is kept as it was uploaded, unless that would store its assets twice.
    if (embeddedBytes === 0) original = timeline.bytes;
  }
  const { fps, frameCount } = document;
  const ingested: Ingested = {
    name: document.name,
    fps,
    frameCount,
    startFrame: document.startFrame ?? 0,
    aspect: document.aspect ?? null,
    cameras: cameraIds(document),
    assets: assetsOf(document),
    libraryUses: libraryUsesOf(document),
    warnings: [...read.warnings, ...(await assetWarnings(read.assets.values()))],
    assumed: read.assumed,
    uploadFormat: read.format,
    documentHash: sha256(bytes),
    documentPath: writeFlushed(scratchFolder, 'document', bytes),
    uploadHash: sha256(original),
    uploadPath: writeFlushed(scratchFolder, 'original', original),
    newAssets: Object.fromEntries([...read.assets].map(([id, asset]) => [id, writeFlushed(scratchFolder, id, asset)])),
  };
  return { ingested, document, size: bytes.length };
}

/** Imports one model with the files that it refers to, or one sound. */
export async function ingestAsset(
  environment: ImportEnvironment,
  parts: readonly PartFile[],
): Promise<{ info: AssetInfo; size: number; warnings: Warning[]; newAssets: AssetFiles }> {
  const files = readParts(parts);
  const [main = files[0], ...others] = files.filter(({ bytes }) => sniffAsset(bytes));
  if (others.length > 0)
    throw new PlayblastError('invalid-option', `expected one model or sound, found ${others.length + 1}`, {
      path: 'asset',
    });
  const upload = new Upload(files, toolsFor(environment), environment.limits);
  const info = await upload.assetOf(main);
  const bytes = upload.assets.get(info.id) as Uint8Array;
  return {
    info,
    size: bytes.length,
    warnings: [...upload.warnings, ...(await assetWarnings([bytes]))],
    newAssets: { [info.id]: writeFlushed(environment.scratchFolder, info.id, bytes) },
  };
}
