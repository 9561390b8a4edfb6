/** Copying and pasting keys. */

import { activeRange, aspectOf } from '../../../core/document/defaults.js';
import { playingSections } from '../../../core/document/traverse.js';
import type { Key, Section, SectionOf } from '../../../core/document/types.js';
import { applyCommand } from '../../../core/edit/apply.js';
import type { Command } from '../../../core/edit/command.js';
import { snap } from '../../../core/math/ticks.js';
import { batch, type Outcome } from './change.js';
import { focusOn, localIdOf } from './focus.js';
import { replaceKeys } from './key-edits.js';
import { fitKeys } from './lens-keys.js';
import { newId } from './new-id.js';
import { type KeyChannel, type KeySet, keysOfSet, sectionIn, spanOf, trackIn, withKeys } from './selection.js';
import type { Session } from './session.js';
import { holdsFrame } from './time-map.js';
import { counted } from './wording.js';

/** The copied keys of one channel, with frames counted from the first key that was copied. */
interface CopiedChannel extends Omit<KeySet, 'frames'> {
  readonly sequence: string | undefined;
  /** The object that they moved. Events have none. */
  readonly object: string | undefined;
  readonly blend: Section['blend'];
  readonly keys: readonly Key[];
}

export type Copied = readonly CopiedChannel[];

type Destination = Pick<KeySet, 'track' | 'section'>;

export function copyKeys({ focus, selection }: Session): Copied {
  const sets = selection.keys ?? [];
  const { first } = spanOf(sets);
  return sets.map((set): CopiedChannel => {
    const track = trackIn(focus.sequence, set.track);
    return {
      track: set.track,
      section: set.section,
      channel: set.channel,
      sequence: focus.address.sequence,
      object: track?.kind === 'keys' ? focus.resolve(track.object) : undefined,
      blend: sectionIn(focus.sequence, set)?.blend,
      keys: keysOfSet(focus.sequence, set).map((key) => ({ ...key, frame: key.frame - first })),
    };
  });
}

/** The section of the focused sequence that takes a channel for an object. Undefined if one must be made. */
function findDestination(
  { focus, sectionFrame }: Session,
  source: CopiedChannel,
  object: string | undefined,
  preferredTrack: string | undefined,
): Destination | undefined {
  const candidates = playingSections(source.channel === 'events' ? 'event' : 'keys', focus.sequence)
    .filter(({ track }) => !('object' in track) || focus.resolve(track.object) === object)
    .filter(({ section }) => (section.blend ?? 'absolute') === (source.blend ?? 'absolute'));
  const active = candidates.filter(({ section }) => holdsFrame(activeRange(section, focus.sequence), sectionFrame));
  const isSource = ({ section }: (typeof active)[number]): boolean =>
    source.sequence === focus.address.sequence && section.id === source.section;
  const onSelected = active.filter(({ track }) => track.id === preferredTrack);
  const found = [...onSelected.filter(isSource), ...onSelected, ...active.filter(isSource), ...active][0];
  const chosen = found ?? candidates.find(isSource);
  return chosen && { track: chosen.track.id as string, section: chosen.section.id as string };
}

/** Where each channel goes, and the commands that make the tracks that are missing. */
function findDestinations(
  session: Session,
  copied: Copied,
): { destinations: Destination[]; insertions: Command[] } | Error {
  const { focus, selection, shown } = session;
  const sources = new Set(copied.flatMap(({ object }) => object ?? []));
  const isRedirected = sources.size === 1 && selection.object !== undefined;
  const isOneTrack = copied.every(({ track }) => track === copied[0].track);
  const made = new Map<string, Destination>();
  const insertions: Command[] = [];
  const destinations: Destination[] = [];
  for (const source of copied) {
    const object = source.object !== undefined && isRedirected ? selection.object : source.object;
    if (object !== undefined && !shown.objects.some(({ id }) => id === object))
      return new Error(`The keys were copied from ${object}, which is not here. Select an object to paste them to.`);
    const found = findDestination(session, source, object, isOneTrack ? selection.track : undefined);
    const name = JSON.stringify([object, source.section]);
    if (!found && !made.has(name)) {
      const localId = object === undefined ? undefined : localIdOf(shown, focus, object);
      if (localId instanceof Error) return localId;
      const destination = { track: newId(), section: newId() };
      const section = { id: destination.section, blend: source.blend };
      const value =
        localId === undefined
          ? ({ kind: 'event', id: destination.track, sections: [{ ...section, keys: [] }] } as const)
          : ({
              kind: 'keys',
              id: destination.track,
              object: localId,
              sections: [{ ...section, channels: {} }],
            } as const);
      insertions.push({ type: 'insertTrack', ...focus.address, value });
      made.set(name, destination);
    }
    destinations.push(found ?? (made.get(name) as Destination));
  }
  return { destinations, insertions };
}

/**
 * Pastes at the playhead. One object's keys go to the selected object. Those of several go back to the objects that
 * they came from. The user is told of any keys that they replace.
 */
export function pasteKeys(session: Session, copied: Copied): Outcome {
  if (copied.length === 0) return new Error('Copy some keys first.');
  const plan = findDestinations(session, copied);
  if (plan instanceof Error) return plan;
  const { document } = applyCommand(session.shown, batch(plan.insertions), session.limits);
  const context = { focus: focusOn(document, session.focus.path), selection: session.selection };
  const gathered = new Map<string, { destination: Destination; channel: KeyChannel; put: Key[] }>();
  for (const [i, source] of copied.entries()) {
    const destination = plan.destinations[i];
    const section = sectionIn(context.focus.sequence, destination) as SectionOf<'keys'> | undefined;
    const { channel, keys } = fitKeys(section, source.channel, source.keys, aspectOf(document));
    const name = JSON.stringify([destination.section, channel]);
    const moved = keys.map((key) => ({ ...key, frame: snap(key.frame + session.localFrame) }));
    gathered.set(name, { destination, channel, put: [...(gathered.get(name)?.put ?? []), ...moved] });
  }
  const edits = [...gathered.values()].map(({ destination, channel, put }) =>
    replaceKeys(context, { ...destination, channel, frames: [] }, put),
  );
  const replaced = edits.flatMap(({ overwritten }) => overwritten).length;
  return {
    command: batch([...plan.insertions, ...edits.map(({ command }) => command)]),
    selection: withKeys(
      context.focus,
      { ...session.selection, section: undefined },
      edits.map(({ set }) => set),
    ),
    notice: replaced > 0 ? `The paste replaced ${counted(replaced, 'key')}.` : undefined,
  };
}
