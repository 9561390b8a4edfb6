/** Waives findings, and takes waivers back. */
import type { Finding } from '../../../core/analyze/finding.js';
import { waiverFor, waiverMatcher } from '../../../core/analyze/waivers.js';
import type { TimelineDocument, Waiver } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { isEqual } from '../../../core/edit/difference.js';
import { fieldEdit } from './change.js';

function setWaivers(waivers: readonly Waiver[]): Command {
  return { type: 'setDocument', ...fieldEdit('waivers', waivers.length > 0 ? waivers : undefined) };
}

/** There is no command if the finding is waived already. */
export function waive(document: TimelineDocument, finding: Finding, reason: string): Command | undefined {
  if (waiverMatcher(document)(finding).length > 0) return undefined;
  return setWaivers([...(document.waivers ?? []), waiverFor(document, finding, reason.trim())]);
}

export function removeWaiver({ waivers = [] }: TimelineDocument, waiver: Waiver): Command | undefined {
  const others = waivers.filter((other) => !isEqual(other, waiver));
  return others.length < waivers.length ? setWaivers(others) : undefined;
}
