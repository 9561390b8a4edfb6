/**
 * Makes the action that a shot shows in its handles, which are its frames before and after its own. There the shot's own
 * sections run on, and the other shots do not play.
 */
import type { FrameRange } from '../math/range.js';
import { snap } from '../math/ticks.js';
import { toInnerFrame } from '../math/time-mapping.js';
import { activeRange } from './defaults.js';
import { freeId, isGeneratedId } from './ids.js';
import { allSequences, findSequence, isCustomTrack, playingSections, sectionsOfKind } from './traverse.js';
import type { BuiltInTrack, Section, SectionOf, Sequence, TimelineDocument, Track } from './types.js';

/** One handle, in the frames of one sequence. */
export interface Handle {
  readonly side: 'head' | 'tail';
  /** The last whole frame of the shot before a tail, or its first after a head. */
  readonly inside: number;
  /** Where the shot's own frames begin or end. */
  readonly edge: number;
  /** How far the handle goes. */
  readonly reach: number;
}

/** A tail goes on without end, so that one action serves any length of it. */
const FAR_FUTURE = 1e8;
/** A head goes back by whole steps of this many frames, so that its length changes none of its numbers. */
const HEAD_STEP = 2 ** 16;

export function handleOf(side: Handle['side'], own: FrameRange, firstShown: number): Handle {
  const reach = own.start - HEAD_STEP * Math.ceil((own.start - firstShown) / HEAD_STEP);
  if (side === 'head') return { side, inside: own.start, edge: own.start, reach };
  return { side, inside: own.end - 1, edge: own.end, reach: FAR_FUTURE };
}

type AnySection = Section & Readonly<Record<string, unknown>>;
type Nested = SectionOf<'subsequence'>;

interface Scope {
  /** Whether the sequence also plays somewhere else. */
  readonly isShared: boolean;
  /** The first of its frames that the action plays. */
  readonly since: number;
  resolve(id: string): string;
}

/** A section of one sequence, as the handle sees it. */
interface Found {
  readonly track: BuiltInTrack;
  readonly section: AnySection;
  readonly range: FrameRange;
}

const isInside = ({ range }: Found, { inside }: Handle): boolean =>
  snap(range.start) <= inside && inside < snap(range.end);

const isBeyond = ({ range }: Found, { side, inside }: Handle): boolean =>
  side === 'tail' ? snap(range.start) > inside : snap(range.end) <= inside;

const stopsAtEdge = ({ range }: Found, { side, edge }: Handle): boolean =>
  side === 'tail' ? snap(range.end) <= edge : snap(range.start) >= edge;

class HandleBuilder {
  readonly sequences: Record<string, Sequence>;
  private readonly useCounts = new Map<string, number>();
  private readonly cutsBySequence = new Map<string, boolean>();

  constructor(
    private readonly action: TimelineDocument,
    /** The shot's camera and its ancestors. */
    private readonly cameraIds: ReadonlySet<string>,
  ) {
    this.sequences = { ...action.sequences };
    for (const [, sequence] of allSequences(action)) {
      for (const { section } of sectionsOfKind('subsequence', sequence)) {
        this.useCounts.set(section.sequence, (this.useCounts.get(section.sequence) ?? 0) + 1);
      }
    }
  }

  tracksOf(sequence: Sequence, handle: Handle, scope: Scope): Track[] {
    const foundIn = (track: BuiltInTrack): Found[] =>
      track.sections.map((section) => ({
        track,
        section: section as AnySection,
        range: activeRange(section, sequence),
      }));
    const drivesCamera = ({ track }: Found): boolean =>
      'object' in track && this.cameraIds.has(scope.resolve(track.object));
    const playing = sequence.tracks.flatMap((track) => (isCustomTrack(track) || track.muted ? [] : foundIn(track)));
    const isCameraLetGo = playing.some(
      (found) => !found.section.muted && drivesCamera(found) && isInside(found, handle) && stopsAtEdge(found, handle),
    );

    const rewrite = (found: Found): Section[] => {
      const isShot = this.isShot(found, handle);
      if (isBeyond(found, handle)) {
        return isShot || (isCameraLetGo && drivesCamera(found)) ? outOfTheWay(found, handle) : [found.section];
      }
      if (!isInside(found, handle)) return [found.section];
      // The offset of `keepWorld` comes from the frame on which its section began, so that frame must not change.
      if (handle.side === 'head' && found.section.keepWorld) {
        return [{ ...found.section, start: Math.max(found.range.start, scope.since) }];
      }
      const fillsSequence = handle.side === 'tail' ? found.range.end >= sequence.frameCount : found.range.start <= 0;
      const isEased = Boolean(handle.side === 'tail' ? found.section.easeOut : found.section.easeIn);
      const runsOn = isShot || (!isEased && (fillsSequence || (drivesCamera(found) && stopsAtEdge(found, handle))));
      const section = runsOn ? this.runOn(found, handle) : found.section;
      if (found.track.kind !== 'subsequence' || found.section.loop) return [section];
      return [{ ...section, sequence: this.childOf(found.section as Nested, handle, scope) } as Section];
    };
    return sequence.tracks.map((track) =>
      isCustomTrack(track) ? track : ({ ...track, sections: foundIn(track).flatMap(rewrite) } as Track),
    );
  }

  private hasCuts(id: string): boolean {
    const sequence = findSequence(this.action, id) as Sequence;
    const has =
      this.cutsBySequence.get(id) ??
      (playingSections('cameraCut', sequence).length > 0 ||
        playingSections('subsequence', sequence).some(({ section }) => this.hasCuts(section.sequence)));
    this.cutsBySequence.set(id, has);
    return has;
  }

  /** A sub-sequence with no cut in it is a shot only if it has a name, and begins or ends where this shot does. */
  private isShot({ track, section, range }: Found, { edge }: Handle): boolean {
    if (track.kind !== 'subsequence') return track.kind === 'cameraCut';
    const isNamed = Boolean(section.name) || !isGeneratedId(section.id as string);
    return this.hasCuts(section.sequence as string) || (isNamed && [range.start, range.end].map(snap).includes(edge));
  }

  /** The section, active throughout the handle, and the same as before on its own frames. */
  private runOn({ track, section, range }: Found, { side, inside, reach }: Handle): Section {
    if (track.kind === 'subtitle') return section;
    if (side === 'tail') return { ...section, end: Math.max(reach, range.end), easeOut: 0 };
    const { offset = 0, timeScale = 1, loop, sequence } = section as Nested;
    // All starts move by the same amount, since their order settles ties.
    const earlier = { ...section, start: range.start - (inside - reach), easeIn: 0 };
    if (track.kind === 'subsequence' && loop) {
      const period = (this.action.sequences[sequence].frameCount - offset) / timeScale;
      return { ...earlier, start: range.start - Math.ceil((inside - reach) / period) * period };
    }
    if (
      track.kind === 'subsequence' ||
      track.kind === 'clip' ||
      track.kind === 'shake' ||
      (track.kind === 'audio' && offset > 0)
    ) {
      // A sound has nothing before its first sample.
      const start = track.kind === 'audio' ? range.start - offset / timeScale : earlier.start;
      return { ...earlier, start, offset: toInnerFrame(section, start) } as Section;
    }
    if (track.kind === 'audio') return section;
    // A section has no lag yet on its first frame, so the frames that lead up to that have none either.
    return 'lag' in section ? ({ ...earlier, lag: 0 } as Section) : earlier;
  }

  /** Rewrites the sequence that a section plays, and returns the id of the result. */
  private childOf(section: Nested, handle: Handle, scope: Scope): string {
    const { sequence: id, bindings = {} } = section;
    const inner = (frame: number): number => snap(toInnerFrame(section, frame));
    const innerHandle = {
      ...handle,
      inside: inner(handle.inside),
      edge: inner(handle.edge),
      reach: inner(handle.reach),
    };
    const child = findSequence(this.action, id) as Sequence;
    // A sequence that plays elsewhere too is copied, and so is all that the copy plays.
    const isShared = scope.isShared || this.useCounts.get(id) !== 1;
    const resolve = (own: string): string => scope.resolve(Object.hasOwn(bindings, own) ? bindings[own] : own);
    const tracks = this.tracksOf(child, innerHandle, {
      resolve,
      isShared,
      since: inner(Math.max(scope.since, section.start ?? 0)),
    });
    const newId = isShared ? freeId(id, (taken) => Object.hasOwn(this.sequences, taken)) : id;
    this.sequences[newId] = { ...child, tracks };
    return newId;
  }
}

/** A later section is dropped. An earlier sub-sequence ends before the head instead, so that it still leaves what it keeps. */
function outOfTheWay({ track, section, range }: Found, { side, reach }: Handle): Section[] {
  if (side === 'head' && snap(range.end) <= reach) return [section];
  if (side === 'tail' || track.kind !== 'subsequence') return [];
  const shift = reach - range.end;
  return [{ ...section, start: range.start + shift, end: reach }];
}

/**
 * `action` has no cut. Without `camera`, sections on the shot's camera that stop at its edge do not run on. The result
 * is for playing only, and may be beyond what a document allows.
 */
export function handleAction(action: TimelineDocument, handle: Handle, camera?: string | null): TimelineDocument {
  const parents = new Map(action.objects.map(({ id, parent }) => [id, parent]));
  const cameraIds = new Set<string>();
  for (let id = camera ?? undefined; id !== undefined; id = parents.get(id)) cameraIds.add(id);
  const builder = new HandleBuilder(action, cameraIds);
  const tracks = builder.tracksOf(action, handle, { resolve: (id): string => id, isShared: false, since: 0 });
  return { ...action, tracks, sequences: builder.sequences };
}
