/** `playblast/core/gltf`: glTF, and uploads of several files. It is apart so that a player need not load it. */
import type { ImportOptions } from './document/format-options.js';
import { type ImportContext, type ImportedFiles, importFiles as importWithTools } from './import/import-files.js';
import type { UploadFile } from './import/upload.js';

export { exportGlb } from './format/gltf/export/export-glb.js';
export { readJoints } from './format/gltf/joints.js';
export type { ImportedFiles, UploadFile };

export type ImportSettings = Pick<ImportContext, 'limits' | 'base' | 'force' | 'joints'>;
/** Another name for `ImportSettings`. */
export type ImportTerms = ImportSettings;

/** Reads an upload of any format, with its assets. With `settings.base`, it merges into that timeline. */
export const importFiles: (
  files: readonly UploadFile[],
  options?: ImportOptions,
  settings?: ImportSettings,
) => Promise<ImportedFiles> = importWithTools;
