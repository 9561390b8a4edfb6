/** Reading and writing files. It brings in glTF, so it is loaded only when a file is. */
import type { ExportOptions, ImportOptions } from '../../../core/document/format-options.js';
import { DEFAULT_LIMITS, type Limits } from '../../../core/document/limits.js';
import type { TimelineDocument } from '../../../core/document/types.js';
import type { Warning } from '../../../core/error.js';
import { finishImport } from '../../../core/format/decode.js';
import { assetId } from '../../../core/format/gltf/asset-id.js';
import type { Encoded } from '../../../core/format/result.js';
import { assetsToWrite, type WritableFormat, writeFormat } from '../../../core/format/table.js';
import type { ImportedFiles } from '../../../core/import/import-files.js';
import { checkModelUse } from '../../../core/import/model-use.js';
import { readScene } from '../../../core/import/read-scene.js';
import { Upload, type UploadFile } from '../../../core/import/upload.js';
import { soundCues } from '../../../core/sound/cues.js';
import type { AssetStore } from '../../client/asset-store.js';
import { warningText } from './import-words.js';

export type FileFormat = WritableFormat;

/** The same warnings, with each option named by the label of its field. */
function inEditorWords(warnings: readonly Warning[]): Warning[] {
  return warnings.map((warning) => ({ code: warning.code, message: warningText(warning) }));
}

/** Reads the first file as a timeline. Any others are assets that it names. */
export async function readFiles(
  files: readonly UploadFile[],
  options: ImportOptions,
  limits: Limits = DEFAULT_LIMITS,
): Promise<ImportedFiles> {
  // An asset that is named by id may be on the server, which checks it when the timeline is saved.
  const upload = new Upload(files, { hash: assetId, trustsIds: true }, limits);
  const { document, format, used, warnings } = await readScene(files[0], upload, options, limits);
  checkModelUse(document, (id) => upload.known(id));
  soundCues(document, limits.maxSounds);
  const imported = { data: document, used, warnings: [...warnings, ...upload.warnings], assets: upload.assets };
  const decoded = finishImport(imported, options, limits);
  return { ...decoded, format, warnings: inEditorWords(decoded.warnings) };
}

export async function writeFile(
  document: TimelineDocument,
  format: FileFormat,
  assets: AssetStore,
  options: ExportOptions,
  limits: Limits = DEFAULT_LIMITS,
): Promise<Encoded> {
  const ids = assetsToWrite(document, format);
  const needed = ids.length > 0 ? await assets.all(ids) : undefined;
  const { bytes, warnings } = await writeFormat(document, format, { ...options, assets: needed }, limits);
  return { bytes, warnings: inEditorWords(warnings) };
}
