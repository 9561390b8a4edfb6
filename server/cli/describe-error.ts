import { PlayblastError } from '../../core/error.js';
import { asServiceError, isDatabaseDamaged, isDiskFull, ServiceError } from '../service-error.js';
import { flagName } from './terminal.js';

/** A fault of the input or the machine is one line. Only a fault of the program gets a stack. */
export function describeError(error: unknown): string {
  if (error instanceof PlayblastError && error.code === 'invalid-option' && error.path) {
    return flagName(error.path) + error.message.slice(error.path.length);
  }
  if (!(error instanceof Error)) return String(error);
  const isExpected = error instanceof PlayblastError || error instanceof ServiceError || 'syscall' in error;
  if (isExpected) return error.message;
  if (isDiskFull(error)) return 'The disk is too full for the database to be written. Free some space, and try again.';
  return isDatabaseDamaged(error) ? asServiceError(error).message : `${error.stack}`;
}
