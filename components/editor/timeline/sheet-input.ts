/** What a press on the dope sheet does. */

import { activeRange } from '../../../core/document/defaults.js';
import type { Section } from '../../../core/document/types.js';
import { drag, type Point } from '../../ui/drag.js';
import { editDrag } from '../context/gesture.js';
import type { EditorChange } from '../model/change.js';
import { contextOf, shiftKeys } from '../model/key-edits.js';
import type { SectionPart } from '../model/section-edits.js';
import { holdsSection, moveSections, selectedSections, toggleSection, withSections } from '../model/section-groups.js';
import {
  combine,
  holdsAll,
  type KeySet,
  keysBetween,
  type SectionId,
  type Selection,
  sectionsOf,
  withKeys,
} from '../model/selection.js';
import { beginSectionDrag } from '../model/shot-edits.js';
import { hasKeys, type Row } from './rows.js';
import { hitAt, rowAt } from './sheet-hit.js';
import { framesDragged, type TimelineView } from './timeline-view.js';

/** Selects a row's track, and with it the object that it drives. */
export function selectionOf({ editor: { session } }: TimelineView, { track, channel }: Row): Selection {
  return {
    track: track.id,
    channel,
    object: 'object' in track ? session.focus.resolve(track.object) : session.selection.object,
  };
}

/** Selects keys as a press does: Shift toggles them, and a press on one that is selected keeps the rest. */
export function pressKeys(view: TimelineView, event: PointerEvent, base: Selection, keys: readonly KeySet[]): void {
  const { session } = view.editor;
  const old = session.selection.keys ?? [];
  const wereSelected = holdsAll(old, keys);
  const toggled = combine(old, keys, wereSelected ? 'remove' : 'add');
  const pressed = wereSelected ? old : keys;
  session.select(withKeys(session.focus, base, event.shiftKey ? toggled : pressed));
}

/** Drags out a box. `inside` gives the keys between two corners. If there are none, it selects `sectionsInside`. */
export function dragBox(
  view: TimelineView,
  event: PointerEvent,
  from: Point,
  base: Selection,
  inside: (a: Point, b: Point) => KeySet[],
  sectionsInside: (a: Point, b: Point) => SectionId[] = () => [],
): void {
  const { session } = view.editor;
  const before = session.selection;
  const kept = event.shiftKey ? (before.keys ?? []) : [];
  const keptSections = event.shiftKey ? selectedSections(session) : [];
  const finish = (selection: Selection): void => {
    view.box = undefined;
    session.cancelGesture = undefined;
    session.select(selection);
  };
  session.cancelGesture = drag(event, {
    move(dx, dy): void {
      view.box = [
        [from[0] + Math.min(0, dx), from[1] + Math.min(0, dy)],
        [from[0] + Math.max(0, dx), from[1] + Math.max(0, dy)],
      ];
      const keys = combine(kept, inside(...view.box), 'add');
      const sections = keys.length > 0 ? [] : [...keptSections, ...sectionsInside(...view.box)];
      session.select(
        sections.length > 0 ? withSections({ object: base.object }, sections) : withKeys(session.focus, base, keys),
      );
    },
    end: (hasMoved) => finish(hasMoved ? session.selection : withKeys(session.focus, base, kept)),
    cancel: () => finish(before),
  });
}

/** Moves the selected keys, or with Alt, copies of them. */
function dragKeys(view: TimelineView, event: PointerEvent, row: Row, frame: number): void {
  const { session } = view.editor;
  const base = selectionOf(view, row);
  const onFrame = keysBetween(row.track, row.channel, frame, frame);
  // One of several events on a frame, once it has been selected alone, is dragged alone.
  const selected = session.selection.keys ?? [];
  const isOneOfMany = row.track.kind === 'event' && selected.length > 0 && holdsAll(onFrame, selected);
  pressKeys(view, event, base, isOneOfMany ? selected : onFrame);
  const context = contextOf(session);
  editDrag(session, event, {
    change: (dx, _, { altKey }) => shiftKeys(context, framesDragged(view, dx, [frame]), altKey ? 'copy' : 'replace'),
    click(): void {
      if (!event.shiftKey) session.select({ ...base, keys: onFrame });
    },
  });
}

/** Moves the selected sections, or trims or eases one. Its edges snap to those of the track's other sections. */
function dragSectionPart(view: TimelineView, event: PointerEvent, row: Row, section: Section, part: SectionPart): void {
  const { session } = view.editor;
  const base = selectionOf(view, row);
  const object = 'camera' in section ? session.focus.resolve(section.camera as string) : base.object;
  const id = { track: row.track.id as string, section: section.id as string };
  const selected = selectedSections(session);
  const select = (ids: readonly SectionId[]): void => session.select(withSections({ ...base, object }, ids));
  if (event.shiftKey) {
    select(toggleSection(selected, id));
    return;
  }
  select(part === 'body' && holdsSection(selected, id) ? [id, ...selected] : [id]);
  const dragBy = beginSectionDrag(session, part);
  const context = contextOf(session);
  const { sequence } = context.focus;
  const snapFrames = sectionsOf(row.track)
    .filter((other) => other !== section)
    .map((other) => activeRange(other, sequence))
    .flatMap((range) => [range.start, range.end]);
  const { start, end } = activeRange(section, sequence);
  const edges = { body: [start, end], start: [start], end: [end], easeIn: [], easeOut: [] }[part];
  editDrag(session, event, {
    change(dx): EditorChange {
      const frames = framesDragged(view, dx, edges, snapFrames);
      return part === 'body' ? { command: moveSections(context, frames) } : dragBy(frames);
    },
    click: () => select([id]),
  });
}

function rowsBetween(view: TimelineView, top: number, bottom: number): Row[] {
  const firstRow = Math.max(0, Math.round(rowAt(view, top) - 0.2));
  const endRow = Math.max(0, Math.round(rowAt(view, bottom) + 0.2));
  return view.rows.slice(firstRow, endRow);
}

/** The sections that a box touches. Those that hold keys are left out, since a box there is meant for the keys. */
function sectionsInBox(view: TimelineView, [left, top]: Point, [right, bottom]: Point): SectionId[] {
  const { time, editor } = view;
  const isTouched = (section: Section): boolean => {
    const { start, end } = activeRange(section, editor.session.focus.sequence);
    return time.xOf(start) < right && time.xOf(end) > left;
  };
  return rowsBetween(view, top, bottom)
    .filter((row) => !hasKeys(row))
    .flatMap(({ track, key }) =>
      sectionsOf(track)
        .filter(isTouched)
        .map(({ id }) => ({ track: key, section: id as string })),
    );
}

/** The keys whose symbols a box touches. */
function keysInBox(view: TimelineView, [left, top]: Point, [right, bottom]: Point): KeySet[] {
  const from = view.time.frameAt(left - 3);
  const to = view.time.frameAt(right + 3);
  return rowsBetween(view, top, bottom).flatMap(({ track, channel }) => keysBetween(track, channel, from, to));
}

export function pressSheet(view: TimelineView, event: PointerEvent, point: Point): void {
  const { row, frame, section, part = 'body' } = hitAt(view, point);
  if (row && frame !== undefined) {
    dragKeys(view, event, row, frame);
  } else if (row && section) {
    dragSectionPart(view, event, row, section, part);
  } else {
    const base = row ? selectionOf(view, row) : { object: view.editor.session.selection.object };
    dragBox(
      view,
      event,
      point,
      base,
      (...box) => keysInBox(view, ...box),
      (...box) => sectionsInBox(view, ...box),
    );
  }
}
