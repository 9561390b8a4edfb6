import { readFileSync } from 'node:fs';
import { readJoints } from '../../dist/core/gltf.js';
import { decode, encode } from '../../dist/core/index.js';
import { compileProgram, HAS_COMPILERS, NO_COMPILER, runOn } from '../support/c-compiler.js';
import { repositoryPath } from '../support/fixtures.js';
import { crowd, playing } from './compiler.js';
import { heading, median, millisecondsOf, note, target } from './report.js';

const FRAMES = 2000;
/** A key of a translation, a rotation and a scale, as 32-bit numbers, with no frame number. */
const BYTES_PER_KEY = 40;

async function benchSampling() {
  heading('The C player, on 1,000 animated objects');
  if (!HAS_COMPILERS) return note('not measured', NO_COMPILER);
  const document = crowd(1000, 20);
  const { bytes } = encode(document, 'cutscene');
  const program = compileProgram('test/runtime/programs/time_sampling.c', 'c', ['-O2']);
  const play = playing(document);
  const [inC, inTypeScript] = [[], []];
  for (let round = 0; round < 9; round++) {
    inC.push(runOn(program, bytes, [FRAMES])[0].milliseconds);
    inTypeScript.push(await millisecondsOf(() => play(FRAMES)));
  }
  const [own, baseline] = [inC, inTypeScript].map((times) => (1000 * median(times)) / FRAMES);
  target(
    "speed over the TypeScript player's",
    baseline / own,
    1,
    '×',
    `${own.toFixed(0)} against ${baseline.toFixed(0)} µs a frame`,
  );
}

async function benchSize(name) {
  const { document, assets } = decode(readFileSync(repositoryPath(`examples/${name}.timeline`)));
  const { bytes } = encode(document, 'cutscene', { joints: await readJoints(assets) });
  const everyFrame = document.frameCount * document.objects.length * BYTES_PER_KEY;
  target(
    `${name}, over a key a frame`,
    bytes.length / everyFrame,
    { atMost: 0.333 },
    '×',
    `${bytes.length} against ${everyFrame} bytes`,
  );
}

export async function benchRuntime() {
  await benchSampling();
  heading('The size of a baked cutscene');
  for (const name of ['gate-reveal', 'hand-over']) await benchSize(name);
}
