/** Changing and removing tracks and sections. */

import { activeRange } from '../../../core/document/defaults.js';
import { allSequences, channelEntries } from '../../../core/document/traverse.js';
import type { BuiltInTrack, Key, Section, SectionOf } from '../../../core/document/types.js';
import type { Command, SectionAddress } from '../../../core/edit/command.js';
import { snap } from '../../../core/math/ticks.js';
import { toInnerFrame } from '../../../core/math/time-mapping.js';
import { clamp } from '../../../core/math/vector.js';
import { trackKindRow } from '../../../core/tables/track-kinds.js';
import { batch, type EditorChange } from './change.js';
import type { EditContext } from './key-edits.js';
import { newId } from './new-id.js';
import { keysIn, sectionIn, trackIn } from './selection.js';
import type { Session } from './session.js';

/** The parts of a section's bar that can be dragged. */
export type SectionPart = 'body' | 'start' | 'end' | 'easeIn' | 'easeOut';

export function addressOf({ focus, selection }: EditContext): SectionAddress {
  return { ...focus.address, track: selection.track as string, section: selection.section as string };
}

/** The frames over which a section comes in and goes out. Eases do nothing to a cut, which has `blendIn` instead. */
export function easesOf(section: Section): { easeIn: number; easeOut: number } {
  if ('camera' in section) return { easeIn: (section as SectionOf<'cameraCut'>).blendIn ?? 0, easeOut: 0 };
  return { easeIn: section.easeIn ?? 0, easeOut: section.easeOut ?? 0 };
}

/** A section's keys count from its sequence's start, so they are moved along with it. */
function shiftedContent(section: Section, frames: number): object {
  const shift = (keys: readonly Key[]): Key[] => keys.map((key) => ({ ...key, frame: snap(key.frame + frames) + 0 }));
  if ('keys' in section) return { keys: shift(keysIn(section, 'events')) };
  if (!('channels' in section)) return {};
  const { channels } = section as SectionOf<'keys'>;
  return {
    channels: {
      ...channels,
      ...Object.fromEntries(channelEntries(channels).map(([name, keys]) => [name, shift(keys)])),
    },
  };
}

/** Drags one part of the selected section by some frames. Trimming its start leaves what it plays where it was. */
export function dragSection(context: EditContext, part: SectionPart, frames: number): Command {
  if (frames === 0) return batch([]);
  const track = trackIn(context.focus.sequence, context.selection.track) as BuiltInTrack;
  const section = sectionIn(context.focus.sequence, context.selection) as Section;
  const { start, end } = activeRange(section, context.focus.sequence);
  const { easeIn, easeOut } = easesOf(section);
  const isCut = track.kind === 'cameraCut';
  const trimmed = Math.min(start + frames, end - 1);
  // The offset of a constraint is a place, and only that of a section which plays something is a frame.
  const hasOffset = trackKindRow(track.kind).fields.offset?.type === 'number';
  const changes: Record<SectionPart, () => object> = {
    body: () => ({ start: start + frames, end: end + frames, ...shiftedContent(section, frames) }),
    start: () => ({ start: trimmed, ...(hasOffset && { offset: snap(toInnerFrame(section, trimmed)) }) }),
    end: () => ({ end: Math.max(end + frames, start + 1) }),
    easeIn: () => ({ [isCut ? 'blendIn' : 'easeIn']: clamp(easeIn + frames, 0, end - start) }),
    easeOut: () => (isCut ? {} : { easeOut: clamp(easeOut - frames, 0, end - start) }),
  };
  return { type: 'setSection', ...addressOf(context), set: changes[part]() as Record<string, unknown> };
}

/** A copy of the selected section, which starts where that ends. */
export function duplicateSection(context: EditContext, section: Section): EditorChange {
  const { start, end } = activeRange(section, context.focus.sequence);
  const copy = { ...section, ...shiftedContent(section, end - start), id: newId(), start: end, end: 2 * end - start };
  return {
    command: { type: 'insertSection', ...addressOf(context), value: copy },
    selection: { ...context.selection, section: copy.id, others: undefined },
  };
}

/** An object whose last spawn track goes is no longer spawned, or it would never show again. */
export function removeTrack({ focus, shown, selection }: Session, track: BuiltInTrack): EditorChange {
  const commands: Command[] = [{ type: 'removeTrack', ...focus.address, track: track.id as string }];
  const spawners = allSequences(shown).flatMap(([, { tracks }]) => tracks.filter(({ kind }) => kind === 'spawn'));
  const object =
    track.kind === 'spawn' &&
    !spawners.some((other) => other !== track && 'object' in other && other.object === track.object) &&
    shown.objects.find(({ id }) => id === focus.resolve(track.object));
  if (object) commands.push({ type: 'setObject', object: object.id, unset: ['spawnable'] });
  return { command: batch(commands), selection: { object: selection.object, keys: [] } };
}
