import { html, type TemplateResult } from 'lit';
import { findSequence } from '../../../core/document/traverse.js';
import type { Sequence } from '../../../core/document/types.js';
import type { Contributor, SectionSource } from '../../../core/evaluate/explain.js';
import type { ConstraintExplanation } from '../../../core/evaluate/explain-effects.js';
import { frameNumber } from '../../../core/math/frame-number.js';
import type { PropertyName } from '../../../core/tables/properties.js';
import { formatNumber } from '../../ui/words.js';
import type { Editor } from '../context/editor.js';
import {
  activeConstraints,
  CONSTRAINTS_OF,
  constraintLabel,
  replacedShare,
  selectSource,
} from '../model/active-constraints.js';
import { explainObject } from '../model/explain.js';
import { propertyOf } from '../model/key-targets.js';
import { trackName } from '../model/names.js';
import { trackIn } from '../model/selection.js';
import type { Session } from '../model/session.js';
import { targetLabel } from '../model/targets.js';

type Source = SectionSource | Contributor | ConstraintExplanation;

function detailOf({ shown }: Session, source: Source): string {
  if (!('share' in source)) {
    return `ended on frame ${formatNumber(frameNumber(source.frame, source.sequence ? {} : shown))}`;
  }
  const manner = 'kind' in source ? constraintLabel(shown, source) : source.blend;
  return `${manner}, bias ${source.bias}, weight ${formatNumber(source.weight, 2)}`;
}

function sourceEntry({ session }: Editor, id: string, source: Source): TemplateResult {
  const sequence = findSequence(session.shown, source.sequence ?? undefined) as Sequence;
  const track = trackIn(sequence, source.track);
  const name = track ? trackName(track, session.object) : source.track;
  const title = source.sequence ? `${name} in ${source.sequence}` : name;
  const effect = 'share' in source ? `${Math.round(100 * source.share)}%` : 'kept';
  return html`
    <li>
      <button type="button" class="quiet entry" @click=${(): void => selectSource(session, id, source)}>
        <b>${effect}</b><span>${title}<br />${detailOf(session, source)}</span>
      </button>
    </li>
  `;
}

/** What else has a part in a value, besides the sections that are listed. */
function remarkOn({ shown, state, object }: Session, id: string, property: PropertyName): string | undefined {
  if (property === 'focusDistance' && object?.kind === 'camera' && object.focusOn !== undefined) {
    return `Where no section sets it, it is the depth of ${targetLabel(shown, { object: object.focusOn })}.`;
  }
  const { keyed, parent, joint } = state.objects[id];
  if (!keyed || parent === null || !['translation', 'rotation', 'scale'].includes(property)) return undefined;
  return `It is held by ${targetLabel(shown, { object: parent, joint })}, and moves with that.`;
}

/** The sections behind a property's value: its constraints, and then the strongest keys. Each leads to its own track. */
export function renderWhy(editor: Editor, id: string, property: PropertyName): TemplateResult {
  const { session } = editor;
  const constraints = activeConstraints(session, id).filter(({ kind }) => CONSTRAINTS_OF[property]?.includes(kind));
  const keyedShare = 1 - replacedShare(constraints, property);
  const keys = Object.entries(explainObject(session.player, session.shown, id))
    .filter(([component]) => propertyOf(component) === property)
    .flatMap(([, { kept, contributors }]) => [
      ...kept,
      ...contributors.map((contributor) => ({ ...contributor, share: contributor.share * keyedShare })),
    ]);
  // A section that drives several components is listed once.
  const bySection = new Map(
    [...keys, ...constraints].map((source) => [`${source.sequenceId} ${source.section}`, source]),
  );
  const entries = [...bySection.values()].reverse().map((source) => sourceEntry(editor, id, source));
  const none = entries.length === 0 ? 'No section drives it on this frame, so this is its rest pose.' : undefined;
  const remark = remarkOn(session, id, property) ?? none;
  return html`<ul class="why">${entries}${remark ? html`<li class="muted">${remark}</li>` : ''}</ul>`;
}
