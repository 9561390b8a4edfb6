/** `npm run bench` runs every suite; `npm run bench -- render` runs one. A missed target fails the run. */

import { availableParallelism, cpus } from 'node:os';
import { benchCompiler } from './compiler.js';
import { benchContention } from './contention.js';
import { benchEditor } from './editor.js';
import { benchFarm } from './farm.js';
import { benchFocus } from './focus.js';
import { benchLevel, benchTown } from './levels.js';
import { benchList } from './list.js';
import { benchOpenPages } from './open-pages.js';
import { benchRender } from './render.js';
import { missed } from './report.js';
import { benchRuntime } from './runtime.js';
import { benchService, benchStills } from './service.js';

const SUITES = {
  compiler: benchCompiler,
  runtime: benchRuntime,
  render: () => benchRender('courtyard'),
  actors: () => benchRender('actors'),
  focus: benchFocus,
  town: benchTown,
  level: () => benchLevel('level'),
  tokyo: () => benchLevel('tokyo'),
  service: benchService,
  farm: benchFarm,
  stills: benchStills,
  contention: benchContention,
  pages: benchOpenPages,
  list: benchList,
  editor: benchEditor,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) throw new Error(`There is no suite "${unknown}". The suites are: ${Object.keys(SUITES).join(', ')}.`);

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of names) await SUITES[name]();
console.log(missed.length > 0 ? `\nMissed: ${missed.join('; ')}` : '\nEvery target was met.');
process.exitCode = missed.length > 0 ? 1 : 0;
