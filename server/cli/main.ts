#!/usr/bin/env node

// Each command loads the renderer or the server only when it runs, so that `convert` and `--help` start at once.

import { Command } from 'commander';
import { PlayblastError } from '../../core/error.js';
import { VERSION } from '../package-files.js';
import { asServiceError, isDatabaseDamaged, isDiskFull, ServiceError } from '../service-error.js';
import { backupCommand } from './backup.js';
import { conformCommand } from './conform.js';
import { convertCommand } from './convert.js';
import { doctorCommand } from './doctor.js';
import { tuneHeap } from './heap.js';
import { pruneCommand } from './prune.js';
import { renderCommand } from './render.js';
import { serveCommand } from './serve.js';
import { setupCommand } from './setup.js';
import { flagName, notify } from './terminal.js';
import { tokenCommand } from './token.js';
import { verifyCommand } from './verify.js';
import { workerCommand } from './worker.js';

const INTERRUPTED = 130;

/** A fault of the input or the machine is one line. Only a fault of the program gets a stack. */
function describe(error: unknown): string {
  if (error instanceof PlayblastError && error.code === 'invalid-option' && error.path) {
    return flagName(error.path) + error.message.slice(error.path.length);
  }
  if (!(error instanceof Error)) return String(error);
  const isExpected = error instanceof PlayblastError || error instanceof ServiceError || 'syscall' in error;
  if (isExpected) return error.message;
  if (isDiskFull(error)) return 'The disk is too full for the database to be written. Free some space, and try again.';
  return isDatabaseDamaged(error) ? asServiceError(error).message : `${error.stack}`;
}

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
  notify(isInterrupt ? 'Stopped.' : `error: ${describe(error)}`);
  process.exitCode = isInterrupt ? INTERRUPTED : 1;
}
