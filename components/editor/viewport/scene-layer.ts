import { assetsOf } from '../../../core/assets/references.js';
import { evaluate } from '../../../core/evaluate/player.js';
import { overlayOf } from '../../../core/picture/overlay.js';
import { viewOfState } from '../../../core/picture/view.js';
import type { Surface } from '../../ui/surface.js';
import type { Painter } from '../../viewport/painter.js';
import type { Projector } from '../../viewport/projector.js';
import type { Editor } from '../context/editor.js';
import { shownLanguage } from '../model/add-overlay.js';

/** The viewport's 3D picture, under its guides. three.js is not fetched until `load` is called. */
export class SceneLayer {
  /** Undefined until it has loaded, and after `dispose`. */
  painter: Painter | undefined;
  /** Why there is no picture. It is empty unless something has failed. */
  errorMessage = '';
  private isFetching = false;

  constructor(
    private readonly editor: Editor,
    private readonly surface: Surface,
  ) {}

  /** Whether the picture shows all that it will, which is nothing if it has failed. */
  get isComplete(): boolean {
    return this.errorMessage !== '' || (this.painter !== undefined && !this.painter.isLoading);
  }

  /** It does nothing if the scene is loaded, is loading or has failed. */
  load(): void {
    if (this.painter || this.isFetching || this.errorMessage) return;
    const { host, assets, report } = this.editor;
    this.isFetching = true;
    import('../../viewport/painter.js').then(
      (module) => {
        this.isFetching = false;
        this.painter = new module.Painter({
          assets,
          staticUrl: host.staticUrl,
          invalidate: host.update,
          report,
          onJointsChanged: (): void => this.shareJoints(),
        });
        host.update();
      },
      () => this.fail('The 3D view could not be downloaded.'),
    );
  }

  /** With `hasOverlay`, fades and subtitles are painted over the picture. */
  paint(context: CanvasRenderingContext2D, { view, picture }: Projector, hasOverlay: boolean): void {
    const { painter, surface } = this;
    const { session, playback, settings } = this.editor;
    if (!painter) return;
    const scene = {
      document: session.shown,
      template: session.player.template,
      state: session.state,
      isSettled: !session.cancelGesture,
      isPlaying: playback.isPlaying,
      overlay: hasOverlay ? overlayOf(session.state, shownLanguage(session.shown, settings.subtitles)) : undefined,
    };
    try {
      painter.paint(context, scene, view, picture, surface.density);
    } catch {
      this.fail('This browser has no WebGL, so there is no 3D view. Everything else works.');
    }
  }

  /** False if the scene is not ready. A frame with no camera leaves the canvas as it is. */
  paintThumbnail(canvas: HTMLCanvasElement, frame: number): boolean {
    const { session } = this.editor;
    if (!this.painter) return false;
    const state = evaluate(session.player.template, frame);
    const view = viewOfState(session.shown, state);
    return !view || this.painter.paintThumbnail(canvas, state, view, session.state);
  }

  /** Frees the scene. `load` makes it again. */
  dispose(): void {
    this.painter?.dispose();
    this.painter = undefined;
  }

  private shareJoints(): void {
    const { painter } = this;
    const { session } = this.editor;
    if (!painter) return;
    const names = assetsOf(session.shown, 'model').map((asset) => [asset, painter.jointNames(asset)] as const);
    session.setJoints(painter.joints, new Map(names));
  }

  private fail(errorMessage: string): void {
    this.dispose();
    this.errorMessage = errorMessage;
    this.editor.host.update();
  }
}
