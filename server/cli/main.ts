#!/usr/bin/env node

// Each command loads the renderer or the server only when it runs, so that `convert` and `--help` start at once.

import { Command } from 'commander';
import { VERSION } from '../package-files.js';
import { backupCommand } from './backup.js';
import { conformCommand } from './conform.js';
import { convertCommand } from './convert.js';
import { describeError } from './describe-error.js';
import { diffCommand } from './diff.js';
import { doctorCommand } from './doctor.js';
import { tuneHeap } from './heap.js';
import { lintCommand } from './lint.js';
import { pruneCommand } from './prune.js';
import { renderCommand } from './render.js';
import { serveCommand } from './serve.js';
import { setupCommand } from './setup.js';
import { notify } from './terminal.js';
import { tokenCommand } from './token.js';
import { verifyCommand } from './verify.js';
import { workerCommand } from './worker.js';

const INTERRUPTED = 130;

// A message that cannot be written, as to a file on a full disk, must not stop the command.
process.stderr.on('error', () => undefined);
tuneHeap();
const program = new Command('playblast')
  .description('Turns keyframed game timelines into MP4 previews.')
  .version(VERSION);
program.addCommand(serveCommand());
program.addCommand(workerCommand());
program.addCommand(renderCommand());
program.addCommand(convertCommand());
program.addCommand(conformCommand());
program.addCommand(lintCommand());
program.addCommand(diffCommand());
program.addCommand(tokenCommand());
program.addCommand(pruneCommand());
program.addCommand(backupCommand());
program.addCommand(verifyCommand());
program.addCommand(doctorCommand());
program.addCommand(setupCommand());

try {
  await program.parseAsync();
} catch (error) {
  const isInterrupt = error instanceof Error && error.name === 'AbortError';
  notify(isInterrupt ? 'Stopped.' : `error: ${describeError(error)}`);
  process.exitCode = isInterrupt ? INTERRUPTED : 1;
}
