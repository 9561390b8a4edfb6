import { ACTIONS } from '../context/actions.js';
import type { Editor } from '../context/editor.js';
import { shortcutOf } from '../context/keymaps.js';
import { helpDialog } from '../dialogs/help.js';
import { saveOrDownload } from '../dialogs/save-actions.js';

/** Cancels a gesture or a pick, or else deselects the keys or the section. Returns whether there was anything to end. */
function runEscape({ session, picker }: Editor): boolean {
  if (session.cancelGesture) {
    session.cancelGesture();
    return true;
  }
  if (picker.request) {
    picker.cancel();
    return true;
  }
  const { keys, section, object } = session.selection;
  if (!keys?.length && !section) return false;
  session.select({ object });
  return true;
}

/** Returns whether the editor took the key. */
export function runShortcut(editor: Editor, event: KeyboardEvent): boolean {
  const { session, host, viewport } = editor;
  if (editor.onGrabKey) {
    editor.onGrabKey(event);
    return true;
  }
  if (event.key === 'Escape') return runEscape(editor);
  const shortcut = shortcutOf(host.element.keymap, event);
  if (!shortcut) return false;
  if (shortcut === 'help') {
    editor.open(() => helpDialog(editor));
    return true;
  }
  // During a gesture, a shortcut is taken and does nothing.
  if (session.cancelGesture && !viewport.isFlying) return true;
  const isEdit = shortcut === 'save' || ACTIONS[shortcut].edits;
  if (isEdit && session.isReadOnly) return false;
  if (shortcut === 'save') saveOrDownload(editor);
  else ACTIONS[shortcut].run(editor);
  return true;
}
