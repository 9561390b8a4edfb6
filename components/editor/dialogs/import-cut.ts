/** An OTIO file or an EDL that is dropped on the editor re-cuts the timeline, as one undo step. */
import { conform } from '../../../core/editorial/conform.js';
import type { Editor } from '../context/editor.js';

const MAX_LISTED_WARNINGS = 8;

/** It tells the user of any failure. */
export async function conformTo(editor: Editor, file: File): Promise<void> {
  const { session } = editor;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { command, warnings } = conform(session.document, bytes, {
      earlier: [editor.savedDocument, ...session.earlierLengths],
    });
    const remarks = warnings.slice(0, MAX_LISTED_WARNINGS).map(({ message }) => message);
    if (warnings.length > remarks.length) remarks.push(`And ${warnings.length - remarks.length} more.`);
    const stays = remarks.length > 0;
    editor.open(undefined);
    if (!command) {
      editor.notify({
        text: ['Nothing has changed: the timeline has this cut already.', ...remarks].join('\n'),
        stays,
      });
      return;
    }
    if (!session.apply(command)) return;
    const { document } = session;
    editor.notify({
      text: [`Re-cut as in ${file.name}.`, ...remarks].join('\n'),
      stays,
      action: ['Undo', (): void => session.undo()],
      lastsWhile: () => session.document === document,
    });
  } catch (error) {
    editor.report(error);
  }
}
