/** A timeline of three shots in which every frame shows another picture. */
import { parseDocument } from '../../core/document/parse.js';
import { applyCommand } from '../../core/edit/apply.js';
import { cutListOf } from '../../core/edit/cut-list.js';
import { counter } from './scenes.js';

/** Each shot has 30 frames. */
export function threeShots(fields = {}, names = ['sh010', 'sh020', 'sh030']) {
  const base = counter(30 * names.length);
  const camera = base.objects.find(({ kind }) => kind === 'camera');
  const sections = names.map((name, index) => ({
    ...(name !== null && { name }),
    camera: index % 2 ? 'other' : camera.id,
    start: 30 * index,
    end: 30 * index + 30,
  }));
  const objects = [...base.objects, { ...camera, id: 'other' }];
  return parseDocument({ ...base, objects, tracks: [...base.tracks, { kind: 'cameraCut', sections }], ...fields });
}

export const edited = (document, ...commands) => applyCommand(document, { type: 'batch', commands }).document;
export const windowsOf = (document) => cutListOf(document).map((shot) => [shot.name, shot.in, shot.out]);

export const LENGTHEN = { type: 'trimShot', shot: 1, end: 7 };
export const SWAP = { type: 'moveShot', shot: 2, before: 1 };
