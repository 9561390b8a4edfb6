/** Gives each shot the name that its clip and its movie have in an editing program. */
import type { TimelineDocument } from '../document/types.js';
import { actionShotsOf, cutListOf, type ListedShot } from '../edit/cut-list.js';

export interface NamedShot {
  /** It is safe as a file's name, and no other shot has it in any case. */
  readonly clip: string;
  readonly shot: ListedShot;
}

const MAX_NAME_LENGTH = 60;

function safeName({ name, camera }: ListedShot): string {
  const words = (name ?? camera ?? '').normalize('NFC').match(/[\p{L}\p{N}-][\p{L}\p{M}\p{N}-]*/gu) ?? ['shot'];
  return [...words.join('_')].slice(0, MAX_NAME_LENGTH).join('');
}

/** Takes the first free name of `stem`, `stem_2`, `stem_3` and so on. */
function claimName(stem: string, taken: Set<string>): string {
  let name = stem;
  for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stem}_${count}`;
  taken.add(name.toLowerCase());
  return name;
}

/** The shots of the uncut action. Repeated names are numbered in its order, so a re-cut changes none of them. */
export function actionClipsOf(document: TimelineDocument): NamedShot[] {
  const taken = new Set<string>();
  return actionShotsOf(document).map(({ name, camera, start, end }) => {
    const shot = { name, camera, ownName: name, own: { start, end }, in: start, out: end };
    return { clip: claimName(safeName(shot), taken), shot };
  });
}

/** The shots in the order in which they play. */
export function clipsOf(document: TimelineDocument): NamedShot[] {
  const originals = actionClipsOf(document);
  const taken = new Set(originals.map(({ clip }) => clip.toLowerCase()));
  const unused = new Map(originals.map((original) => [original.shot.own.start, original]));
  return cutListOf(document).map((shot) => {
    const original = unused.get(shot.own.start);
    if (!original || original.shot.name !== shot.name) return { clip: claimName(safeName(shot), taken), shot };
    unused.delete(shot.own.start);
    return { clip: original.clip, shot };
  });
}

export const movieFileOf = (clip: string): string => `${clip}.mp4`;
