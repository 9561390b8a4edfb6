import type { LibraryItem } from '../../client/library-client.js';
import { loadModule } from '../../client/load-module.js';
import type { Editor } from '../context/editor.js';
import type { ImportReceiver } from '../context/import-request.js';
import type { ImportDialog } from './import-dialog.js';

/** The dialog brings in glTF, and so is loaded only now. A failure is reported, and gives undefined. */
async function loadDialog(editor: Editor, receiver?: ImportReceiver): Promise<ImportDialog | undefined> {
  const [loading] = await Promise.allSettled([loadModule(import('./import-dialog.js'))]);
  if (loading.status === 'fulfilled') return new loading.value.ImportDialog(editor, receiver);
  editor.report(loading.reason);
  return undefined;
}

/** An OTIO file or an EDL is taken as a cut only if it comes by itself. */
function cutAmong(files: readonly File[]): File | undefined {
  return files.length === 1 && /\.(otio|edl)$/i.test(files[0].name) ? files[0] : undefined;
}

/** Opens the import dialog, or conforms to a cut. A `receiver` takes the result instead of the editor. */
export async function startImport(
  editor: Editor,
  files: readonly File[] | Promise<readonly File[]>,
  receiver?: ImportReceiver,
): Promise<void> {
  // The dialog reports files that cannot be read.
  const [dialog, [read]] = await Promise.all([loadDialog(editor, receiver), Promise.allSettled([files])]);
  if (!dialog) return;
  editor.session.cancelGesture?.();
  const cut = read.status === 'fulfilled' && !receiver ? cutAmong(read.value) : undefined;
  if (cut) {
    await loadModule(import('./import-cut.js')).then(
      ({ conformTo }) => conformTo(editor, cut),
      (error) => editor.report(error),
    );
    return;
  }
  await dialog.open(files);
}

/** Imports an asset of the library as if its file had been dropped. */
export async function startLibraryImport(editor: Editor, item: LibraryItem): Promise<void> {
  editor.open(undefined);
  editor.library?.forgetEntry(item.name);
  const dialog = await loadDialog(editor);
  if (!dialog) return;
  editor.session.cancelGesture?.();
  await dialog.openLibraryItem(item);
}
