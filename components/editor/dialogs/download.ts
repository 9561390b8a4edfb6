/** Downloading the document being edited. */

import { actionOf } from '../../../core/document/cut.js';
import type { ExportOptions } from '../../../core/document/format-options.js';
import { FORMATS, type WritableFormat } from '../../../core/format/table.js';
import { loadModule } from '../../client/load-module.js';
import { BLOCKED_DOWNLOAD_ADVICE, download, isSandboxed } from '../../ui/files.js';
import type { Editor } from '../context/editor.js';

/** The server records each dump that it gives out, so that a later merge from the game recognises it. */
async function recordDump(
  { host, dirty, baseVersion }: Editor,
  object: string | undefined,
  isUncut: boolean,
): Promise<void> {
  const { source } = host;
  if (source.kind !== 'timeline' || dirty) return;
  const query = new URLSearchParams({ format: 'dump', version: `${baseVersion?.version}` });
  if (object) query.set('object', object);
  if (isUncut) query.set('uncut', 'true');
  await source.api.send(`${source.path}/file?${query}`);
}

/** Resolves with whether the file is sure to have been handed to the browser. It tells the user of any failure. */
export async function downloadAs(
  editor: Editor,
  format: WritableFormat,
  options: ExportOptions = {},
  isUncut = false,
): Promise<boolean> {
  const { object, language } = options;
  const { session, assets } = editor;
  const document = isUncut ? actionOf(session.document) : session.document;
  try {
    const { writeFile } = await loadModule(import('../saving/formats.js'));
    const { bytes, warnings } = await writeFile(document, format, assets, options, session.limits);
    // If this fails, the game's next merge is refused as a conflict, which loses nothing.
    if (format === 'dump') recordDump(editor, object, isUncut).catch(() => undefined);
    const stem = language === undefined ? (object ?? editor.title) : `${editor.title}.${language}`;
    download(`${stem}${FORMATS[format].endings[0]}`, bytes);
    const remarks = warnings.map(({ message }) => message);
    if (isSandboxed()) remarks.push(BLOCKED_DOWNLOAD_ADVICE);
    if (remarks.length > 0) editor.notify({ text: remarks.join('\n'), stays: isSandboxed() });
    return !isSandboxed();
  } catch (error) {
    editor.report(error);
    return false;
  }
}

/** Downloads a `.timeline`. With no server, the document then counts as saved. */
export async function downloadTimeline(editor: Editor): Promise<boolean> {
  const { document } = editor.session;
  const isDownloaded = await downloadAs(editor, 'timeline');
  if (isDownloaded) editor.saver.markSaved(document);
  return isDownloaded;
}
