/** Commands that re-cut a timeline. They change only its cut, its length and its markers, and never the action. */
import type { TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import { frameNumber } from '../math/frame-number.js';
import type { CommandOf, Edit } from './command.js';
import { cutFields, cutListOf, findShot, type ListedShot, lengthOf, startsOf } from './cut-list.js';
import { checkWhole, refusal } from './fields.js';
import { setDocument } from './scene-commands.js';

/** The command that makes a timeline show these shots. */
export function showShots(document: TimelineDocument, list: readonly ListedShot[]): CommandOf<'setDocument'> {
  const fields = Object.entries(cutFields(document, list));
  return {
    type: 'setDocument',
    set: Object.fromEntries(fields.filter(([, value]) => value !== undefined)),
    unset: fields.filter(([, value]) => value === undefined).map(([name]) => name),
  };
}

const recut = (document: TimelineDocument, list: readonly ListedShot[]): Edit =>
  setDocument(document, showShots(document, list));

export function trimShot(document: TimelineDocument, { shot, start = 0, end = 0 }: CommandOf<'trimShot'>): Edit {
  const list = cutListOf(document);
  const index = findShot(list, shot);
  const old = list[index];
  const trimmed = { ...old, in: old.in + checkWhole(start, 'start'), out: old.out + checkWhole(end, 'end') };
  if (lengthOf(trimmed) < 1) {
    throw refusal(
      `this takes ${start - end} frames from ${quote(old.name ?? shot)}, which has ${lengthOf(old)} and must keep one`,
    );
  }
  return recut(document, list.with(index, trimmed));
}

export function moveShot(document: TimelineDocument, { shot, before }: CommandOf<'moveShot'>): Edit {
  const list = cutListOf(document);
  const from = findShot(list, shot);
  const to = before === undefined || before === null ? list.length : findShot(list, before);
  return recut(document, list.toSpliced(from, 1).toSpliced(to > from ? to - 1 : to, 0, list[from]));
}

export function removeShot(document: TimelineDocument, { shot }: CommandOf<'removeShot'>): Edit {
  const list = cutListOf(document);
  const index = findShot(list, shot);
  if (list.length === 1) throw refusal('this is the only shot, and a timeline needs one');
  return recut(document, list.toSpliced(index, 1));
}

/** The first free name of `sh020b`, `sh020c` and so on. */
export function nameAfter(shot: ListedShot, taken: ReadonlySet<string | null>): string {
  const stem = (shot.name ?? shot.camera ?? 'shot').replace(/(?<=\d)[a-z]$/, '');
  const separator = /\d$/.test(stem) ? '' : ' ';
  for (let count = 1; ; count++) {
    const name = `${stem}${separator}${count < 26 ? String.fromCharCode(97 + count) : `-${count + 1}`}`;
    if (!taken.has(name)) return name;
  }
}

export function splitShot(document: TimelineDocument, { frame, name }: CommandOf<'splitShot'>): Edit {
  const list = cutListOf(document);
  const starts = startsOf(list);
  const shown = frameNumber(checkWhole(frame, 'frame'), document);
  if (frame < 0 || frame >= document.frameCount) throw refusal(`frame ${shown} is outside the timeline`);
  const index = starts.findLastIndex((start) => start <= frame);
  if (starts[index] === frame) throw refusal(`a shot already starts on frame ${shown}`);
  const shot = list[index];
  const taken = new Set(list.flatMap((other) => [other.name, other.ownName]));
  if (name !== undefined && taken.has(name)) throw refusal(`another shot has the name ${quote(name)}`);
  const at = shot.in + frame - starts[index];
  return recut(
    document,
    list.toSpliced(index, 1, { ...shot, out: at }, { ...shot, in: at, name: name ?? nameAfter(shot, taken) }),
  );
}
