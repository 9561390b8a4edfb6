/** Node loads the built modules faster than Vite loads their sources, so the tests use the build while it is current. */
import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isBuilt } from '../../scripts/build-stamp.mjs';

const ROOT = join(import.meta.dirname, '../..');

/** Vitest leaves the modules at these paths to Node. */
export const BUILT_PATHS = /\/dist\/(core|server)\//;

const isCoreOrServer = (path) => ['core', 'server'].includes(relative(ROOT, path).split(sep)[0]);

/** A Vite plugin. A test that mocks a module keeps the sources, since a mock reaches only what Vite loads. */
export function builtModules() {
  const isCurrent = isBuilt();
  return {
    name: 'built modules',
    enforce: 'pre',
    resolveId(id, importer) {
      if (!isCurrent || !importer || !id.startsWith('.') || isCoreOrServer(importer)) return undefined;
      const path = join(importer, '..', id);
      if (!isCoreOrServer(path) || readFileSync(importer, 'utf8').includes('vi.mock(')) return undefined;
      return join(ROOT, 'dist', relative(ROOT, path));
    },
  };
}
