/** All that the strip does by dragging, as buttons for the keyboard and for fingers, with takes and inserting time. */
import { html, type TemplateResult } from 'lit';
import type { Command } from '../../../core/edit/command.js';
import { lengthOf } from '../../../core/edit/cut-list.js';
import { button, field, textInput } from '../../ui/controls.js';
import { dialog } from '../../ui/dialog.js';
import type { Editor } from '../context/editor.js';
import { addTake, reorder, repeatShot, type TrimKind, trim } from '../model/shot-edits.js';
import { ShotListCache, type StripShot, shotAt, stripShotsOf } from '../model/shot-list.js';
import { counted } from '../model/wording.js';

const TRIMS: readonly (readonly [kind: TrimKind, label: string, noun: string])[] = [
  ['start', 'Start', 'the start'],
  ['end', 'End', 'the end'],
  ['roll', 'Roll', 'the next cut'],
  ['slip', 'Slip', 'the action'],
];

/** It acts on the shot under the playhead, and keeps the playhead in that shot. */
class ShotDialog {
  private readonly cache = new ShotListCache();
  /** How many frames each button moves, inserts or removes. */
  private step = 1;

  constructor(private readonly editor: Editor) {}

  render(): TemplateResult {
    const { session } = this.editor;
    const cached = this.cache.of(session.document);
    const shots = cached.length > 0 ? cached : stripShotsOf(session.document);
    const shot = shotAt(shots, session.frame);
    const stepField = textInput('Frames for each press', `${this.step}`, (text) => this.setStep(text));
    const insert = (count: number): boolean =>
      session.apply({ type: 'insertTime', frame: Math.floor(session.frame), count });
    const body = html`
      ${field('By frames', html`<span class="short-field">${stepField}</span>`)}
      ${TRIMS.map(([kind, label, noun]) => field(label, this.trimButtons(shots, shot, kind, noun)))}
      ${field('Order', this.orderButtons(shots, shot))}
      ${field('Takes', html`<span class="bar wraps">${this.takeButtons(shot)}</span>`)}
      ${field(
        'At playhead',
        button('Insert time', () => insert(this.step)),
        button('Remove time', () => insert(-this.step)),
      )}
      <div class="bar wraps">
        ${button('Split here', () => session.apply({ type: 'splitShot', frame: Math.floor(session.frame) }))}
        ${button('Repeat the shot', () => session.apply(repeatShot(session.document, shot.index)))}
        ${button('Remove the shot', () => session.apply({ type: 'removeShot', shot: shot.index }))}
      </div>
    `;
    const title = `${shot.label}, ${counted(lengthOf(shot), 'frame')}`;
    return dialog(title, () => this.editor.open(undefined), body, { shape: 'aside', staysOpen: false });
  }

  private setStep(text: string): void {
    const step = Number(text);
    if (Number.isInteger(step) && step > 0) this.step = step;
    else this.editor.session.refuse(new Error(`Type a whole number of frames. It is still ${this.step}.`));
    this.editor.set({});
  }

  private applyAndShow(command: Command, frame: number): void {
    const { session } = this.editor;
    if (session.apply(command)) session.seek(frame);
  }

  private trimButtons(shots: readonly StripShot[], shot: StripShot, kind: TrimKind, noun: string): TemplateResult[] {
    return ([-1, 1] as const).map((direction) => {
      const run = (): void => {
        const { command, edgeFrame } = trim(shots, shot.index, kind, direction * this.step);
        this.applyAndShow(command, edgeFrame);
      };
      const label = `Move ${noun} ${direction < 0 ? 'earlier' : 'later'}`;
      const disabled = kind === 'roll' && shot === shots.at(-1);
      return button(label, run, { icon: direction < 0 ? 'minus' : 'plus', repeats: true, disabled });
    });
  }

  private orderButtons(shots: readonly StripShot[], { index }: StripShot): TemplateResult[] {
    return ([-1, 1] as const).map((direction) => {
      const { command, start } = reorder(shots, index, index + direction);
      const disabled = shots[index + direction] === undefined;
      return button(direction < 0 ? 'Earlier' : 'Later', () => this.applyAndShow(command, start), { disabled });
    });
  }

  private takeButtons({ index: shot, takes }: StripShot): TemplateResult {
    const { session } = this.editor;
    const buttons = takes?.ids.map((_, i) => {
      const take = i + 1;
      const pressed = take === takes.current;
      const remove = (): boolean => session.apply({ type: 'removeTake', shot, take });
      return html`
        ${button(`Take ${take}`, () => session.apply({ type: 'switchTake', shot, take }), { pressed })}
        ${pressed ? '' : button(`Delete take ${take}`, remove, { icon: 'remove' })}
      `;
    });
    return html`${buttons}${button('New take', () => session.apply(addTake(session)))}`;
  }
}

export function openShotDialog(editor: Editor): void {
  const shotDialog = new ShotDialog(editor);
  editor.playback.pause();
  editor.open(() => shotDialog.render());
}
