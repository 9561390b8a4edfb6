import { execFileSync, spawnSync } from 'node:child_process';
import { repositoryPath } from './fixtures.js';
import { newFile } from './folders.js';

const COMPILERS = { c: ['cc', '-std=c99'], 'c++': ['c++', '-std=c++11'] };

export const HAS_COMPILERS = Object.values(COMPILERS).every(
  ([program]) => spawnSync(program, ['--version']).status === 0,
);
export const NO_COMPILER = 'this machine has no cc and c++ on its PATH';

/** Compiles one file of the repository with every warning as an error, and returns the program's path. */
export function compileProgram(source, language = 'c', flags = []) {
  const [compiler, standard] = COMPILERS[language];
  const program = `${newFile(new Uint8Array())}.out`;
  const warnings = ['-Wall', '-Wextra', '-Wpedantic', '-Wconversion', '-Wshadow', '-Werror'];
  execFileSync(compiler, ['-x', language, standard, ...warnings, ...flags, repositoryPath(source), '-o', program]);
  return program;
}

/** Runs a program on a cutscene's bytes, and parses each line that it prints as JSON. */
export function runOn(program, bytes, args) {
  const output = execFileSync(program, [newFile(bytes), ...args.map(String)], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return output
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
