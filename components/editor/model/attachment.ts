import type { SectionOf } from '../../../core/document/types.js';
import type { Target } from '../../../core/evaluate/constraint.js';
import type { SectionSource } from '../../../core/evaluate/section-source.js';
import { findFocus } from './focus.js';
import { sectionIn } from './selection.js';
import type { Session } from './session.js';

export interface Attachment {
  readonly target: Target;
  readonly source: SectionSource;
}

/** What an Attach section has made an object's parent on the current frame. Undefined if none has. */
export function attachmentOf({ player, state, shown }: Session, id: string): Attachment | undefined {
  const { parent } = state.objects[id];
  if (parent === null) return undefined;
  const why = player.explain().objects[id]?.parent;
  const source = why?.contributors.find(({ share }) => share === 1) ?? why?.kept.at(-1);
  const owner = source && findFocus(shown, (focus) => focus.id === source.sequenceId);
  if (!source || !owner) return undefined;
  const section = sectionIn(owner.sequence, source) as SectionOf<'attach'> | undefined;
  return { target: { object: parent, joint: section?.joint }, source };
}
