import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The package is found by its own name, since this module may run from the sources, from `dist/` or from a bundle. */
const ROOT = dirname(createRequire(import.meta.url).resolve('playblast/package.json'));

/** The path of a file that ships in the package. */
export function packageFile(path: string): string {
  return join(ROOT, path);
}

export const VERSION: string = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version;

/** What a page needs for Draco and KTX2, as they lie in `dist/bundles/static`. */
export const DECODER_FILES: readonly string[] = [
  'draco_wasm_wrapper.js',
  'draco_decoder.wasm',
  'basis_transcoder.js',
  'basis_transcoder.wasm',
];
