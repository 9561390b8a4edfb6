import type { ShownFinding } from '../model/checks.js';
import type { Editor } from './editor.js';

/** The findings to show. Asking for them also starts any checks that newly loaded models or a new version call for. */
export function findingsOf({
  checks,
  session,
  host: { source },
  baseVersion,
  savedDocument,
  dirty,
}: Editor): readonly ShownFinding[] {
  checks.useModels(session.player.template.joints, session.jointNames);
  if (source.kind === 'timeline' && baseVersion) checks.useSaved(source, baseVersion.version, savedDocument);
  return checks.shown(dirty);
}
