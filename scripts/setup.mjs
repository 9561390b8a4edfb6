// Brings a checkout to where it can render: packages, build, then Chromium, Mesa and ffmpeg. It runs before any
// package is installed, so it uses Node alone. Each step is skipped when its inputs are as they were last time.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(command, args, options = {}) {
  const { status } = spawnSync(command, args, { stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}

function filesIn(path) {
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];
}

function step(message, stamp, inputs, action) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesIn).sort()) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  console.error(message);
  action();
  writeFileSync(stamp, digest);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Playblast needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

step('Installing packages…', 'node_modules/.playblast-setup', ['package-lock.json'], () =>
  run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], { shell: process.platform === 'win32' }),
);
const sources = ['core', 'components', 'server', 'scripts/build.mjs', 'tsconfig.base.json', 'package-lock.json'];
step('Building…', 'dist/.playblast-setup', sources, () => run(process.execPath, ['scripts/build.mjs']));
run(process.execPath, ['dist/server/cli/main.js', 'setup']);
