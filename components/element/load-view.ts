import type { TimelineDocument } from '../../core/document/types.js';
import { loadModule } from '../client/load-module.js';
import type { ElementHost, ModeView } from '../ui/mode-view.js';
import { openWithSessionPrompt } from './session-prompt.js';

/**
 * The editor and the review player are separate downloads, and this fetches only the one that the element's `mode`
 * needs. `given` returns any document that the page has set.
 */
export async function loadView(host: ElementHost, given: () => TimelineDocument | undefined): Promise<ModeView> {
  if (host.element.mode === 'review') {
    const { openReview } = await loadModule(import('../review/review.js'));
    return openWithSessionPrompt(host, openReview);
  }
  const { openEditor } = await loadModule(import('../editor/shell/editor-view.js'));
  return openWithSessionPrompt(host, (editorHost) => openEditor(editorHost, given));
}
