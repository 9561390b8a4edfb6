import type { Activation } from '../evaluate/activation.js';
import type { Work } from '../evaluate/template.js';

const BEGINS = 'Its attach section begins here. To leave it where it was, set keepWorld on that section.';
const ENDS = 'Its attach section ends here. To leave it where it was, add one after it with no parent and keepWorld.';

/** Follows the attach sections from frame to frame, to explain the jumps that they cause. */
export class AttachWatch {
  /** The sections that played on the frame before, with their objects. */
  private playing = new Map<Work, string | undefined>();

  /** Takes the next frame's sections. It gives advice for each object whose attachment changes without `keepWorld`. */
  step(list: readonly Activation[]): Map<string | undefined, string> {
    const attaching = list.filter(({ behavior }) => behavior.attachment);
    const playing = new Map(attaching.map(({ work, objectId }) => [work, objectId]));
    const advice = new Map<string | undefined, string>();
    for (const [work, id] of this.playing) if (!playing.has(work)) advice.set(id, ENDS);
    for (const { work, objectId, behavior, data } of attaching) {
      if (this.playing.has(work)) continue;
      if (behavior.attachment?.(data).keepWorld) advice.delete(objectId);
      else advice.set(objectId, BEGINS);
    }
    this.playing = playing;
    return advice;
  }
}
