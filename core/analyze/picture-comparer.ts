/** Tells whether two versions draw a frame differently, and looks only at the objects that can make them do so. */
import { isEqual } from '../edit/difference.js';
import { NONE, Offset, ROW } from '../evaluate/row-layout.js';
import { cameraOf } from '../evaluate/state.js';
import { positionOf } from '../math/matrix.js';
import { areSameNumbers, isSameDrawState, isSameView } from '../picture/frame-change.js';
import type { View } from '../picture/types.js';
import type { PicturedVersion } from './pictured-version.js';

const TOLERANCE = 1e-6;

export class PictureComparer {
  /** Whether the sky, the ground, the ambient light, a drawn path or the automatic framing differs. */
  private readonly differsThroughout: boolean;
  private readonly overviews: readonly (View | undefined)[];
  /** The objects that only one version has, or that the two draw differently even in one state. */
  private readonly restyled: ReadonlySet<string>;
  /** The surfaces that both versions have, in the older one's order. It is empty if the newer one's is the same. */
  private readonly reordered: readonly string[];
  private readonly lights: readonly string[];
  private readonly newerOrder: ReadonlyMap<string, number>;

  constructor(
    private readonly older: PicturedVersion,
    private readonly newer: PicturedVersion,
  ) {
    this.differsThroughout =
      !isEqual(older.backdrop(), newer.backdrop()) || !areSameNumbers(older.paths(), newer.paths(), TOLERANCE);
    this.overviews = this.differsThroughout ? [] : [older.overview(), newer.overview()];
    this.restyled = this.findRestyled();
    this.lights = [...newer.drawn.values()].filter(({ kind }) => kind === 'light').map(({ id }) => id);
    const surfacesOf = ({ drawn }: PicturedVersion, other: PicturedVersion): string[] =>
      [...drawn.values()].filter(({ id, kind }) => kind !== 'light' && other.drawn.has(id)).map(({ id }) => id);
    const olderSurfaces = surfacesOf(older, newer);
    const newerSurfaces = surfacesOf(newer, older);
    this.reordered = isEqual(olderSurfaces, newerSurfaces) ? [] : olderSurfaces;
    this.newerOrder = new Map(newerSurfaces.map((id, index) => [id, index]));
  }

  /**
   * Compares the frame that both evaluators last ran. `changed` are the objects whose own values differ on it. An
   * object outside the view counts, since its shadow or its light may reach in. While `isBlending`, the view depends
   * on more than the live camera.
   */
  differs(changed: readonly string[], isBlending: boolean): boolean {
    if (this.differsThroughout || this.lightingDiffers() || this.anyDrawStateDiffers(changed)) return true;
    const affected = [...this.withDescendants(changed), ...this.restyled];
    const unchecked = affected.slice(changed.length);
    return this.viewDiffers(affected, isBlending) || this.anyDrawStateDiffers(unchecked) || this.overlapDiffers();
  }

  /** Without an atmosphere, the lights that show are exposed for their rest intensities. */
  private lightingDiffers(): boolean {
    const { older, newer } = this;
    const before = older.atmosphereState();
    const after = newer.atmosphereState();
    if (before || after) return !after || !isSameDrawState(before, after, TOLERANCE);
    return older.lighting.exposure !== newer.lighting.exposure && newer.visibleDrawStates(this.lights).size > 0;
  }

  private findRestyled(): Set<string> {
    const { older, newer } = this;
    const rigTexts = new Map<readonly string[] | undefined, string>();
    const textOf = (rig: readonly string[] | undefined): string => {
      if (!rigTexts.has(rig)) rigTexts.set(rig, JSON.stringify(rig ?? []));
      return rigTexts.get(rig) as string;
    };
    const isRestyled = (id: string): boolean =>
      !isEqual(older.styleOf(id), newer.styleOf(id)) || textOf(older.rigOf(id)) !== textOf(newer.rigOf(id));
    return new Set([older, newer].flatMap(({ evaluator }) => evaluator.pose.scene.ids).filter(isRestyled));
  }

  /**
   * `changed` in their order, and then their descendants. An unchanged object has the same parent in both versions, so
   * one hierarchy is enough.
   */
  private withDescendants(changed: readonly string[]): Set<string> {
    const found = new Set(changed);
    if (found.size === 0) return found;
    const { values, scene } = this.newer.evaluator.pose;
    const children = new Map<string, string[]>();
    for (let row = 0; row < scene.ids.length; row++) {
      const parentRow = values[row * ROW + Offset.parent];
      if (parentRow === NONE) continue;
      const siblings = children.get(scene.ids[parentRow]) ?? [];
      siblings.push(scene.ids[row]);
      children.set(scene.ids[parentRow], siblings);
    }
    // The loop also visits the ids that it adds.
    for (const id of found) {
      for (const child of children.get(id) ?? []) found.add(child);
    }
    return found;
  }

  private viewDiffers(affected: readonly string[], isBlending: boolean): boolean {
    const { older, newer, overviews } = this;
    const camera = cameraOf(newer.evaluator.pose);
    const isSameCamera = camera !== null && camera === cameraOf(older.evaluator.pose);
    if (isSameCamera && !isBlending && !affected.includes(camera)) return false;
    const olderView = older.view() ?? overviews[0];
    const newerView = newer.view() ?? overviews[1];
    return !isSameView(olderView, newerView as View, TOLERANCE);
  }

  /** The first objects usually decide it, so states are read in batches that start small. */
  private anyDrawStateDiffers(ids: readonly string[]): boolean {
    for (let start = 0, size = 1; start < ids.length; start += size, size *= 4) {
      const batch = ids.slice(start, start + size);
      const olderStates = this.older.visibleDrawStates(batch);
      const newerStates = this.newer.visibleDrawStates(batch);
      if (olderStates.size !== newerStates.size) return true;
      for (const [id, drawState] of olderStates) {
        const other = newerStates.get(id);
        if (!other || this.restyled.has(id) || !isSameDrawState(drawState, other, TOLERANCE)) return true;
      }
    }
    return false;
  }

  /** Surfaces are drawn by distance, so their order shows only where two of them lie in one place. */
  private overlapDiffers(): boolean {
    if (this.reordered.length === 0) return false;
    const lastIndexAt = new Map<string, number>();
    for (const [id, { world }] of this.older.visibleDrawStates(this.reordered)) {
      const position = positionOf(world).join();
      const index = this.newerOrder.get(id) as number;
      if (index < (lastIndexAt.get(position) ?? index)) return true;
      lastIndexAt.set(position, index);
    }
    return false;
  }
}
