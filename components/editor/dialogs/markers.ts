import { html, type TemplateResult } from 'lit';
import type { Marker } from '../../../core/document/types.js';
import { frameNumber } from '../../../core/math/frame-number.js';
import { button, textInput } from '../../ui/controls.js';
import { dialog } from '../../ui/dialog.js';
import type { Editor } from '../context/editor.js';
import { addMarker, moveMarker, removeMarker, renameMarker } from '../model/markers.js';
import { readFrame } from '../model/playhead.js';

function markerLine({ session }: Editor, { frame, name = '' }: Marker, index: number): TemplateResult {
  const { document, player } = session;
  const number = `${frameNumber(frame, document)}`;
  const rename = (text: string): boolean => session.apply(renameMarker(session.document, index, text.trim()));
  const move = (text: string): void => {
    const wanted = readFrame(text, { ...document, frame }, player.template.rate);
    session.apply(wanted instanceof Error ? wanted : moveMarker(session.document, index, wanted));
  };
  const remove = (): boolean => session.apply(removeMarker(session.document, index));
  return html`
    <li class="bar">
      ${button(`Go to the marker on ${number}`, () => session.seek(frame), { icon: 'marker' })}
      <span class="short-field">${textInput(`Frame of the marker on ${number}`, number, move)}</span>
      ${textInput(`Name of the marker on ${number}`, name, rename, 'Name')}
      ${button(`Delete the marker on ${number}`, remove, { icon: 'remove' })}
    </li>
  `;
}

export function markersDialog(editor: Editor): TemplateResult {
  const { session } = editor;
  const { markers = [] } = session.document;
  const body = html`
    <ul class="stack">${markers.map((marker, index) => markerLine(editor, marker, index))}</ul>
    ${button('Add a marker at the playhead', () => session.apply(addMarker(session)), { icon: 'plus', text: true })}
  `;
  return dialog('Markers', () => editor.open(undefined), body, { shape: 'aside', staysOpen: false });
}
