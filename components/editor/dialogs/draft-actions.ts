/** Recovering drafts, as the user sees it. */

import { messageOf } from '../../client/error-message.js';
import { confirmDialog } from '../../ui/dialog.js';
import { timeAgo } from '../../ui/words.js';
import type { Editor } from '../context/editor.js';
import type { Conflict } from '../saving/conflict.js';
import type { Draft, LeftDraft } from '../saving/draft.js';
import type { Recovery } from '../saving/draft-controller.js';
import { openConflictDialog } from './conflict.js';

/** A page that is being reloaded may release its draft only after the new page has listed the drafts. */
const RECHECK_MS = 3000;

export const describeDraft = ({ savedAt }: LeftDraft): string =>
  `Unsaved edits from a closed tab${savedAt ? `, ${timeAgo(savedAt)}` : ''}`;

function notifyRecovered(editor: Editor): void {
  const { session } = editor;
  const { document } = session;
  editor.notify({
    text: 'Your unsaved edits have been recovered.',
    action: ['Discard', (): void => session.undo()],
    stays: true,
    lastsWhile: () => session.document === document && editor.dirty,
  });
}

function askAboutClashes(editor: Editor, conflict: Conflict): void {
  editor.notify(undefined);
  openConflictDialog(editor, {
    conflict,
    title: 'Recover your unsaved edits',
    introduction:
      'Some of the things that you changed have been changed again since. ' +
      'Everything that is not listed here is kept from both.',
    sideNames: { mine: 'Mine', theirs: 'Current' },
    confirmLabel: 'Recover',
    confirm: (choices) => conflict.resolve(choices).then(() => notifyRecovered(editor), editor.report),
    cancel: () => offerDraft(editor),
  });
}

/** If the user closes the list of clashes, or the recovery fails, the draft stays on offer. */
async function reportRecovery(editor: Editor, recovering: Promise<Recovery>): Promise<Recovery['outcome'] | 'failed'> {
  try {
    const recovery = await recovering;
    if (recovery.outcome === 'recovered') notifyRecovered(editor);
    if (recovery.outcome === 'conflict') askAboutClashes(editor, recovery.conflict);
    return recovery.outcome;
  } catch (error) {
    const text = `Your unsaved edits could not be recovered now. They are kept, under File. ${messageOf(error)}`;
    editor.notify({ text, isError: true });
    return 'failed';
  }
}

export async function recoverDraft(editor: Editor, { id }: LeftDraft): Promise<void> {
  const outcome = await reportRecovery(editor, editor.drafts.recover(id));
  if (outcome === 'gone') editor.notify({ text: 'Another tab has recovered or discarded those edits.' });
  if (outcome === 'already-saved') editor.notify({ text: 'The timeline has all of those edits already.' });
}

export function askToDiscardDraft(editor: Editor, draft: LeftDraft): void {
  const question = {
    title: 'Discard these edits?',
    text: `${describeDraft(draft)}. They cannot be brought back afterwards.`,
    confirmLabel: 'Discard the edits',
    confirm: (): unknown => editor.drafts.discard(draft.id).then(() => offerDraft(editor), editor.report),
  };
  editor.open(() => confirmDialog(question, () => editor.open(undefined)));
}

function offerDraft(editor: Editor): void {
  const { drafts } = editor;
  const [draft, ...others] = drafts.left;
  if (!draft) return;
  const more = others.length > 0 ? ` File lists ${others.length} more.` : '';
  editor.notify({
    text: `${describeDraft(draft)}.${more}`,
    action: ['Recover', (): unknown => recoverDraft(editor, draft)],
    otherAction: ['Discard…', (): void => askToDiscardDraft(editor, draft)],
    stays: true,
    lastsWhile: () => drafts.left.some(({ id }) => id === draft.id),
  });
}

/**
 * Brings back what this element was editing, and otherwise offers what closed tabs have left. `inMemory` is the draft
 * of the element's previous editor, if the page has not been reloaded since.
 */
export async function recoverOnOpening(editor: Editor, inMemory: Draft | undefined): Promise<void> {
  const { drafts, signal } = editor;
  const refresh = (): Promise<void> => drafts.refresh().catch(() => undefined);
  await refresh();
  const own = drafts.left.find(({ isOwn }) => isOwn);
  const recovering = inMemory ? drafts.recoverDraft(inMemory) : own && drafts.recover(own.id);
  const outcome = recovering && (await reportRecovery(editor, recovering));
  if (outcome === 'recovered' || outcome === 'failed' || outcome === 'conflict') return;
  offerDraft(editor);
  if (drafts.left.length > 0) return;
  const timer = setTimeout(() => void refresh().then(() => offerDraft(editor)), RECHECK_MS);
  signal.addEventListener('abort', () => clearTimeout(timer));
}
