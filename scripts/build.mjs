// Compiles the three runtimes into dist/, and bundles the element, the pages and the render page.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { assemble } from './assemble.mjs';
import { hashSources, writeStamp } from './build-stamp.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const { resolve } = createRequire(import.meta.url);

const sourcesHash = hashSources();
rmSync('dist', { recursive: true, force: true });
try {
  execFileSync(process.execPath, [join(dirname(resolve('typescript/package.json')), 'bin/tsc'), '--build'], {
    stdio: ['ignore', 2, 2],
  });
} catch {
  process.exit(1);
}

/** This module says why it is bundled. */
const GLTF_LIBRARY = 'core/format/gltf/export/library';

const common = {
  absWorkingDir: process.cwd(),
  outdir: 'dist/bundles',
  bundle: true,
  format: 'esm',
  minify: true,
  logLevel: 'warning',
  // glTF Transform names these in a class that nothing here uses, and that is left out of every bundle.
  external: ['node:fs', 'node:path'],
};
// zod tests whether it may build code from text, and a page with a strict policy would report that as a violation.
const withoutEval = {
  name: 'zod without eval',
  setup(bundler) {
    bundler.onLoad({ filter: /zod.v4.core.core\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        /export const globalConfig =.*/,
        'export const globalConfig = { jitless: true };',
      ),
    }));
  },
};
const withWat = {
  name: 'WebAssembly text',
  setup(bundler) {
    bundler.onLoad({ filter: /\.wat$/ }, async ({ path }) => ({
      contents: `export const code = Uint8Array.of(${await assemble(path)});`,
    }));
  },
};
const split = {
  ...common,
  plugins: [withoutEval],
  splitting: true,
  chunkNames: 'static/[name]-[hash]',
  target: ['es2022', 'safari16'],
};
await Promise.all([
  build({
    ...common,
    outdir: 'dist',
    minify: false,
    entryPoints: { [GLTF_LIBRARY]: `${GLTF_LIBRARY}.ts` },
  }),
  // A server starts a document thread for each kind of work, and a bundle loads three times as fast as its modules.
  build({
    ...common,
    outdir: 'dist/server/documents',
    minify: false,
    platform: 'node',
    splitting: true,
    chunkNames: 'thread-parts/[name]-[hash]',
    external: ['draco3d', 'sharp'],
    entryPoints: ['server/documents/thread.ts'],
  }),
  // The command line is bundled too, since a build may run it once for each file.
  build({
    ...common,
    outdir: 'dist/server/cli',
    minify: false,
    platform: 'node',
    splitting: true,
    chunkNames: 'main-parts/[name]-[hash]',
    packages: 'external',
    entryPoints: ['server/cli/main.ts'],
  }),
  build({
    ...common,
    plugins: [withWat],
    entryPoints: { 'render-page': 'components/headless/main.ts', reference: 'scripts/reference-page.js' },
  }),
  build({
    ...split,
    entryPoints: {
      'timeline-editor': 'components/element/define.ts',
      'static/link': 'components/pages/link.ts',
      'static/queue': 'components/pages/queue.ts',
      'static/home': 'components/pages/home.ts',
    },
  }),
  build({ ...common, format: 'iife', entryPoints: { 'timeline-editor.classic': 'components/element/classic.ts' } }),
]);

const decoders = [
  'draco/gltf/draco_wasm_wrapper.js',
  'draco/gltf/draco_decoder.wasm',
  'basis/basis_transcoder.js',
  'basis/basis_transcoder.wasm',
];
const copies = [
  ...decoders.map((file) => [join(dirname(resolve('three')), '../examples/jsm/libs', file)]),
  ['components/pages/page.css'],
  ['components/pages/icon.svg'],
  ['examples/gate-reveal.timeline', 'example.timeline'],
  ['examples/gate-reveal/poster.jpg', 'example.jpg'],
];
for (const [from, name = basename(from)] of copies) cpSync(from, join('dist/bundles/static', name));
cpSync('runtime/playblast.h', 'dist/bundles/playblast.h');
chmodSync('dist/server/cli/main.js', 0o755);
writeStamp(sourcesHash);
