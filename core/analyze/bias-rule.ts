import { allSequences, sectionsOfKind } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { type Contributor, explainFrame, type FrameExplanation } from '../evaluate/explain.js';
import { TRACK_KIND_NAMES, trackKindRow } from '../tables/track-kinds.js';
import type { FrameRule, RuleFinding } from './finding.js';

/** An explanation costs about this many object states for each token. */
const EXPLAIN_COST = 8;

/** The kinds that act after keys, and among which a higher bias hides a lower one. None of them keeps anything. */
const HIDING_EFFECTS: readonly string[] = ['follow', 'lookAt', 'focus', 'subtitle'];
const REPORTED_KINDS = TRACK_KIND_NAMES.filter(
  (kind) => trackKindRow(kind).reportsHidden || HIDING_EFFECTS.includes(kind),
);

type Sharing = Pick<Contributor, 'sequence' | 'section' | 'share' | 'bias'>;

/** The sections that compete for each value, from the lowest bias up. */
function competitorsOf({
  timeline,
  objects,
  constraints = {},
  overlays = [],
}: FrameExplanation): (readonly Sharing[])[] {
  const explanations = Object.values(objects).flatMap((own) => Object.values(own));
  if (timeline.camera) explanations.unshift(timeline.camera);
  const effects = [...Object.values(constraints), overlays].flatMap((own) =>
    HIDING_EFFECTS.map((kind) => own.filter((effect) => effect.kind === kind).sort((a, b) => a.bias - b.bias)),
  );
  return [...explanations.map(({ contributors }) => contributors), ...effects];
}

function keyOf(sequence: string | null | undefined, section: string | undefined): string {
  return JSON.stringify([sequence ?? null, section]);
}

/** Finds sections that play, and that a higher bias hides on every frame, in every instance. */
export class BiasRule implements FrameRule {
  /** The first frame on which each section was hidden. */
  private readonly hidden = new Map<string, number>();
  private readonly shown = new Set<string>();
  /** A list of active sections that have all shown, and so need no more checking. */
  private checkedList: unknown;

  constructor(
    private readonly document: TimelineDocument,
    private readonly evaluator: Evaluator,
  ) {}

  checkFrame(frame: number): number {
    const { active, pose } = this.evaluator;
    if (active.list === this.checkedList) return 0;
    const playing = new Set<string>();
    // A constraint that is easing in has no weight yet, and so is not explained.
    for (const { behavior, work } of active.list) {
      if (HIDING_EFFECTS.includes(behavior.kind)) playing.add(keyOf(work.instance.sequence, work.section.id));
    }
    for (const contributors of competitorsOf(explainFrame(this.evaluator))) {
      for (const { sequence, section, share, bias } of contributors) {
        const key = keyOf(sequence, section);
        playing.add(key);
        const isBelowTopBias = bias < contributors[contributors.length - 1].bias;
        if (share > 0) this.shown.add(key);
        else if (isBelowTopBias && !this.hidden.has(key)) this.hidden.set(key, frame);
      }
    }
    // Once all of these sections have shown, there is nothing to learn until others begin.
    if ([...playing].every((key) => this.shown.has(key))) this.checkedList = active.list;
    return EXPLAIN_COST * (pose.tokens.count + this.evaluator.solved.size);
  }

  findings(): RuleFinding[] {
    return allSequences(this.document).flatMap(([id, sequence]) =>
      REPORTED_KINDS.flatMap((kind) => sectionsOfKind(kind, sequence, id)).flatMap(
        ({ track, section, path }): RuleFinding[] => {
          const key = keyOf(id, section.id);
          const frame = this.hidden.get(key);
          const isKept = section.whenFinished === 'keep' && !HIDING_EFFECTS.includes(track.kind);
          if (frame === undefined || this.shown.has(key) || isKept) return [];
          return [
            {
              rule: 'hidden-section',
              frame,
              path: path(),
              message: `A higher bias hides ${path()} whenever it plays.`,
            },
          ];
        },
      ),
    );
  }
}
