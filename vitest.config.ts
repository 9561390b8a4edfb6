import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, sep } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BUILT_PATHS, builtModules } from './test/support/built-modules.js';
import { PATIENCE_MS } from './test/support/patience.js';

/**
 * Loading the server takes seconds, so most files run one after another in a process that has it loaded. A file gets a
 * process of its own if it may replace globals or modules, or runs a page's code in Node, where nothing ends its timers.
 */
function needsOwnProcess(file: string): boolean {
  const source = readFileSync(join(import.meta.dirname, file), 'utf8');
  const runsPageCode = file.startsWith('test/components/') && !source.includes('sharedSite');
  return runsPageCode || /\bvi\b|msw\/node/.test(source);
}

const isolatedFiles = readdirSync(join(import.meta.dirname, 'test'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.test.ts'))
  .map((name) => `test/${name.replaceAll(sep, '/')}`)
  .filter(needsOwnProcess);

const plugins = [builtModules()];

const forEveryFile = {
  server: { deps: { external: [BUILT_PATHS] } },
  setupFiles: ['test/support/seed.ts'],
  expect: { poll: { timeout: PATIENCE_MS } },
  testTimeout: 3 * PATIENCE_MS,
  hookTimeout: 3 * PATIENCE_MS,
};

export default defineConfig({
  test: {
    globalSetup: ['test/support/folders.ts', 'test/support/environment.ts'],
    // Many tests wait on deadlines and child processes, so even two cores have room for three files at once.
    maxWorkers: Math.max(3, availableParallelism() >> 1),
    projects: [
      {
        plugins,
        test: {
          ...forEveryFile,
          name: 'common',
          include: ['test/**/*.test.ts'],
          exclude: isolatedFiles,
          isolate: false,
        },
      },
      { plugins, test: { ...forEveryFile, name: 'isolated', include: isolatedFiles } },
    ],
  },
});
