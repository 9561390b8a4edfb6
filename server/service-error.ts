import { PlayblastError } from '../core/error.js';

/** The stable names of what the service refuses or fails at, beyond the core's own, with the status of each. */
export const SERVICE_STATUSES = {
  'invalid-parameter': 400,
  'invalid-upload': 400,
  'invalid-setting': 500,
  'async-required': 400,
  'render-too-long': 400,
  'sign-in-failed': 400,
  unauthorized: 401,
  'sign-in-required': 401,
  'passphrase-required': 401,
  'link-expired': 401,
  'link-revoked': 401,
  forbidden: 403,
  'no-role': 403,
  'not-found': 404,
  'method-not-allowed': 405,
  conflict: 409,
  'not-ready': 409,
  'render-cancelled': 409,
  'video-expired': 410,
  'revision-expired': 410,
  'precondition-failed': 412,
  'too-large': 413,
  'range-not-satisfiable': 416,
  'idempotency-mismatch': 422,
  'queue-full': 429,
  'rate-limited': 429,
  'render-failed': 500,
  'damaged-file': 500,
  internal: 500,
  'not-implemented': 501,
  'no-renderer': 503,
  'provider-unavailable': 503,
  'shutting-down': 503,
  'disk-full': 507,
} as const;

export type ServiceCode = keyof typeof SERVICE_STATUSES;

/** A failure whose message is meant for the user. */
export class ServiceError extends Error {
  override readonly name = 'ServiceError';

  constructor(
    readonly code: ServiceCode,
    message: string,
    /** HTTP headers that belong with it, such as `Retry-After`. */
    readonly headers: Readonly<Record<string, string>> = {},
  ) {
    super(message);
  }
}

/** The refusal of a parameter's value. `path` names the parameter. */
export function invalidParameter(path: string, message: string): PlayblastError {
  return new PlayblastError('invalid-option', message, { path });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code);
}

export function isDatabaseDamaged(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
}

/** Whether the file system or SQLite has run out of room. SQLite reports a quota as a failed write. */
export function isDiskFull(error: unknown): boolean {
  const sqliteCodes = ['SQLITE_FULL', 'SQLITE_IOERR_WRITE', 'SQLITE_IOERR_SHMSIZE', 'SQLITE_IOERR_SHMOPEN'];
  return ['ENOSPC', 'EDQUOT', 'EFBIG', ...sqliteCodes].includes(codeOf(error));
}

export function diskFull(): ServiceError {
  return new ServiceError(
    'disk-full',
    "The server's disk is full or cannot be written, so this was not saved. What was saved before is safe. " +
      'Free some space, or run `playblast prune`.',
  );
}

/** Any failure as one that is safe to show. What went wrong inside the program is left to the log. */
export function asServiceError(error: unknown): ServiceError {
  if (error instanceof ServiceError) return error;
  // An error from a worker thread keeps its fields, but not its class.
  if (codeOf(error) === 'damaged-file') return new ServiceError('damaged-file', messageOf(error));
  if (isDatabaseDamaged(error)) {
    return new ServiceError('damaged-file', "The server's file playblast.db is damaged. Restore it from a backup.");
  }
  return isDiskFull(error)
    ? diskFull()
    : new ServiceError('internal', 'Something went wrong inside the server. Its log has the details.');
}
