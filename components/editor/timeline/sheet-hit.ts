/** Finds what lies under the pointer on the dope sheet. */
import { activeRange } from '../../../core/document/defaults.js';
import type { Section } from '../../../core/document/types.js';
import type { Point } from '../../ui/drag.js';
import { easesOf, type SectionPart } from '../model/section-edits.js';
import { sectionsOf } from '../model/selection.js';
import { markersOf } from './key-markers.js';
import { hasKeys, ROW_HEIGHT, type Row, RULER_HEIGHT } from './rows.js';
import { EASE_HANDLE_INSET_PIXELS } from './section-drawing.js';
import type { TimelineView } from './timeline-view.js';

export interface Hit {
  readonly row?: Row;
  /** The frame of the key that was hit. */
  readonly frame?: number;
  readonly section?: Section;
  readonly part?: SectionPart;
}

const KEY_PIXELS = 7;
const EDGE_PIXELS = 5;

/** The index of the row at a height on the canvas. Its fraction says how far down that row the height is. */
export const rowAt = ({ scrollTop }: TimelineView, y: number): number => (y - RULER_HEIGHT + scrollTop) / ROW_HEIGHT;

function isSelected({ editor }: TimelineView, row: Row, section: Section): boolean {
  const { selection } = editor.session;
  return selection.track === row.track.id && selection.section === section.id;
}

/** Where sections overlap, the selected one wins, and then the one that is drawn last. */
function sectionAt(view: TimelineView, row: Row, x: number): Section | undefined {
  const { time, editor } = view;
  const within = (marginPixels: number): Section[] =>
    sectionsOf(row.track).filter((section) => {
      const { start, end } = activeRange(section, editor.session.focus.sequence);
      return x >= time.xOf(start) - marginPixels && x <= time.xOf(end) + marginPixels;
    });
  const selected = within(2).find((section) => isSelected(view, row, section));
  return selected ?? within(0).at(-1) ?? within(EDGE_PIXELS).at(-1);
}

function partAt({ time, editor }: TimelineView, section: Section, x: number, hasEaseHandles: boolean): SectionPart {
  const { start, end } = activeRange(section, editor.session.focus.sequence);
  const isNear = (frame: number): boolean => Math.abs(time.xOf(frame) - x) <= EDGE_PIXELS;
  const inset = EASE_HANDLE_INSET_PIXELS / time.pixelsPerFrame;
  if (hasEaseHandles && isNear(start + Math.max(easesOf(section).easeIn, inset))) return 'easeIn';
  if (hasEaseHandles && !('camera' in section) && isNear(end - Math.max(section.easeOut ?? 0, inset))) return 'easeOut';
  if (isNear(start)) return 'start';
  if (isNear(end)) return 'end';
  return 'body';
}

export function hitAt(view: TimelineView, [x, y]: Point): Hit {
  const row = view.rows[Math.floor(rowAt(view, y))];
  if (!row) return {};
  const yInRow = (rowAt(view, y) % 1) * ROW_HEIGHT;
  const pixelsTo = (frame: number): number => Math.abs(view.time.xOf(frame) - x);
  const [marker] = markersOf(row)
    .filter(({ frame }) => pixelsTo(frame) <= KEY_PIXELS)
    .sort((a, b) => pixelsTo(a.frame) - pixelsTo(b.frame));
  const isLevelWithKeys = yInRow > 5 && yInRow < ROW_HEIGHT - 7;
  if (row.channel || (marker && isLevelWithKeys)) return { row, frame: marker?.frame };

  const section = sectionAt(view, row, x);
  if (!section) return { row };
  const part = partAt(view, section, x, isSelected(view, row, section) && yInRow < 9);
  // A drag among keys draws a box, so their section is dragged by the strip along its bottom edge.
  const isAmongKeys = hasKeys(row) && part === 'body' && yInRow < ROW_HEIGHT - 8;
  return isAmongKeys ? { row } : { row, section, part };
}
