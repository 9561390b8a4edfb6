import { assetsOf } from '../../core/assets/references.js';
import { compile, recompile } from '../../core/compile/compile.js';
import { aspectOf } from '../../core/document/defaults.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { Player } from '../../core/evaluate/player.js';
import type { State } from '../../core/evaluate/state.js';
import { withClipPoses } from '../../core/format/gltf/clip-size.js';
import { readGlb } from '../../core/format/gltf/glb.js';
import { inspectModel } from '../../core/format/gltf/inspect.js';
import { type AnimatedNodes, readAnimatedNodes } from '../../core/format/gltf/retarget.js';
import { type ModelSize, wholeMotion } from '../../core/picture/motion.js';
import { overlayOf, subtitleLanguagesOf } from '../../core/picture/overlay.js';
import type { View } from '../../core/picture/types.js';
import { viewOfAll, viewOfState } from '../../core/picture/view.js';
import type { TimelineSource } from '../client/api.js';
import { AssetStore } from '../client/asset-store.js';
import { fetchVersion } from '../client/stored-version.js';
import type { Surface } from '../ui/surface.js';
import { Painter } from '../viewport/painter.js';

/** The width of the full video, which the live picture has no need to exceed. */
const MAX_WIDTH = 1280;

export interface LiveSceneOptions {
  readonly source: TimelineSource;
  readonly version: number;
  readonly staticUrl: string;
  /** Stops the downloads. */
  readonly signal: AbortSignal;
  /** Called when the scene can no longer be drawn. */
  onFailure(): void;
}

/** Draws the frames of one version, framed as its video frames them. */
export class LiveScene {
  /** Called when the last frame should be painted again. */
  onInvalid: (() => void) | undefined;
  private readonly painter: Painter;
  private readonly language: string | undefined;
  private player: Player;
  private state: State | undefined;
  private overview: View | undefined;

  /** Resolves once any frame can be drawn. @throws if a download fails or is stopped. */
  static async open(options: LiveSceneOptions): Promise<LiveScene> {
    const { source, version, signal } = options;
    const { document } = await fetchVersion(source, version);
    // A sound that fails leaves the picture and the other sounds to play.
    const assets = new AssetStore(source.api, () => undefined, signal);
    assets.add(await assets.all(assetsOf(document, 'model')));
    signal.throwIfAborted();
    for (const id of assetsOf(document, 'sound')) assets.sound(id);
    const scene = new LiveScene(document, assets, options);
    await scene.painter.loadModels(document);
    return scene;
  }

  private constructor(
    readonly document: TimelineDocument,
    readonly assets: AssetStore,
    private readonly options: LiveSceneOptions,
  ) {
    this.player = new Player(compile(document));
    this.language = subtitleLanguagesOf(document)[0];
    this.painter = new Painter({
      assets,
      staticUrl: options.staticUrl,
      invalidate: (): void => this.onInvalid?.(),
      report: options.onFailure,
      onContextLost: options.onFailure,
      onJointsChanged: (): void => this.useJoints(),
    });
  }

  /** Fills a surface with a frame, and returns whether it could. */
  paint(context: CanvasRenderingContext2D, surface: Surface, frame: number, isPlaying: boolean): boolean {
    const { document, player } = this;
    const { width, height } = surface;
    const density = Math.min(surface.density, MAX_WIDTH / width);
    try {
      const state = this.stateAt(frame);
      const overlay = overlayOf(state, this.language);
      const scene = { document, template: player.template, state, overlay, isSettled: true, isPlaying };
      this.painter.paint(context, scene, this.viewOf(state), { x: 0, y: 0, width, height }, density);
      return true;
    } catch {
      this.options.onFailure();
      return false;
    }
  }

  dispose(): void {
    this.painter.dispose();
    Painter.freeSharedResources();
  }

  private useJoints(): void {
    this.player = new Player(recompile(this.player.template, this.document, { joints: this.painter.joints }));
    this.state = undefined;
  }

  /** The same frame gives the same object, by which the painter knows that nothing has changed. */
  private stateAt(frame: number): State {
    if (this.state?.frame === frame) return this.state;
    this.player.seek(frame);
    this.state = this.player.state();
    return this.state;
  }

  private viewOf(state: State): View {
    const view = viewOfState(this.document, state);
    if (view) return view;
    this.overview ??= this.viewOfWholeMotion();
    return this.overview;
  }

  private viewOfWholeMotion(): View {
    const sizes = new Map<string, ModelSize>();
    const animated = new Map<string, AnimatedNodes>();
    const animatedOf = (id: string): AnimatedNodes => animated.get(id) as AnimatedNodes;
    for (const [id, bytes] of this.assets.local) {
      const glb = readGlb(bytes);
      animated.set(id, readAnimatedNodes(glb));
      sizes.set(id, withClipPoses(inspectModel(glb.gltf, glb.binary), id, animatedOf));
    }
    const points = wholeMotion(this.document, this.player.template, (id) => sizes.get(id));
    return viewOfAll(points, aspectOf(this.document));
  }
}
