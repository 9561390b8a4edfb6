/** Tells the changes that were made from those that follow from them, and which of the latter can be seen. */

import { allSequences, isCustomTrack } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import { isEqual } from '../edit/difference.js';
import { withoutGeneratedIds } from '../edit/merge/content.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { Offset, ROW } from '../evaluate/row-layout.js';
import { cameraOf } from '../evaluate/state.js';
import { causeOf, dependencyCount } from './constraint-causes.js';
import type { Explanation } from './difference-runs.js';
import type { FrameEffects } from './timeline-differences.js';

/** For each property that may be solved, the kinds of track that can set it after its keys. */
const SOLVING_KINDS: Readonly<Record<string, readonly string[]>> = {
  translation: ['attach', 'follow', 'shake'],
  rotation: ['attach', 'lookAt', 'shake'],
  scale: ['attach'],
  focusDistance: ['focus'],
};

/** What an object itself says of a solved property. The keys of a transform are left out, as its states hold them. */
function settingsOf(document: TimelineDocument, id: string, property: string): unknown {
  const own = allSequences(document)
    .flatMap(([, { tracks }]) => tracks)
    .filter((track) => 'object' in track && track.object === id);
  const solving = own.filter(({ kind }) => SOLVING_KINDS[property].includes(kind)).map(withoutGeneratedIds);
  const object = document.objects.find((other) => other.id === id);
  if (property !== 'focusDistance' || object?.kind !== 'camera') return solving;
  const keyed = own.filter(
    (track) =>
      !isCustomTrack(track) && track.kind === 'keys' && track.sections.some(({ channels }) => channels?.focusDistance),
  );
  return [solving, object.focusOn, object.focusDistance, keyed.map(withoutGeneratedIds)];
}

/** The cameras that a frame is seen through: the live one, and the one that it blends from. */
export function camerasInUse({ pose }: Evaluator, { blended }: FrameEffects): (string | null | undefined)[] {
  return [cameraOf(pose), blended?.blend?.from];
}

/** Each method is about the frame that both evaluators last ran. */
export class KnockOns {
  private readonly edited = new Map<string, boolean>();

  constructor(
    private readonly documents: readonly [base: TimelineDocument, next: TimelineDocument],
    private readonly evaluators: readonly Evaluator[],
    private readonly nameOf: (id: string) => string,
  ) {}

  /** Whether the object's own settings for a solved property differ. */
  isEdited(id: string, property: string): boolean {
    const key = `${property} ${id}`;
    if (!this.edited.has(key)) {
      const [before, after] = this.documents.map((document) => settingsOf(document, id, property));
      this.edited.set(key, !isEqual(before, after));
    }
    return this.edited.get(key) as boolean;
  }

  /** Whether an object is a camera with nothing attached, whose moves thus show only while it is in use. */
  isBareCamera(id: string): boolean {
    return this.evaluators.every(({ pose: { scene, values } }) => {
      const row = scene.indexOf.get(id) as number;
      return (
        scene.kinds[row] === 'camera' && scene.ids.every((_, child) => values[child * ROW + Offset.parent] !== row)
      );
    });
  }

  explain(id: string, property: string): Explanation {
    return {
      cause: (): string | undefined => causeOf(this.evaluators, id, property, this.nameOf),
      rank: (): number => (this.isEdited(id, property) ? 0 : dependencyCount(this.evaluators[1], id)),
    };
  }
}
