import type { ExportOptions } from '../document/format-options.js';
import type { TimelineDocument } from '../document/types.js';
import type { Template } from '../evaluate/template.js';
import { isolate } from '../format/dump/own-keys.js';
import { plainKeys } from '../format/dump/plain-keys.js';
import { chooseObjects } from '../format/subject/follow.js';
import type { WritableFormat } from '../format/table.js';
import type { WorkBudget } from './work-budget.js';

/** A dump of one object needs no playback if it can copy that object's keys, or if nothing else moves the object. */
function dumpPlaysTimeline(document: TimelineDocument, options: ExportOptions): boolean {
  const chosen = chooseObjects(document, options.object);
  if (chosen.length !== 1) return true;
  return isolate(document, chosen[0]) === document && plainKeys(document, chosen[0]) === undefined;
}

const PLAYS_TIMELINE: Readonly<Record<WritableFormat, typeof dumpPlaysTimeline>> = {
  timeline: () => false,
  json: () => false,
  cutscene: () => true,
  glb: () => true,
  chan: () => true,
  srt: () => true,
  vtt: () => true,
  dump: dumpPlaysTimeline,
};

/**
 * Checks the work of playing a timeline for an export. Each format has limits of its own on the keys that it writes.
 *
 * @throws PlayblastError if the export would pass `budget`.
 */
export function checkExportWork(
  document: TimelineDocument,
  template: Template,
  format: WritableFormat,
  options: ExportOptions,
  budget: WorkBudget,
): void {
  if (PLAYS_TIMELINE[format](document, options)) budget.checkPlayback(template);
}
