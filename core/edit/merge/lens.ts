/** A camera has a `fov` or a `focalLength`, and never both, so the two are merged as one value. */
import type { SceneObject } from '../../document/types.js';
import { describeValue, mapVersions, type Place, type Versions } from './clash.js';
import type { Decisions } from './decisions.js';
import type { FieldMerger } from './fields.js';

type Lens = readonly [fov: number | undefined, focalLength: number | undefined];

function describeLens([fov, focalLength]: Lens): string {
  if (focalLength !== undefined) return `${describeValue(focalLength)} mm`;
  return fov === undefined ? describeValue(fov) : `${describeValue(fov)}°`;
}

/** There are none unless a version of the object has a `focalLength`. */
export function lensMergers(
  decisions: Decisions,
  place: Place,
  objects: Versions<SceneObject | undefined>,
): Record<string, FieldMerger> {
  const lenses = mapVersions(
    objects,
    (object): Lens => (object?.kind === 'camera' ? [object.fov, object.focalLength] : [undefined, undefined]),
  );
  if (Object.values(lenses).every(([, focalLength]) => focalLength === undefined)) return {};
  const [fov, focalLength] = decisions.take(place.child('lens'), lenses, describeLens);
  return { fov: () => fov, focalLength: () => focalLength };
}
