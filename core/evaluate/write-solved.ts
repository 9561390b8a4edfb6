/** Puts solved transforms and focus distances into a pose, so that whatever reads the pose sees them. */
import { type Matrix, positionOf, rotationOf, scaleOf, type Transform } from '../math/matrix.js';
import { inverseOf, nest, WORLD } from '../math/space.js';
import type { FrameSolver } from './frame-solver.js';
import type { Pose } from './pose.js';
import { Mask, NONE, Offset, ROW } from './row-layout.js';

/** What a pose's row cannot tell about an object that was solved. */
export interface SolvedObject {
  /** Its transform before constraints. */
  readonly keyed: Transform;
  /** The matrix from the space of `keyed` to the world. */
  readonly space: Matrix;
  /** An uneven scale above it may shear it, and a transform cannot hold that. */
  readonly world: Matrix;
  readonly joint: string | undefined;
}

interface Write {
  readonly row: number;
  readonly mask: number;
  readonly transform: Transform;
  readonly focusDistance: number | undefined;
}

const MASKS = {
  follow: Mask.translation,
  lookAt: Mask.rotation,
  shake: Mask.translation | Mask.rotation,
  focus: 0,
  attachment: Mask.translation | Mask.rotation | Mask.scale,
};

/** An object's transform within its parent object, whatever joint and offset lie between them. */
function transformInParent(solver: FrameSolver, row: number, parent: number): Transform {
  const { local, world } = solver.place(row);
  const fromWorld = inverseOf(parent === NONE ? WORLD : solver.place(parent).world);
  if (!fromWorld) return local;
  const { matrix, axes } = nest(fromWorld, world);
  return { translation: positionOf(matrix), rotation: rotationOf(axes), scale: scaleOf(matrix) };
}

function writeOf(solver: FrameSolver, row: number): Write {
  const { attachment, constraints } = solver.keyed.object(row);
  const isOffset = attachment.joint !== undefined || attachment.keptSince !== undefined;
  return {
    row,
    mask: constraints.reduce((all, { constraint }) => all | MASKS[constraint.kind], isOffset ? MASKS.attachment : 0),
    transform: isOffset ? transformInParent(solver, row, attachment.parent) : solver.place(row).local,
    focusDistance: solver.focusDistanceOf(row),
  };
}

/** Solves the objects in `rows`, and returns those whose transforms it has replaced. */
export function writeSolved(pose: Pose, solver: FrameSolver, rows: readonly number[]): Map<number, SolvedObject> {
  // The solver reads the pose, so nothing is written until all is solved.
  const writes = rows.map((row) => writeOf(solver, row));
  const solved = new Map<number, SolvedObject>();
  for (const { row, mask, transform, focusDistance } of writes) {
    if (focusDistance !== undefined) {
      pose.values[row * ROW + Offset.focusDistance] = focusDistance;
      pose.markDriven(row, Mask.focusDistance);
    }
    if (mask === 0) continue;
    for (const name of ['translation', 'rotation', 'scale'] as const)
      pose.values.set(transform[name], row * ROW + Offset[name]);
    pose.markDriven(row, mask);
    const { local, attachment } = solver.keyed.object(row);
    const { space, world } = solver.place(row);
    solved.set(row, { keyed: local, space: [...space.matrix], world: world.matrix, joint: attachment.joint });
  }
  return solved;
}
