/** Copies what solving needs out of the keyed pose of one frame. */

import { framesToSeconds } from '../math/frame-rate.js';
import { compose, type Matrix, multiplyMatrices, type Transform } from '../math/matrix.js';
import { IDENTITY } from '../math/quaternion.js';
import { clamp, ONE, times, ZERO } from '../math/vector.js';
import { clampBounds } from '../tables/number-range.js';
import { PROPERTIES } from '../tables/properties.js';
import type { Activation } from './activation.js';
import { outranks } from './blend.js';
import { type ClipState, readClips } from './clips.js';
import type { Constraint } from './constraint.js';
import type { Evaluator } from './evaluator.js';
import { byBias } from './overlays.js';
import { Mask, NONE, Offset, ROW } from './row-layout.js';
import type { Work } from './template.js';

/** A constraint's section on one frame. */
export interface ActiveConstraint {
  readonly constraint: Constraint;
  readonly work: Work;
  /** The frame of its own sequence. */
  readonly frame: number;
  /** The row of its target, through every binding. */
  readonly target: number;
  readonly weight: number;
  readonly bias: number;
  /** The root frame on which it became active. */
  readonly start: number;
  /** How many of its own frames play in one frame of the root. */
  readonly speed: number;
  /** The time since its `start`, in its own sequence, plus a shake's offset. */
  readonly seconds: number;
}

/** What holds an object. */
export interface Attachment {
  readonly parent: number;
  readonly joint: string | undefined;
  /** For a section with `keepWorld`, the root frame on which it became active. */
  readonly keptSince: number | undefined;
}

/** A camera's keyed values. */
export interface KeyedLens {
  readonly fov: number;
  readonly fStop: number | undefined;
  readonly focusDistance: number | undefined;
  /** How much of the rest focus distance is left in the keyed one. */
  readonly restFocusShare: number;
}

/** One object on one frame, before constraints. */
export interface KeyedObject {
  readonly local: Transform;
  readonly attachment: Attachment;
  /** Those that have some weight, from the lowest bias up. */
  readonly constraints: readonly ActiveConstraint[];
  readonly lens: KeyedLens | undefined;
}

/** Where a joint is: within the object in `row`, or within the world if that is `NONE`. */
export interface Anchor {
  readonly row: number;
  /** It is undefined for the object's own origin. */
  readonly matrix: Matrix | undefined;
}

/** The cut that is live. Its frames are the root's. */
export interface LiveCut {
  readonly camera: number;
  readonly start: number;
  readonly blendFrames: number;
}

/** Whether a section needs more than blending. */
export function needsSolving({ section }: Work): boolean {
  const { behavior } = section;
  const attachment = behavior.attachment?.(section.data);
  if (attachment) return attachment.keepWorld || attachment.joint !== undefined;
  return behavior.constraint !== undefined;
}

/** The active section that decides a value which cannot blend. */
export function winnerOf(list: readonly Activation[]): Activation | undefined {
  return list.reduce<Activation | undefined>((best, next) => (!best || outranks(next, best) ? next : best), undefined);
}

/** It is valid until its evaluator runs again. */
export class FrameReader {
  private readonly sectionsByRow = new Map<number, Activation[]>();
  private clips: Map<string, ClipState[]> | undefined;

  constructor(private readonly evaluator: Evaluator) {
    for (const activation of evaluator.active.list) {
      if (!activation.behavior.constraint && !activation.behavior.attachment) continue;
      const sections = this.sectionsByRow.get(activation.row) ?? [];
      sections.push(activation);
      this.sectionsByRow.set(activation.row, sections);
    }
  }

  object(row: number): KeyedObject {
    const { pose } = this.evaluator;
    const sections = this.sectionsByRow.get(row) ?? [];
    const constraints = sections.filter(({ behavior, weight }) => behavior.constraint && weight > 0).sort(byBias);
    return {
      local: pose.transformOf(row),
      attachment: this.attachmentOf(row, sections),
      constraints: constraints.map((activation) => this.constraintOf(activation)),
      lens: pose.scene.kinds[row] === 'camera' ? this.lensOf(row) : undefined,
    };
  }

  /** A joint that cannot be found is taken to be at its object's origin. */
  anchor(row: number, joint: string): Anchor {
    const { scene, joints } = this.evaluator.template;
    const rig = scene.rigOf(row);
    this.clips ??= readClips(this.evaluator);
    const chain = rig && joints.chainOf(rig.asset, joint, this.clips.get(scene.ids[rig.whole]) ?? []);
    if (!rig || !chain) return { row, matrix: undefined };
    // An object that places a node replaces the transforms of that node and of its ancestors.
    const claimed = chain.findIndex(({ node }) => rig.claims.has(node));
    const placer = claimed < 0 ? rig.whole : (rig.claims.get(chain[claimed].node) as number);
    let matrix = compose(ZERO, IDENTITY, times(ONE, scene.rigOf(placer)?.metresPerUnit ?? 1));
    for (const link of (claimed < 0 ? chain : chain.slice(0, claimed)).toReversed()) {
      matrix = multiplyMatrices(matrix, link.matrix);
    }
    return { row: placer, matrix };
  }

  cut(): LiveCut {
    const { pose, active } = this.evaluator;
    const camera = pose.values[pose.scene.ids.length * ROW + Offset.camera];
    const winner = winnerOf(active.list.filter(({ behavior }) => behavior.cut));
    if (!winner) return { camera, start: 0, blendFrames: 0 };
    const blendIn = winner.behavior.cut?.(winner.data).blendIn ?? 0;
    return { camera, start: winner.start, blendFrames: blendIn / winner.clock.speed };
  }

  /** The root frame on which the first of the sections that drive these objects lets go of one. */
  drivenUntil(rows: ReadonlySet<number>): number {
    const driving = this.evaluator.active.list.filter(({ row }) => rows.has(row));
    const restoring = driving.filter(({ section, behavior }) => !section.keep || behavior.constraint);
    return restoring.reduce((first, { end }) => Math.min(first, end), Number.POSITIVE_INFINITY);
  }

  private rowOf({ instance }: Work, id: string | null): number {
    return id === null ? NONE : (this.evaluator.pose.scene.indexOf.get(instance.resolve(id)) ?? NONE);
  }

  private attachmentOf(row: number, sections: readonly Activation[]): Attachment {
    const { pose, kept, active } = this.evaluator;
    const parent = pose.values[row * ROW + Offset.parent];
    const winner =
      winnerOf(sections.filter(({ behavior }) => behavior.attachment)) ??
      kept.findLast(({ work, mask }) => mask & Mask.parent && this.rowOf(work, work.section.object ?? null) === row);
    const compiled = winner?.work.section.behavior.attachment?.(winner.work.section.data);
    // A track of the user's own kind may have given the object another parent.
    if (!winner || !compiled || this.rowOf(winner.work, compiled.parent) !== parent) {
      return { parent, joint: undefined, keptSince: undefined };
    }
    // Only a shot's handle plays before frame 0, and no offset has been worked out by then.
    if (compiled.keepWorld && active.clock.frame < 0) {
      return { parent: pose.scene.rest[row * ROW + Offset.parent], joint: undefined, keptSince: undefined };
    }
    return {
      parent,
      joint: parent === NONE ? undefined : compiled.joint,
      keptSince: compiled.keepWorld ? clamp(winner.start, 0, active.clock.frame) : undefined,
    };
  }

  private constraintOf({ work, behavior, data, weight, bias, start, clock, frame }: Activation): ActiveConstraint {
    const constraint = behavior.constraint?.(data) as Constraint;
    const offsetFrames = constraint.kind === 'shake' ? constraint.offsetFrames : 0;
    return {
      constraint,
      work,
      frame,
      target: constraint.kind === 'shake' ? NONE : this.rowOf(work, constraint.target.object),
      weight,
      bias,
      start: Math.max(0, start),
      speed: clock.speed,
      seconds: framesToSeconds(frame - work.section.start + offsetFrames, this.evaluator.template.rate),
    };
  }

  private lensOf(row: number): KeyedLens {
    const { pose } = this.evaluator;
    const read = (name: 'fov' | 'fStop' | 'focusDistance'): number => {
      const { min, max } = clampBounds(PROPERTIES[name].range);
      return clamp(pose.values[row * ROW + Offset[name]], min, max);
    };
    return {
      fov: read('fov'),
      fStop: pose.has(row, Mask.fStop) ? read('fStop') : undefined,
      focusDistance: pose.has(row, Mask.focusDistance) ? read('focusDistance') : undefined,
      restFocusShare: pose.scene.focusTargets.has(row) ? pose.restShareOf(row, Mask.focusDistance) : 1,
    };
  }
}
