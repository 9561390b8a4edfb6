/** Inserting time renumbers the action's frames, so a cut that was exported before that counts in other frames. */
import type { TimelineDocument } from '../document/types.js';
import type { ListedShot } from '../edit/cut-list.js';
import { findTimeChanges, frameAfter, type TimeChange } from '../edit/time-changes.js';
import { PlayblastError, quote, type Warning } from '../error.js';
import type { IncomingClip } from './incoming-cut.js';
import { clipMatcher } from './match-clip.js';
import { sourceOrigin } from './source-time.js';

export interface SourceOptions {
  /** The version that the cut was exported from, if that is known. */
  readonly exportedFrom?: TimelineDocument;
  /** Otherwise, the versions that it may have been exported from, the newest first. */
  readonly earlier?: Iterable<TimelineDocument>;
}

/** How the source times of a cut become frames of today's action. */
export interface SourceMapping {
  readonly origin: number;
  readonly changes: readonly TimeChange[];
  readonly warnings: readonly Warning[];
}

/** A clip's shot, and how much later than the shot it starts and ends. */
interface Fit {
  readonly shot: ListedShot;
  readonly start: number;
  readonly end: number;
}

/** The frames of the action that a clip shows. It includes any time that was inserted within it. */
export function windowOfClip(clip: IncomingClip, { origin, changes }: SourceMapping): Pick<ListedShot, 'in' | 'out'> {
  const first = clip.sourceStart - origin;
  return { in: first === 0 ? 0 : frameAfter(first, changes), out: frameAfter(first + clip.length, changes) };
}

function fitsIn(version: TimelineDocument, clips: readonly IncomingClip[]): Fit[] {
  const match = clipMatcher(version);
  return clips.flatMap((clip) => {
    const shot = match(clip)?.shot;
    const first = clip.sourceStart - sourceOrigin(version);
    return shot ? [{ shot, start: first - shot.in, end: first + clip.length - shot.out }] : [];
  });
}

/** How many edges of the clips lie on an edge of their shot, in the cut or in the action. */
function exactEdges(fits: readonly Fit[]): number {
  const edges = fits.flatMap(({ shot, start, end }) => [
    start === 0 || shot.in + start === shot.own.start,
    end === 0 || shot.out + end === shot.own.end,
  ]);
  return edges.filter(Boolean).length;
}

function mappingFrom(version: TimelineDocument, document: TimelineDocument): SourceMapping {
  const changes = findTimeChanges(version, document);
  const origin = sourceOrigin(version);
  const isRenumbered = changes.length > 0 || origin !== sourceOrigin(document);
  const message =
    'The cut was exported before time was inserted, taken out or renumbered. Its clips have followed their pictures. ' +
    'Send the shot movies again before the next edit.';
  return { origin, changes, warnings: isRenumbered ? [{ code: 'earlier-version', message }] : [] };
}

/** @throws PlayblastError if one shot's end and all the later shots, two or more, are off by the same count. */
function checkNotShifted(fits: readonly Fit[]): void {
  const inActionOrder = fits.toSorted((a, b) => a.shot.in - b.shot.in);
  const shift = inActionOrder.at(-1)?.end;
  const index = inActionOrder.findLastIndex(({ start, end }) => start !== shift || end !== shift);
  const changed = inActionOrder[index];
  if (!shift || changed?.end !== shift || inActionOrder.length - index <= 2) return;
  const name = quote(changed.shot.name ?? changed.shot.camera);
  const message =
    `every clip after ${name} is ${Math.abs(shift)} frames off its shot, so the cut seems to be from before time was ` +
    `${shift < 0 ? 'inserted' : 'taken out'} there; export it again, or name the version that it came ` +
    'from, with exportedFrom on the server or --exported-from on the command line';
  throw new PlayblastError('merge-conflict', message);
}

const UNSURE_WARNING: Warning = {
  code: 'unsure-version',
  message:
    'Time has been inserted or taken out, and the clips do not show whether they were exported before that. ' +
    'They were taken to be from after it, so check the pictures.',
};

/** Takes the version on whose shots' edges most of the clips' edges lie. Editing programs keep no other sign of it. */
export function findSourceMapping(
  document: TimelineDocument,
  clips: readonly IncomingClip[],
  { exportedFrom, earlier = [] }: SourceOptions,
): SourceMapping {
  if (exportedFrom) return mappingFrom(exportedFrom, document);
  const fits = fitsIn(document, clips);
  const current: SourceMapping = { origin: sourceOrigin(document), changes: [], warnings: [] };
  const windowsBy = (mapping: SourceMapping): string =>
    JSON.stringify(clips.map((clip) => windowOfClip(clip, mapping)));
  let best = { mapping: current, score: exactEdges(fits) };
  if (best.score === 2 * fits.length) return current;
  let isUnsure = false;
  for (const version of earlier) {
    const mapping = mappingFrom(version, document);
    if (version.fps !== document.fps || windowsBy(mapping) === windowsBy(current)) continue;
    const score = exactEdges(fitsIn(version, clips));
    isUnsure ||= score === best.score;
    if (score > best.score) best = { mapping, score };
  }
  if (best.mapping !== current) return best.mapping;
  checkNotShifted(fits);
  return isUnsure ? { ...current, warnings: [UNSURE_WARNING] } : current;
}
