import { compile } from '../compile/compile.js';
import { actionOf } from '../document/cut.js';
import { NO_LIMITS } from '../document/limits.js';
import type { SceneObject, TimelineDocument } from '../document/types.js';
import { Player } from '../evaluate/player.js';
import type { State } from '../evaluate/state.js';
import type { Template } from '../evaluate/template.js';
import { timecode } from '../math/timecode.js';
import { burnInOf, lensText } from './burn-in-text.js';
import { drawStateOf, HIDDEN } from './draw-state.js';
import { withDrawnFocus } from './focus.js';
import { isSameDrawState, isSameView } from './frame-change.js';
import { areaWithinBars } from './letterbox.js';
import { falloffOf } from './lighting.js';
import type { BoundsLookup } from './model-bounds.js';
import { type ModelSize, peakIntensities, tracePaths, wholeMotion } from './motion.js';
import type { Picture } from './options.js';
import { chooseLanguage, overlayOf, subtitleLanguagesOf } from './overlay.js';
import { pruneScene } from './prune-scene.js';
import { Relevance } from './relevance.js';
import { roundDrawState, roundView } from './rounding.js';
import { drawablesOf, type SceneDrawables } from './scene-drawables.js';
import type { DrawState, FrameChange, Overlay, PictureFormat, Script, StaticScene, View } from './types.js';
import { viewOfAll, viewOfState } from './view.js';

type Camera = Extract<SceneObject, { kind: 'camera' }>;
type Writable<Fields> = { -readonly [Name in keyof Fields]: Fields[Name] };

/** An object without the fields that draw states replace or that do not show, so that they stay out of cache keys. */
function staticPart(object: SceneObject, peaks: ReadonlyMap<string, number>): SceneObject[] {
  const { id } = object;
  if (object.kind === 'empty' || object.kind === 'camera') return [];
  if (object.kind === 'atmosphere') return [{ id, kind: 'atmosphere' }];
  if (object.kind === 'light') {
    const intensity = peaks.get(id) ?? object.intensity;
    return [{ id, kind: 'light', type: object.type, intensity, ...falloffOf(object) }];
  }
  if (object.kind === 'model') {
    const { asset, node, assetUnits, hiddenNodes } = object;
    return [{ id, kind: 'model', asset, node, assetUnits, hiddenNodes }];
  }
  return [{ id, kind: object.kind, unlit: object.unlit }];
}

/** What depends on the whole timeline is worked out on its action, so that a re-cut changes no picture. */
function uncut(document: TimelineDocument, template: Template): [TimelineDocument, Template] {
  if (!document.cut) return [document, template];
  const action = actionOf(document);
  const played = template.spans?.find(({ isHandle }) => !isHandle)?.action;
  return [action, played ?? compile(action, { limits: NO_LIMITS, joints: template.joints })];
}

/** The objects that a stage loads for a document. */
export function drawnObjectsOf(document: TimelineDocument, template: Template): SceneObject[] {
  // Exposure is set by a light's intensity at rest. One that has none, and is only keyed up, is exposed for its peak.
  const unset = document.objects.flatMap((object) => (object.kind === 'light' && !object.intensity ? [object.id] : []));
  const peaks = unset.length > 0 ? peakIntensities(...uncut(document, template), unset) : new Map<string, number>();
  return document.objects.flatMap((object) => staticPart(object, peaks));
}

/** What a stage loads for a document. */
export function staticSceneOf(document: TimelineDocument, template: Template): StaticScene {
  const { background, ground, groundHeight } = document.environment ?? {};
  return {
    environment: { background, ground, groundHeight },
    objects: drawnObjectsOf(document, template),
    paths: tracePaths(...uncut(document, template)),
  };
}

/**
 * Writes the scripts of one timeline. A script holds only what its frames show: on a frame where an object can affect
 * no pixel it is written as hidden, and one that is hidden throughout is left out.
 */
export class Scripter {
  readonly staticScene: StaticScene;
  private readonly player: Player;
  private readonly cameras: ReadonlyMap<string, Camera>;
  private readonly languages: readonly string[];
  private readonly relevance: Relevance;
  private readonly groups: SceneDrawables['groups'];
  private overview: { aspect: number; view: View } | undefined;

  constructor(
    private readonly document: TimelineDocument,
    private readonly template: Template,
    /** Gives the size of a model, which is needed to frame a timeline that has no camera. */
    private readonly modelOf: (asset: string) => ModelSize | undefined = () => undefined,
    readonly boundsOf: BoundsLookup = () => undefined,
  ) {
    this.player = new Player(template);
    this.staticScene = staticSceneOf(document, template);
    const { drawables, groups } = drawablesOf(this.staticScene.objects, boundsOf);
    this.relevance = new Relevance(this.staticScene, drawables);
    this.groups = groups;
    this.languages = subtitleLanguagesOf(document);
    this.cameras = new Map(
      document.objects.flatMap((object) => (object.kind === 'camera' ? [[object.id, object]] : [])),
    );
  }

  /** @throws PlayblastError if the picture asks for subtitles in a language that the document lacks. */
  script(frames: readonly number[], picture: Picture): Script {
    const { width, height, quality } = picture;
    const aspect = this.document.aspect ?? width / height;
    const area = areaWithinBars(picture, this.document.aspect);
    const lastDrawStates = new Map<SceneObject, DrawState>();
    const kept = new Set<SceneObject>();
    let lastView: View | undefined;
    let lastOverlayText = '{}';
    const changes = frames.map((frame): FrameChange => {
      const { state, view, overlay, format: sceneFormat } = this.frameAt(frame, picture);
      const camera = this.cameras.get(picture.camera ?? state.camera ?? '');
      const relevant = this.relevance.objectsOn(state.objects, view, sceneFormat);
      for (const object of relevant) kept.add(object);
      const drawStates: [string, DrawState][] = [];
      for (const object of kept) {
        const drawState = relevant.has(object) ? roundDrawState(drawStateOf(object, state.objects[object.id])) : HIDDEN;
        if (!isSameDrawState(lastDrawStates.get(object) ?? HIDDEN, drawState)) drawStates.push([object.id, drawState]);
        lastDrawStates.set(object, drawState);
      }
      const change: Writable<FrameChange> = {};
      if (drawStates.length > 0) change.drawStates = Object.fromEntries(drawStates);
      if (!isSameView(lastView, view)) change.view = view;
      lastView = view;
      const overlayText = JSON.stringify(overlay);
      if (overlayText !== lastOverlayText) change.overlay = overlay;
      lastOverlayText = overlayText;
      if (picture.burnIn) {
        const burnIn = burnInOf(this.document, state, camera, lensText(view, aspect), picture.title);
        const sourceTime = picture.movie && timecode(picture.movie.sourceStart + frame, this.template.rate);
        change.burnIn = sourceTime ? { ...burnIn, timecode: sourceTime } : burnIn;
      }
      return change;
    });
    const keptGroups = this.groups.filter((group) => group.some((object) => kept.has(object)));
    for (const object of keptGroups.flat()) kept.add(object);
    const format = { width, height, quality, ...(area && { area }) };
    return pruneScene({ ...format, staticScene: this.staticScene, frames: changes }, kept);
  }

  /** Evaluates one frame. Its `format` is that of the scene, within any black bars. */
  frameAt(frame: number, picture: Picture): { state: State; view: View; overlay: Overlay; format: PictureFormat } {
    const { quality } = picture;
    const aspect = this.document.aspect ?? picture.width / picture.height;
    const { width, height } = areaWithinBars(picture, this.document.aspect) ?? picture;
    this.player.seek(frame);
    const state = this.player.state();
    const seen = viewOfState({ objects: [...this.cameras.values()] }, state, picture.camera) ?? this.overviewAt(aspect);
    const overlay = overlayOf(state, chooseLanguage(this.languages, picture.subtitles));
    return { state, view: roundView(withDrawnFocus(seen, quality)), overlay, format: { width, height, quality } };
  }

  private overviewAt(aspect: number): View {
    if (this.overview?.aspect !== aspect) {
      const motion = wholeMotion(...uncut(this.document, this.template), this.modelOf);
      this.overview = { aspect, view: viewOfAll(motion, aspect) };
    }
    return this.overview.view;
  }
}
