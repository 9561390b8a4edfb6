// Records which sources dist/ was built from, so that set-up builds only when they have changed. It uses Node alone,
// and its paths are from the top of the checkout.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMP = 'dist/.sources';
const SOURCES = [
  'core',
  'components',
  'server',
  'scripts',
  'examples',
  'runtime',
  'tsconfig.base.json',
  'package-lock.json',
];

function filesIn(path) {
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];
}

export function hashSources() {
  const hash = createHash('sha256');
  for (const file of SOURCES.filter(existsSync).flatMap(filesIn).sort()) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

export function writeStamp(sourcesHash) {
  writeFileSync(STAMP, sourcesHash);
}

export function isBuilt() {
  return existsSync(STAMP) && readFileSync(STAMP, 'utf8') === hashSources();
}
