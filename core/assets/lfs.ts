/** A Git LFS pointer is the short text that a checkout holds in place of a large file that has not been fetched. */
import { PlayblastError } from '../error.js';

const MAX_POINTER_BYTES = 1024;
const POINTER = /^(\xef\xbb\xbf)?version https:\/\/(git-lfs|hawser)\.github\.com\/spec\/v1\r?\n/;

/** Completes a sentence such as "The file is …". */
export const LFS_POINTER_ADVICE = 'a Git LFS pointer, and not the file itself. Run "git lfs pull", and try again';

export function isLfsPointer(bytes: Uint8Array): boolean {
  return bytes.length <= MAX_POINTER_BYTES && POINTER.test(String.fromCharCode(...bytes));
}

export function lfsPointerError(): PlayblastError {
  return new PlayblastError('unknown-format', `this is ${LFS_POINTER_ADVICE}`, { offset: 0 });
}
