import { allSequences, sectionsOfKind } from '../document/traverse.js';
import type { SceneObject, TimelineDocument } from '../document/types.js';
import type { Warning } from '../error.js';

/** Warns of the focus, atmosphere, fades and subtitles that a file of these objects' motion leaves out. */
export function droppedLook(document: TimelineDocument, written: readonly SceneObject[]): Warning[] {
  const hasSections = (kind: 'focus' | 'fade' | 'subtitle'): boolean =>
    allSequences(document).some(([, sequence]) => sectionsOfKind(kind, sequence).length > 0);
  const isFocused = (object: SceneObject): boolean =>
    object.kind === 'camera' && (object.fStop ?? object.focusDistance ?? object.focusOn) !== undefined;
  const dropped: string[] = [];
  if (written.some(isFocused) || hasSections('focus')) dropped.push('focus');
  if (document.objects.some(({ kind }) => kind === 'atmosphere')) dropped.push('the atmosphere');
  if (hasSections('fade')) dropped.push('fades');
  if (hasSections('subtitle')) dropped.push('subtitles');
  if (dropped.length === 0) return [];
  return [{ code: 'dropped-look', message: `This format has no place for: ${dropped.join(', ')}.` }];
}
