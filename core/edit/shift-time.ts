/** Puts time into a sequence, or takes time out of it, by moving its keys and sections. */
import { activeRange } from '../document/defaults.js';
import { allSequences, channelEntries, findSequence, isCustomTrack, sectionsOfKind } from '../document/traverse.js';
import type { BuiltInTrack, Section, SectionOf, Sequence, TimelineDocument, Track } from '../document/types.js';
import { snap } from '../math/ticks.js';
import { toInnerFrame } from '../math/time-mapping.js';
import { trackKindRow } from '../tables/track-kinds.js';

/** `count` frames are put in before `frame`. If it is negative, that many are taken out from `frame` on. */
export interface TimeChange {
  readonly frame: number;
  readonly count: number;
  /** Leaves a key that is on `frame` itself. At the end of a shot, that key is where the shot's move ends. */
  readonly isAtEnd?: boolean;
}

/** Where a frame goes. One that is taken out goes to where the gap closes. */
export function movedFrame(old: number, { frame, count }: TimeChange): number {
  return snap(old) < frame ? old : snap(Math.max(frame, old + count));
}

/** Where the end of a range goes. Time that is put in at its very end is not part of it. */
export function movedEnd(old: number, change: TimeChange): number {
  return snap(old) <= change.frame ? old : movedFrame(old, change);
}

function moveKeys<Item extends { readonly frame: number }>(keys: readonly Item[], change: TimeChange): Item[] {
  if (change.isAtEnd) return keys.map((key) => ({ ...key, frame: movedEnd(key.frame, change) }));
  const kept = keys.filter(({ frame }) => snap(frame) < change.frame || snap(frame) >= change.frame - change.count);
  return kept.map((key) => ({ ...key, frame: movedFrame(key.frame, change) }));
}

type Playing = SectionOf<'subsequence' | 'clip' | 'audio'>;

export class TimeShifter {
  readonly sequences: Record<string, Sequence>;

  constructor(private readonly action: TimelineDocument) {
    this.sequences = { ...action.sequences };
  }

  /** The length and the tracks of a sequence once the change is made in it. */
  shift(sequence: Sequence, change: TimeChange): Pick<Sequence, 'frameCount' | 'tracks'> {
    const tracks = sequence.tracks.map((track): Track => {
      if (isCustomTrack(track)) return track;
      const sections = track.sections.flatMap((section) => this.shiftSection(track, section, sequence, change));
      return { ...track, sections } as Track;
    });
    const frameCount =
      change.frame > sequence.frameCount ? sequence.frameCount : movedFrame(sequence.frameCount, change);
    return { frameCount: Math.max(1, Math.ceil(frameCount)), tracks };
  }

  private shiftSection(track: BuiltInTrack, section: Section, owner: Sequence, change: TimeChange): Section[] {
    const old = activeRange(section, owner);
    const isShot = trackKindRow(track.kind).makesShots === true;
    const playsOwnFrames = track.kind === 'subsequence' || track.kind === 'clip' || track.kind === 'audio';
    // New time belongs to the shot before it, or at the very start to the first shot. No section lets go of it either.
    const takesStart = change.frame === 0 && old.start === 0 && change.count > 0 && (isShot || !playsOwnFrames);
    const takesEnd = (isShot || section.end === undefined || old.end === owner.frameCount) && old.start < old.end;
    const start = takesStart ? 0 : movedFrame(old.start, change);
    const end = Math.max(start, takesEnd ? movedFrame(old.end, change) : movedEnd(old.end, change));
    if (start === end && old.start < old.end) return [];
    const range = { ...(start !== old.start && { start }), ...(section.end !== undefined && { end }) };
    const moved = { ...section, ...range };
    if (track.kind === 'keys') {
      const channels = channelEntries((section as SectionOf<'keys'>).channels).map(([name, keys]) => {
        // A channel whose keys have all been taken out keeps the value that it was going to end on.
        const left = moveKeys(keys, change);
        return [name, left.length > 0 ? left : [{ ...keys[keys.length - 1], frame: change.frame }]];
      });
      return [
        {
          ...moved,
          channels: { ...(section as SectionOf<'keys'>).channels, ...Object.fromEntries(channels) },
        } as Section,
      ];
    }
    if (track.kind === 'event')
      return [{ ...moved, keys: moveKeys((section as SectionOf<'event'>).keys, change) } as Section];
    const isAffected = end - start !== old.end - old.start;
    if (!playsOwnFrames || !isAffected) return [moved];
    if (track.kind === 'subsequence' && this.shiftInside(section as SectionOf<'subsequence'>, old, change))
      return [moved];
    return keepInSync(track.kind === 'audio', section as Playing, moved, old, change);
  }

  /** Makes the change inside the sequence that a section plays, unless that would show anywhere else. */
  private shiftInside(
    section: SectionOf<'subsequence'>,
    old: { start: number; end: number },
    change: TimeChange,
  ): boolean {
    const uses = allSequences(this.action).flatMap(([, owner]) => sectionsOfKind('subsequence', owner));
    if (section.loop || uses.filter((use) => use.section.sequence === section.sequence).length > 1) return false;
    const from = Math.max(old.start, change.frame);
    const count = change.count > 0 ? change.count : from - Math.min(old.end, change.frame - change.count);
    const child = findSequence(this.action, section.sequence) as Sequence;
    const inner = {
      frame: snap(toInnerFrame(section, from)),
      count: count * (section.timeScale ?? 1),
      isAtEnd: from === old.end,
    };
    this.sequences[section.sequence] = { ...child, ...this.shift(child, inner) };
    return true;
  }
}

/**
 * A section whose start was taken out plays on from where it was. A sound is also split around the change, so that the
 * rest of it stays with its pictures. Anything else plays straight through.
 */
function keepInSync(
  isSound: boolean,
  section: Playing,
  moved: Section,
  old: { start: number; end: number },
  change: TimeChange,
): Section[] {
  const resumes = change.frame - Math.min(0, change.count);
  const offset = toInnerFrame(section, resumes);
  if (old.start >= change.frame) {
    // In a looping sub-sequence, the offset is also where the loop starts.
    return 'sequence' in section && section.loop ? [moved] : [{ ...moved, offset } as Section];
  }
  if (!isSound || old.end <= resumes) return [moved];
  const { easeOut: _easeOut, ...first } = moved;
  const { id: _id, easeIn: _easeIn, ...second } = moved;
  return [{ ...first, end: change.frame }, { ...second, start: movedFrame(resumes, change), offset } as Section];
}
