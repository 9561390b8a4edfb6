import { html, type TemplateResult } from 'lit';
import { messageOf } from '../client/error-message.js';
import { button, inputOf } from '../ui/controls.js';
import { dialog } from '../ui/dialog.js';
import type { ListedTimeline, Listing } from './listing.js';
import { moveTimeline } from './timeline-requests.js';

export interface MoveHost {
  update(): void;
  close(): void;
  /** `folder` is spelt as the server has stored it. */
  moved(folder: string): void;
}

/** Asks which folder a timeline goes to, and moves it there. */
export class MoveDialog {
  private folder: string;
  private failure = '';
  private isMoving = false;

  constructor(
    private readonly listing: Listing,
    private readonly item: ListedTimeline,
    private readonly host: MoveHost,
  ) {
    this.folder = item.folder;
  }

  render(): TemplateResult {
    const type = (event: Event): void => {
      this.folder = inputOf(event).value;
    };
    const moveOnEnter = (event: KeyboardEvent): void => {
      if (event.key === 'Enter' && !event.isComposing) void this.move();
    };
    const selectAll = (event: Event): void => inputOf(event).select();
    const paths = this.listing.folders.map(({ path }) => path).filter(Boolean);
    const body = html`
      <input class="tall" aria-label="Folder to move it to" placeholder="act1/gate" list="folders" data-first
        spellcheck="false" autocapitalize="off" .value=${this.item.folder}
        @focus=${selectAll} @input=${type} @keydown=${moveOnEnter} />
      <datalist id="folders">${paths.map((path) => html`<option value=${path}></option>`)}</datalist>
      <p class="muted">Type a new name to make a folder, or nothing for the top level. A folder's links reach all that is in it.</p>
      <p class="prose danger" role="alert">${this.failure}</p>
      <div class="bar">
        <span class="grow"></span>
        ${button('Cancel', this.host.close)}
        ${button('Move', () => this.move(), { class: 'primary', disabled: this.isMoving })}
      </div>
    `;
    return dialog(`Move ${this.item.name}`, this.host.close, body);
  }

  private async move(): Promise<void> {
    if (this.isMoving) return;
    this.isMoving = true;
    this.host.update();
    try {
      this.host.moved(await moveTimeline(this.listing.api, this.item.id, this.folder));
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.isMoving = false;
    this.host.update();
  }
}
