/** Finds cuts across the line between two subjects, after which they have swapped sides in the picture. */
import { RADIANS_PER_DEGREE } from '../math/quaternion.js';
import { add, subtract, times, type Vector3 } from '../math/vector.js';

/** Where a view and its subjects are, by the subjects' ids. */
export interface Staging {
  readonly camera: Vector3;
  readonly subjects: ReadonlyMap<string, Vector3>;
}

/** A camera within this angle of the line, or of straight above it, is on neither side. */
const NEUTRAL_SINE = Math.sin(2 * RADIANS_PER_DEGREE);
/** Two subjects that are nearer than this over the ground, in metres, have no line. */
const LEAST_DISTANCE = 0.05;

/** It is 1 or −1 by the side of the line that the camera is on, and 0 for neither. */
function sideOf({ camera, subjects }: Staging, first: string, second: string): number {
  const a = subjects.get(first) as Vector3;
  const b = subjects.get(second) as Vector3;
  const line = subtract(b, a);
  const lineLength = Math.hypot(line[0], line[2]);
  if (lineLength < LEAST_DISTANCE) return 0;
  const toCamera = subtract(camera, times(add(a, b), 0.5));
  const aside = (line[0] * toCamera[2] - line[2] * toCamera[0]) / lineLength;
  return Math.abs(aside) > NEUTRAL_SINE * Math.hypot(...toCamera) ? Math.sign(aside) : 0;
}

/** The first pair of subjects that both sides of a cut have, and whose line the camera crosses. */
export function crossedPair(before: Staging, after: Staging): [string, string] | undefined {
  const shared = [...after.subjects.keys()].filter((id) => before.subjects.has(id));
  for (const [index, first] of shared.entries()) {
    for (const second of shared.slice(index + 1)) {
      if (sideOf(before, first, second) * sideOf(after, first, second) < 0) return [first, second];
    }
  }
  return undefined;
}
