/** The File dialog's row that bakes the timeline for a game. */

import type { TemplateResult } from 'lit';
import type { ExportOptions } from '../../../core/document/format-options.js';
import { FORMATS } from '../../../core/format/table.js';
import { button, field, select } from '../../ui/controls.js';
import type { Editor } from '../context/editor.js';
import { downloadAs } from './download.js';

/** By the label of each choice, the axes and units that it bakes in. */
const SPACES: Readonly<Record<string, ExportOptions>> = {
  'Right-handed, Y up, metres': { axes: 'rh-y-up', units: 'm' },
  'Left-handed, Y up, metres (Unity)': { axes: 'lh-y-up', units: 'm' },
  'Right-handed, Z up, metres': { axes: 'rh-z-up', units: 'm' },
  'Left-handed, Z up, cm (Unreal)': { axes: 'lh-z-up', units: 'cm' },
};
const LABELS = Object.keys(SPACES);
const chosenLabels = new WeakMap<Editor, string>();

export function bakeRow(editor: Editor, isUncut: () => boolean): TemplateResult {
  const chosenLabel = (): string => chosenLabels.get(editor) ?? LABELS[0];
  const start = (): Promise<boolean> => {
    editor.open(undefined);
    return downloadAs(editor, 'cutscene', SPACES[chosenLabel()], isUncut());
  };
  return field(
    'For a game',
    select('Axes and units', chosenLabel(), LABELS, (label) => chosenLabels.set(editor, label)),
    button(FORMATS.cutscene.label, start, { icon: 'download', text: true }),
  );
}
