/** The settings of the timeline, or of the sub-sequence that is open. */

import { html, type TemplateResult } from 'lit';
import type { TimelineDocument } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { cutListOf } from '../../../core/edit/cut-list.js';
import { type Choice, checkbox, field, select, textInput } from '../../ui/controls.js';
import type { Editor } from '../context/editor.js';
import { fieldEdit } from '../model/change.js';
import type { Session } from '../model/session.js';
import { aspectField } from './aspect-field.js';
import { colorInput } from './color-input.js';
import { numberField } from './number-field.js';

const RATES: readonly (readonly [string, string])[] = [
  ['12', '12'],
  ['24000/1001', '23.976'],
  ['24', '24'],
  ['25', '25'],
  ['30000/1001', '29.97'],
  ['30', '30'],
  ['48', '48'],
  ['50', '50'],
  ['60000/1001', '59.94'],
  ['60', '60'],
  ['120', '120'],
];
/** The colour that takes the sky's place when the sky is turned off. */
const PLAIN_BACKGROUND = '#202430';

/** The settings that only the root has. */
function rootFields({ session, playback }: Editor): TemplateResult {
  const { environment = {}, loop = false } = session.shown;
  const { background, ground = true } = environment;
  const fps = `${session.shown.fps}`;
  const rates: readonly Choice[] = RATES.some(([rate]) => rate === fps) ? RATES : [fps, ...RATES];
  const set = (fields: Record<string, unknown>): boolean => session.apply({ type: 'setDocument', set: fields });
  const setRate = (rate: string): boolean => set({ fps: Number(rate) || rate });
  const setLoop = (loops: boolean): void => {
    if (set({ loop: loops })) playback.loops = loops;
  };
  const setGround = (hasGround: boolean): boolean => set({ environment: { ...environment, ground: hasGround } });
  const setBackground = (color: string | undefined): boolean =>
    set({ environment: { ...environment, background: color } });
  const sky = checkbox('Sky', !background, (hasSky) => setBackground(hasSky ? undefined : PLAIN_BACKGROUND));
  const startFrame = numberField(session, {
    label: 'Number of the first frame',
    value: session.shown.startFrame ?? 0,
    step: 1,
    begin: () => (frame) => ({ type: 'setDocument', ...fieldEdit('startFrame', Math.round(frame) || undefined) }),
  });
  return html`
    ${field('Starts at', startFrame)}
    ${field('Rate', select('Frames a second', fps, rates, setRate))}
    ${aspectField(session)}
    ${field('Loop', checkbox('Loop the timeline', loop, setLoop))}
    ${field('Ground', checkbox('Ground', ground, setGround))}
    ${field('Sky', sky, background ? colorInput('Background', background, setBackground) : '')}
  `;
}

/** A timeline that has been cut has two lengths. Its own is changed by trimming its last shot. */
function cutLengthFields(session: Session, cut: NonNullable<TimelineDocument['cut']>): TemplateResult {
  const { frameCount } = session.shown;
  const timeline = numberField(session, {
    label: 'Length in frames',
    value: frameCount,
    step: 1,
    min: 1,
    begin(): (frames: number) => Command {
      const shot = cutListOf(session.document).length - 1;
      return (frames) => ({ type: 'trimShot', shot, end: Math.round(frames) - frameCount });
    },
  });
  const action = numberField(session, {
    label: 'Length of the action in frames',
    value: cut.actionFrameCount,
    step: 1,
    min: 1,
    begin: () => (frames) => ({ type: 'setDocument', set: { cut: { ...cut, actionFrameCount: Math.round(frames) } } }),
  });
  return html`${field('Frames', timeline)}${field('Action', action)}`;
}

export function renderSettings(editor: Editor): TemplateResult {
  const { session } = editor;
  const { name = '', frameCount } = session.focus.sequence;
  const { sequence } = session.focus.address;
  const isRoot = sequence === undefined;
  const set = (fields: Record<string, unknown>): Command =>
    isRoot ? { type: 'setDocument', set: fields } : { type: 'setSequence', sequence, set: fields };
  const rename = (text: string): boolean => session.apply(set({ name: text || undefined }));
  const length = numberField(session, {
    label: 'Length in frames',
    value: frameCount,
    step: 1,
    min: 1,
    begin: () => (frames) => set({ frameCount: Math.round(frames) }),
  });
  const { cut } = session.shown;
  return html`
    <section class="stack">
      <h3>${isRoot ? 'Timeline' : 'This sequence'}</h3>
      ${field('Name', textInput('Name of the timeline', name, rename, sequence ?? 'Untitled'))}
      ${isRoot && cut ? cutLengthFields(session, cut) : field('Frames', length)}
      ${isRoot ? rootFields(editor) : ''}
    </section>
  `;
}
