import type { PictureOptions, ShotMovie } from '../../core/picture/options.js';
import type { Documents } from '../documents/documents.js';
import type { DocumentFile } from '../documents/tasks.js';

/** The movie that a picture's options ask for, or undefined if they ask for the whole timeline. */
export async function findMovie(
  documents: Pick<Documents, 'run'>,
  file: DocumentFile,
  { shot, handles }: PictureOptions,
): Promise<ShotMovie | undefined> {
  return shot === undefined ? undefined : documents.run('shotMovie', [file, shot, handles]);
}
