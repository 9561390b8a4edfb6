import { PlayblastError, quote } from '../error.js';
import { frameNumber } from '../math/frame-number.js';
import { activeRange, DEFAULT_FAR, DEFAULT_NEAR } from './defaults.js';
import { pathTo } from './path.js';
import { unknownObject } from './references.js';
import { type FoundSection, playingSections } from './traverse.js';
import type { SceneObject, TimelineDocument } from './types.js';

type Objects = ReadonlyMap<string, SceneObject>;

const LONGEST_CYCLE_SHOWN = 12;

/**
 * Walks up the parents of `id`, and returns the cycle that it runs into, if any. `cleared` holds the objects that are
 * known to lead to no cycle, and gains those of this walk.
 */
function findCycle(
  id: string,
  parentOf: (id: string) => string | undefined,
  cleared: Set<string>,
): string[] | undefined {
  const trail = new Set<string>();
  for (let next: string | undefined = id; next !== undefined && !cleared.has(next); next = parentOf(next)) {
    if (trail.has(next)) {
      const walked = [...trail, next];
      return walked.slice(walked.indexOf(next));
    }
    trail.add(next);
  }
  for (const passed of trail) cleared.add(passed);
  return undefined;
}

function cycleError(cycle: readonly string[], when: string, path: string): PlayblastError {
  const shown = cycle.length > LONGEST_CYCLE_SHOWN ? [...cycle.slice(0, 4), '…', ...cycle.slice(-4)] : cycle;
  return new PlayblastError('cycle', `an object is its own ancestor${when}: ${shown.join(' → ')}`, { path });
}

/**
 * Returns the objects by id. It refuses a repeated id, an unknown parent or `focusOn`, a cycle of parents, a camera
 * with two lenses, and one whose far plane is not beyond its near one.
 */
export function indexObjects(list: readonly SceneObject[]): Objects {
  const objects = new Map<string, SceneObject>();
  list.forEach((object, index) => {
    const invalid = (field: string, message: string): PlayblastError =>
      new PlayblastError('invalid-document', message, { path: pathTo('objects', index, field) });
    if (objects.has(object.id)) throw invalid('id', `another object has the id ${quote(object.id)}`);
    if (object.kind === 'camera') {
      const { near = DEFAULT_NEAR, far = DEFAULT_FAR } = object;
      if (far <= near) throw invalid('far', `expected more than near, ${near}, found ${far}`);
      if (object.fov !== undefined && object.focalLength !== undefined) {
        throw invalid('focalLength', 'give either this or fov, not both');
      }
    }
    objects.set(object.id, object);
  });
  const cleared = new Set<string>();
  list.forEach((object, index) => {
    const { id, parent } = object;
    if (object.kind === 'camera' && object.focusOn !== undefined && !objects.has(object.focusOn))
      throw unknownObject(object.focusOn, objects, pathTo('objects', index, 'focusOn'));
    if (parent !== undefined && !objects.has(parent))
      throw unknownObject(parent, objects, pathTo('objects', index, 'parent'));
    const cycle = findCycle(id, (child) => objects.get(child)?.parent, cleared);
    if (!cycle) return;
    const closing = list.findIndex((object) => object.id === cycle.at(-2));
    throw cycleError(cycle, '', pathTo('objects', closing, 'parent'));
  });
  return objects;
}

/**
 * The check of attachments gives up after this many steps, so that a huge file is still read quickly. Evaluation breaks
 * any cycle that remains.
 */
const MAX_ATTACH_STEPS = 2_000_000;

/**
 * Refuses `attach` sections of the root that make an object its own ancestor. Those of sub-sequences depend on
 * bindings and timing, and are left to evaluation.
 */
export function checkAttachments(document: TimelineDocument, objects: Objects): void {
  const changes = playingSections('attach', document)
    .map((found) => ({ found, ...activeRange(found.section, document) }))
    .filter(({ start, end }) => start < end)
    .flatMap(({ found, start, end }) => [
      { frame: start, found, begins: true },
      { frame: end, found, begins: false },
    ])
    .sort((a, b) => a.frame - b.frame);
  const active = new Map<string, FoundSection<'attach'>[]>();
  let steps = 0;
  const parentOf = (id: string): string | undefined => {
    steps++;
    const winner = active.get(id)?.at(-1);
    return winner ? (winner.section.parent ?? undefined) : objects.get(id)?.parent;
  };
  let changed: FoundSection<'attach'>[] = [];
  for (const [index, { frame, found, begins }] of changes.entries()) {
    const others = (active.get(found.track.object) ?? []).filter((other) => other !== found);
    active.set(found.track.object, begins ? [...others, found] : others);
    changed.push(found);
    steps += others.length;
    if (steps > MAX_ATTACH_STEPS) return;
    if (changes[index + 1]?.frame === frame) continue;
    const cleared = new Set<string>();
    for (const { track, path } of changed.reverse()) {
      const cycle = findCycle(track.object, parentOf, cleared);
      if (cycle) throw cycleError(cycle, ` on frame ${frameNumber(frame, document)}`, pathTo(path(), 'parent'));
    }
    changed = [];
  }
}
