/** Lays out, in the root's frames, which objects each object is placed from: its targets and its attachments. */
import { snap } from '../math/ticks.js';
import { activeRange, DEFAULT_BIAS } from './defaults.js';
import { pathTo } from './path.js';
import { allSequences, type FoundSection, findSequence, playingSections } from './traverse.js';
import type { Sequence, TimelineDocument } from './types.js';

/** While it lasts, `object` is placed from `source`. */
export interface Link {
  readonly kind: 'follow' | 'lookAt' | 'attach';
  readonly object: string;
  /** It is null for a section that detaches its object. */
  readonly source: string | null;
  readonly start: number;
  readonly end: number;
  readonly bias: number;
  /** Whether it is an attachment that goes on applying after its end. */
  readonly isKept: boolean;
  readonly path: () => string;
}

/** One pass through one instance. Its frame times `scale`, plus `shift`, is a frame of the root. */
interface Pass {
  readonly scale: number;
  readonly shift: number;
  readonly start: number;
  readonly end: number;
  readonly bias: number;
  resolve(id: string): string;
}

/** The layout stops after this many sections and passes, so that a huge file is still read quickly. */
const MAX_STEPS = 200_000;

export function hasTargets(document: TimelineDocument): boolean {
  return allSequences(document).some(([, { tracks }]) =>
    tracks.some(({ kind }) => kind === 'follow' || kind === 'lookAt'),
  );
}

class LinkCollector {
  readonly links: Link[] = [];
  private steps = 0;

  constructor(private readonly document: TimelineDocument) {}

  visit(id: string | undefined, pass: Pass): void {
    const sequence = findSequence(this.document, id) as Sequence;
    this.steps += 1 + sequence.tracks.length;
    for (const kind of ['follow', 'lookAt', 'attach'] as const) {
      for (const { track, section, path } of playingSections(kind, sequence, id)) {
        this.steps++;
        const { start, end } = this.rangeOf(activeRange(section, sequence), pass);
        if (start >= end) continue;
        const [field, source] = 'target' in section ? ['target', section.target] : ['parent', section.parent];
        this.links.push({
          kind,
          object: pass.resolve(track.object),
          source: source === null ? null : pass.resolve(source),
          start,
          end,
          bias: pass.bias,
          isKept: kind === 'attach' && section.whenFinished === 'keep',
          path: (): string => pathTo(path(), field),
        });
      }
    }
    for (const nested of playingSections('subsequence', sequence, id)) this.enter(nested, sequence, pass);
  }

  private rangeOf(own: { start: number; end: number }, pass: Pass): { start: number; end: number } {
    return {
      start: Math.max(pass.start, snap(own.start * pass.scale + pass.shift)),
      end: Math.min(pass.end, snap(own.end * pass.scale + pass.shift)),
    };
  }

  private enter({ section }: FoundSection<'subsequence'>, owner: Sequence, pass: Pass): void {
    const { offset = 0, timeScale = 1, loop, bias = DEFAULT_BIAS, bindings = {} } = section;
    const own = activeRange(section, owner);
    const { start, end } = this.rangeOf(own, pass);
    const scale = pass.scale / timeScale;
    const child = findSequence(this.document, section.sequence) as Sequence;
    const period = loop ? (child.frameCount - offset) * scale : Number.POSITIVE_INFINITY;
    const resolve = (id: string): string => pass.resolve(Object.hasOwn(bindings, id) ? bindings[id] : id);
    for (let first = own.start * pass.scale + pass.shift; first < end && ++this.steps < MAX_STEPS; first += period) {
      const range = { start: Math.max(start, snap(first)), end: Math.min(end, snap(first + period)) };
      if (range.start >= range.end) continue;
      this.visit(section.sequence, { ...range, scale, shift: first - offset * scale, bias: pass.bias + bias, resolve });
    }
  }
}

/** The links of a document whose nesting has been checked. Those of a huge one may be incomplete. */
export function linksOf(document: TimelineDocument): Link[] {
  const collector = new LinkCollector(document);
  const root = {
    scale: 1,
    shift: 0,
    start: 0,
    end: Number.POSITIVE_INFINITY,
    bias: 0,
    resolve: (id: string): string => id,
  };
  collector.visit(undefined, root);
  return collector.links;
}
