/** The movie of one shot is rendered from a document whose cut is that shot alone, with its handles. */
import { markChecked } from '../document/parse.js';
import type { TimelineDocument } from '../document/types.js';
import { cutFields, cutListOf, findShot, lengthOf } from '../edit/cut-list.js';
import { PlayblastError } from '../error.js';
import type { ShotMovie } from '../picture/options.js';
import { clipsOf } from './clips.js';
import { sourceOrigin } from './source-time.js';

export const MAX_HANDLES = 1000;

function indexOfShot(document: TimelineDocument, name: string): number {
  const list = cutListOf(document);
  const isIndex = /^\d+$/.test(name) && !list.some((shot) => (shot.name ?? shot.camera) === name);
  try {
    return findShot(list, isIndex ? Number(name) : name);
  } catch (error) {
    if (error instanceof PlayblastError) throw new PlayblastError('invalid-option', error.reason, { path: 'shot' });
    throw error;
  }
}

/** `name` is that of a shot or of its clip, or the shot's index. @throws PlayblastError if there is no such shot. */
export function findShotMovie(document: TimelineDocument, name: string, handles = 0): ShotMovie {
  const clips = clipsOf(document);
  const clipIndex = clips.findIndex(({ clip }) => clip === name);
  const index = clipIndex < 0 ? indexOfShot(document, name) : clipIndex;
  const { clip, shot } = clips[index];
  const sourceStart = sourceOrigin(document) + shot.in - handles;
  return { clip, index, handles, frameCount: lengthOf(shot) + 2 * handles, sourceStart };
}

/** Its frames are numbered as those of the action are. */
export function shotDocument(document: TimelineDocument, { index, handles }: ShotMovie): TimelineDocument {
  const shot = cutListOf(document)[index];
  const shown = { ...shot, in: shot.in - handles, out: shot.out + handles };
  const startFrame = (document.startFrame ?? 0) + shown.in;
  return markChecked({ ...document, ...cutFields(document, [shown]), markers: undefined, startFrame });
}
