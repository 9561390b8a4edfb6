import { html, type TemplateResult } from 'lit';
import { clamp } from '../../../core/math/vector.js';
import { styled } from '../../ui/styled.js';
import { renderScene } from '../panels/scene-panel.js';
import { renderSide } from '../panels/side.js';
import { type Divider, divider } from './divider.js';
import { DropTarget } from './drop-target.js';
import { renderToolbar } from './toolbar.js';
import { renderTransport } from './transport.js';
import { renderViewport } from './viewport-overlay.js';
import type { Workspace } from './workspace.js';

type PanelName = 'side' | 'outliner' | 'tracks' | 'lower';

/** A panel's width or height, in pixels. */
interface SizeLimits {
  readonly initial: number;
  readonly min: number;
  readonly max: number;
}

/** Up to this width the editor is laid out for a phone. The styles use the same number. */
const NARROW_WIDTH = 560;
/** From this width the outliner has a column of its own. */
const OUTLINER_WIDTH = 1100;
/** Below this height the viewport has no room for a notice. */
const SHORT_HEIGHT = 380;
/** From this height there is room for the strip of shots. */
const LEAST_HEIGHT_FOR_STRIP = 340;
/** The styles use the same number. */
const STRIP_HEIGHT = 56;

const DIVIDERS: Readonly<Record<PanelName, Pick<Divider, 'label' | 'side'>>> = {
  side: { label: 'Width of the side panel', side: 'right' },
  outliner: { label: 'Width of the outliner', side: 'left' },
  tracks: { label: 'Width of the track list', side: 'left' },
  lower: { label: 'Height of the timeline', side: 'below' },
};

/** Arranges the editor's panels for the element's size, and keeps the sizes that the user drags them to. */
export class Layout {
  private box: { readonly width: number; readonly height: number };
  private stripHeight = 0;
  private readonly draggedSizes = new Map<PanelName, number>();
  private readonly dropTarget: DropTarget;
  private readonly observer: ResizeObserver;

  constructor(private readonly workspace: Workspace) {
    const { host } = workspace;
    this.dropTarget = new DropTarget(workspace);
    this.box = host.element.getBoundingClientRect();
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.box = contentRect;
      host.update();
    });
    this.observer.observe(host.element);
  }

  render(): TemplateResult {
    const { workspace, dropTarget, hasOutliner } = this;
    const { session, settings, dialog } = workspace;
    const isNarrow = this.box.width <= NARROW_WIDTH;
    const showsSide = settings.showsSide ?? (!isNarrow && !session.isReadOnly);
    // A notice lies over the picture, where there are no controls. If that cannot be seen, it takes a row of its own.
    const isNoticeApart = dialog.isOpen || isNarrow || this.box.height < SHORT_HEIGHT;
    const notice = workspace.notices.render();
    const strip =
      this.box.height < LEAST_HEIGHT_FOR_STRIP
        ? undefined
        : workspace.shotStrip.render(this.box.width - this.sizeOf('tracks') - 1);
    this.stripHeight = strip ? STRIP_HEIGHT : 0;
    const widths = {
      '--side-width': this.sizeOf('side'),
      '--outliner-width': this.sizeOf('outliner'),
      '--tracks-width': this.sizeOf('tracks'),
    };
    return html`
      <div
        class="editor ${dropTarget.isActive ? 'dropping' : ''}"
        ?inert=${dialog.isOpen}
        @dragover=${dropTarget}
        @dragleave=${dropTarget}
        @drop=${dropTarget}
        ${styled(widths)}
      >
        ${renderToolbar(workspace, showsSide)}
        <div class="upper">
          ${hasOutliner ? this.renderOutliner() : ''}
          <div class="notice-area">
            ${renderViewport(workspace, workspace.viewport)}
            ${isNoticeApart ? '' : notice}
          </div>
          ${showsSide ? html`${this.renderDivider('side')}${renderSide(workspace, hasOutliner)}` : ''}
        </div>
        ${this.renderDivider('lower')}
        ${renderTransport(workspace)}
        ${strip}
        <div class="lower" part="timeline" ${styled({ height: this.sizeOf('lower') })}>
          ${workspace.timeline.render(this.renderDivider('tracks'))}
        </div>
      </div>
      ${dialog.render()}
      ${isNoticeApart ? notice : ''}
    `;
  }

  dispose(): void {
    this.observer.disconnect();
  }

  private get hasOutliner(): boolean {
    return this.box.width >= OUTLINER_WIDTH && !this.workspace.session.isReadOnly;
  }

  private limitsOf(name: PanelName): SizeLimits {
    const { width, height } = this.box;
    switch (name) {
      case 'side':
        return { initial: Math.min(280, 0.33 * width), min: 220, max: width / 2 };
      case 'outliner':
        return { initial: 220, min: 160, max: width / 3 };
      case 'tracks':
        return { initial: this.hasOutliner ? 220 : clamp(0.22 * width, 124, 200), min: 80, max: width / 2 };
      case 'lower': {
        const usual = clamp(0.36 * (height - this.stripHeight) - 24, 82, 320);
        // On a phone, the timeline takes all the height that the bars and the picture do not need.
        const spare = width <= NARROW_WIDTH ? height - this.stripHeight - 74 - 0.8 * width : 0;
        return { initial: Math.max(usual, spare), min: 30, max: height - this.stripHeight - 150 };
      }
    }
  }

  private sizeOf(name: PanelName): number {
    const { initial, min, max } = this.limitsOf(name);
    return Math.round(clamp(this.draggedSizes.get(name) ?? initial, min, Math.max(min, max)));
  }

  private renderDivider(name: PanelName): TemplateResult {
    const { label, side } = DIVIDERS[name];
    const { min, max } = this.limitsOf(name);
    const resize = (size: number): void => {
      this.draggedSizes.set(name, size);
      this.workspace.host.update();
    };
    return divider({ label, side, size: this.sizeOf(name), min, max, resize });
  }

  private renderOutliner(): TemplateResult {
    return html`
      <div class="outliner" part="outliner">
        <div class="scroll grow">${renderScene(this.workspace)}</div>
      </div>
      ${this.renderDivider('outliner')}
    `;
  }
}
