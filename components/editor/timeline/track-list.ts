/** The names of the tracks and their channels, beside the dope sheet. */

import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import type { SceneObject, Sequence } from '../../../core/document/types.js';
import { button } from '../../ui/controls.js';
import { icon } from '../../ui/icons.js';
import { singleClick } from '../../ui/single-click.js';
import { styled } from '../../ui/styled.js';
import { addTrackDialog } from '../dialogs/add.js';
import { channelLabel, trackName } from '../model/names.js';
import { toggleTrackMuted } from '../model/section-groups.js';
import { ROW_HEIGHT, type Row, rowsOf } from './rows.js';
import { selectionOf } from './sheet-input.js';
import type { TimelineView } from './timeline-view.js';

/** This many rows beyond those in sight are in the page too, so that Tab can reach them. */
const SPARE_ROWS = 3;

export class TrackList {
  rows: readonly Row[] = [];
  scrollTop = 0;
  private readonly scroller = createRef<HTMLElement>();
  /** The ids of the tracks whose channels are listed. */
  private readonly expanded = new Set<string>();
  /** The sequence that `rows` was made from. It is undefined when they must be made again. */
  private listedSequence: Sequence | undefined;
  private lastSelectedTrack: string | undefined;

  constructor(private readonly view: TimelineView) {}

  scrollBy(pixels: number): void {
    this.scroller.value?.scrollBy(0, pixels);
  }

  /** Scrolls to the selected track, or to the selected object's, if that has changed since the last call. */
  revealSelection(): void {
    const { selection, cancelGesture } = this.view.editor.session;
    const drivesObject = ({ track }: Row): boolean => 'object' in track && track.object === selection.object;
    const track = selection.track ?? this.rows.find(drivesObject)?.key;
    if (track === this.lastSelectedTrack) return;
    this.lastSelectedTrack = track;
    const top = ROW_HEIGHT * this.rows.findIndex(({ key }) => key === track);
    const scroller = this.scroller.value;
    if (top < 0 || !scroller || cancelGesture) return;
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + ROW_HEIGHT - scroller.clientHeight));
  }

  /** Only the rows that fit in `heightPixels` are put in the page. */
  render(heightPixels: number): TemplateResult {
    const { editor } = this.view;
    const { focus, selection, shown, isReadOnly } = editor.session;
    if (this.listedSequence !== focus.sequence) {
      this.rows = rowsOf(focus.sequence, this.expanded);
      this.listedSequence = focus.sequence;
    }
    const first = Math.max(0, Math.floor(this.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const inSight = this.rows.slice(first, first + Math.ceil(heightPixels / ROW_HEIGHT) + 2 * SPARE_ROWS);
    const items = guard([this.rows, first, inSight.length, selection, shown.objects, isReadOnly], () =>
      repeat(
        inSight,
        ({ key }) => key,
        (row) => this.renderRow(row),
      ),
    );
    const size = styled({ height: this.rows.length * ROW_HEIGHT, 'padding-top': first * ROW_HEIGHT });
    const addTrack = (): void => editor.open(() => addTrackDialog(editor));
    const onScroll = ({ target }: Event): void => {
      this.scrollTop = (target as HTMLElement).scrollTop;
      editor.host.update();
    };
    return html`
      <div class="tracks">
        <div class="bar heading">
          <nav class="bar grow" aria-label="Sequences">${this.renderBreadcrumbs()}</nav>
          ${isReadOnly ? '' : button('Add a track', addTrack, { icon: 'plus' })}
        </div>
        <div class="scroll grow" ${ref(this.scroller)} @scroll=${onScroll}>
          <ul aria-label="Tracks" ${size}>${items}</ul>
        </div>
      </div>
    `;
  }

  private renderBreadcrumbs(): TemplateResult[] {
    const { session } = this.view.editor;
    const { labels, path } = session.focus;
    const rootLabel = session.shown.cut ? 'Action, uncut' : 'Tracks';
    return labels.map((label, depth) => {
      if (depth === path.length) return html`<b class="clip">${depth > 0 ? label : rootLabel}</b>`;
      const goUp = (): void => session.enter(path.slice(0, depth));
      return html`${button(label, goUp, { class: 'quiet crumb' })}${icon('on', 12)}`;
    });
  }

  private objectOf({ track }: Row): SceneObject | undefined {
    if (!('object' in track)) return undefined;
    const { shown, focus } = this.view.editor.session;
    const objectId = focus.resolve(track.object);
    return shown.objects.find(({ id }) => id === objectId);
  }

  private renderExpander({ track, channel, key }: Row, name: string): TemplateResult {
    if (track.kind !== 'keys' || channel) return html`<span class="fold"></span>`;
    const isExpanded = this.expanded.has(key);
    const toggle = (): void => {
      if (isExpanded) this.expanded.delete(key);
      else this.expanded.add(key);
      this.listedSequence = undefined;
      this.view.editor.host.update();
    };
    return html`
      <button
        type="button"
        class="quiet icon fold"
        aria-label="Channels of ${name}"
        aria-expanded=${isExpanded}
        @click=${singleClick(toggle)}
      >
        ${icon(isExpanded ? 'down' : 'on', 13)}
      </button>
    `;
  }

  private renderRow(row: Row): TemplateResult {
    const { session } = this.view.editor;
    const { track, channel } = row;
    const object = this.objectOf(row);
    const name = channel ? channelLabel(channel) : trackName(track, object);
    const iconName = track.kind === 'keys' && object ? object.kind : track.kind;
    const isCurrent = session.selection.track === track.id && session.selection.channel === channel;
    const select = (): void => session.select({ ...selectionOf(this.view, row), isTrack: !channel });
    const mute = (): boolean => session.apply(toggleTrackMuted(session, track.id as string));
    const muteOptions = { icon: 'hidden', class: 'mute', pressed: track.muted === true } as const;
    return html`
      <li class="row bar ${channel ? 'channel' : ''} ${isCurrent ? 'current' : ''} ${track.muted ? 'off' : ''}">
        ${this.renderExpander(row, name)}
        <button type="button" class="quiet name grow" aria-current=${isCurrent} @click=${select}>
          ${channel ? '' : icon(iconName, 14)}
          <span class="clip">${name}</span>
        </button>
        ${channel || session.isReadOnly ? '' : button(`Mute ${name}`, mute, muteOptions)}
      </li>
    `;
  }
}
