/** Matches findings with the waivers of a document. */

import { actionFrameAt, placeShots } from '../document/cut.js';
import { pathTo } from '../document/path.js';
import type { TimelineDocument, Waiver } from '../document/types.js';
import { quote } from '../error.js';
import { frameNumber, type Numbering } from '../math/frame-number.js';
import { rangeAt } from '../math/range.js';
import type { Finding, RuleFinding } from './finding.js';

export interface WaivedFinding extends Finding {
  /** The reason that its waiver gives. */
  readonly reason: string;
}

/** Makes a function that lists the waivers which apply to a finding. */
export function waiverMatcher(document: TimelineDocument): (finding: Finding) => Waiver[] {
  const { waivers = [] } = document;
  const shots = placeShots(document);
  return ({ rule, object, shot, path, frame, endFrame = frame + 1 }) => {
    const placed = rangeAt(shots, frame);
    const shift = placed.in - placed.start;
    return waivers.filter(
      (waiver) =>
        waiver.rule === rule &&
        (waiver.object ?? object) === object &&
        (waiver.shot ?? shot) === shot &&
        (waiver.path ?? path) === path &&
        (waiver.frame === undefined || (frame + shift <= waiver.frame && waiver.frame < endFrame + shift)),
    );
  };
}

/** A waiver for a finding. It names a frame only if neither a shot nor a path says where the finding is. */
export function waiverFor(document: TimelineDocument, finding: Finding, reason: string): Waiver {
  const { rule, object, shot, path, frame } = finding;
  const subject = { rule: rule as Waiver['rule'], reason, ...(object !== undefined && { object }) };
  if (shot !== undefined) return { ...subject, shot, ...(object === undefined && path !== undefined && { path }) };
  if (path !== undefined) return { ...subject, path };
  return { ...subject, frame: actionFrameAt(document, frame) };
}

/** What a waiver applies to, such as `position-pop of "door" in the shot "sh010"`. */
export function describeWaiver({ rule, object, shot, path, frame }: Waiver): string {
  const parts = [
    rule,
    object !== undefined && `of ${quote(object)}`,
    shot !== undefined && `in the shot ${quote(shot)}`,
    path !== undefined && `at ${path}`,
    frame !== undefined && `with "frame": ${frame}`,
  ];
  return parts.filter(Boolean).join(' ');
}

export function unusedWaiverFinding(waiver: Waiver, index: number, numbering: Numbering): RuleFinding {
  const hint =
    waiver.frame !== undefined && numbering.startFrame
      ? ` A waiver's "frame" counts from 0, so this one means frame ${frameNumber(waiver.frame, numbering)}.`
      : '';
  const message = `The waiver for ${describeWaiver(waiver)} matches no finding.${hint}`;
  return { rule: 'unused-waiver', frame: 0, path: pathTo('waivers', index), message };
}
