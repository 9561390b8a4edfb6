/** Leaves out of a script all that none of its frames shows, so that those things stay out of its key in the cache. */
import type { SceneObject } from '../document/types.js';
import { boxAt, unite } from '../math/box.js';
import { HIDDEN } from './draw-state.js';
import { frustumOf, touches } from './frustum.js';
import type { DrawState, FrameChange, Script } from './types.js';

const NUMBERS_PER_PIECE = 6;

/** The pieces of the scene's paths that are in view on some frame. */
export function pathsInView(script: Script): number[] {
  const { paths } = script.staticScene;
  if (paths.length === 0) return [];
  const frustums = script.frames.flatMap(({ view }) => (view ? [frustumOf(view, script.area ?? script)] : []));
  const kept: number[] = [];
  for (let at = 0; at < paths.length; at += NUMBERS_PER_PIECE) {
    const from = boxAt([paths[at], paths[at + 1], paths[at + 2]]);
    const box = unite(from, boxAt([paths[at + 3], paths[at + 4], paths[at + 5]]));
    if (frustums.some((frustum) => touches(box, frustum))) kept.push(...paths.slice(at, at + NUMBERS_PER_PIECE));
  }
  return kept;
}

/** Objects of one kind keep their order, which settles surfaces that coincide and the copies of a model. */
function byKind(a: SceneObject, b: SceneObject): number {
  return Number(a.kind > b.kind) - Number(a.kind < b.kind);
}

/**
 * Keeps only the objects in `kept`, and the pieces of paths that are in view on some frame. The objects get their
 * positions as ids. One that has no state on the first frame is written there as hidden.
 */
export function pruneScene(script: Script, kept: ReadonlySet<SceneObject>): Script {
  const objects = script.staticScene.objects.filter((object) => kept.has(object)).sort(byKind);
  const newIds = new Map(objects.map(({ id }, index) => [id, String(index)]));
  const frames = script.frames.map(({ drawStates = {}, ...others }, index): FrameChange => {
    const renamed: Record<string, DrawState> = {};
    if (index === 0) for (const id of newIds.values()) renamed[id] = HIDDEN;
    for (const [id, drawState] of Object.entries(drawStates)) renamed[newIds.get(id) as string] = drawState;
    return Object.keys(renamed).length > 0 ? { drawStates: renamed, ...others } : others;
  });
  const staticScene = {
    environment: script.staticScene.environment,
    objects: objects.map((object, index) => ({ ...object, id: String(index) })),
    paths: pathsInView(script),
  };
  return { ...script, staticScene, frames };
}
