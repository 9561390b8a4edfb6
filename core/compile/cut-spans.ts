/** Compiles a document's cut into the spans that a player reads. */
import { placeShots, type Span, spansOf } from '../document/cut.js';
import { handleAction, handleOf } from '../document/handle-action.js';
import type { TimelineDocument } from '../document/types.js';
import { Evaluator } from '../evaluate/evaluator.js';
import { NONE } from '../evaluate/row-layout.js';
import { cameraOf, shotOf } from '../evaluate/state.js';
import type { CutSpan, Template } from '../evaluate/template.js';

/** The uncut action of a document. */
export interface CompiledAction {
  readonly document: TimelineDocument;
  readonly template: Template;
  /** Compiles the action of a handle, which also plays before frame 0. */
  compileHandle(handle: TimelineDocument): Template;
}

type HandleContent = Pick<CutSpan, 'action' | 'camera' | 'shot'>;

/** A handle has the camera and the name of the nearest of its shot's own frames. */
function compileHandle(
  action: CompiledAction,
  side: 'head' | 'tail',
  { own, in: firstShown, name }: Span['shot'],
): HandleContent {
  const handle = handleOf(side, own, firstShown);
  const evaluator = new Evaluator(action.template, {}).forOtherFrames();
  evaluator.frame = handle.inside;
  evaluator.run();
  const camera = cameraOf(evaluator.pose);
  return {
    action: action.compileHandle(handleAction(action.document, handle, camera)),
    camera: camera === null ? NONE : action.template.scene.indexOf.get(camera),
    shot: name ?? shotOf(evaluator.pose),
  };
}

/** A handle compiles when it is first played. */
export function compileSpans(document: TimelineDocument, action: CompiledAction): CutSpan[] {
  const shotIndices = new Map(placeShots(document).map(({ start }, index) => [start, index]));
  return spansOf(document).map(({ start, end, shift, part, shot }): CutSpan => {
    const place = { start, end, shift, shotIndex: shotIndices.get(shot.start) as number };
    if (part === 'own')
      return { ...place, isHandle: false, action: action.template, camera: undefined, shot: shot.name };
    let compiled: HandleContent | undefined;
    const content = (): HandleContent => {
      compiled ??= compileHandle(action, part, shot);
      return compiled;
    };
    return {
      ...place,
      isHandle: true,
      get action(): Template {
        return content().action;
      },
      get camera(): number | undefined {
        return content().camera;
      },
      get shot(): string | null | undefined {
        return content().shot;
      },
    };
  });
}
