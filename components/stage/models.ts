import type { Box3, Material, Mesh, Raycaster, Vector3 } from 'three';
import { rigsOf } from '../../core/assets/rigs.js';
import type { SceneObject } from '../../core/document/types.js';
import { animationsFor } from '../../core/format/gltf/retarget.js';
import type { DrawState } from '../../core/picture/types.js';
import type { Changes, Layer } from './changes.js';
import { type Level, levelsOf } from './detail/clusters.js';
import { type DrawItem, isGoodOccluder, listItems, type Viewer } from './draw-list.js';
import type { Model } from './model.js';
import { ModelBatches } from './model-batches.js';
import { ModelCopy } from './model-copy.js';
import { createMaterials, type PartMaterials } from './model-material.js';
import type { MaterialsOf, Piece } from './piece.js';
import type { ScreenBox } from './screen-box.js';
import type { ShadingVariant, SharedUniforms } from './shading.js';

/** Numbers the levels of some models. Their order is the same whichever other models a scene has. */
function rankLevels(models: ReadonlyMap<string, Model>): Map<Level, number> {
  const sorted = [...models].sort(([a], [b]) => (a < b ? -1 : 1));
  const parts = sorted.flatMap(([, model]) => [...model.parts.values()].flat());
  const levels = parts.flatMap(({ cluster }) => levelsOf(cluster));
  return new Map(levels.map((level, rank) => [level, rank]));
}

/** Sets up the own mesh of an item's piece for one pass. */
function ownMeshOf({ piece, level }: DrawItem, pass: keyof PartMaterials): Mesh {
  const mesh = piece.mesh as Mesh;
  mesh.geometry = level.geometry;
  mesh.material = piece.materials[pass] as Material;
  return mesh;
}

/** A scene's models. */
export class Models {
  private readonly copies = new Map<string, ModelCopy>();
  private readonly stale = new Set<ModelCopy>();
  private readonly pieces: Piece[];
  private shownPieces: Piece[] = [];
  /** These are not worth drawing as occluders. Which things are drawn as occluders changes no pixel. */
  private lastHidden = new Set<Piece>();
  private readonly materialCache = new Map<string, PartMaterials>();
  private readonly batches: Readonly<Record<Layer | 'caster' | 'occluder', ModelBatches>>;

  /** An object whose model is not in `models` is not drawn. */
  constructor(
    objects: readonly SceneObject[],
    models: ReadonlyMap<string, Model>,
    shared: SharedUniforms,
    variant: ShadingVariant,
  ) {
    const materialsOf: MaterialsOf = (part, isSkinned, isBatched) => {
      const { material, mode, geometry } = part;
      const morphCount = geometry.morphAttributes.position?.length;
      const key = [material.id, mode, isSkinned, isBatched, Object.keys(geometry.attributes), morphCount].join();
      const materials = this.materialCache.get(key) ?? createMaterials(part, isBatched, shared, variant);
      this.materialCache.set(key, materials);
      return materials;
    };
    for (const rig of rigsOf(objects)) {
      const model = models.get(rig.asset);
      const copy = model && new ModelCopy(rig, model, animationsFor(model, models), materialsOf);
      for (const object of [rig.whole, ...rig.claims.values()]) if (copy && object) this.copies.set(object.id, copy);
    }
    this.pieces = [...new Set(this.copies.values())].flatMap(({ pieces }) => pieces);
    const ranks = rankLevels(models);
    this.batches = {
      scenery: new ModelBatches('surface', ranks),
      foreground: new ModelBatches('surface', ranks),
      caster: new ModelBatches('caster', ranks),
      occluder: new ModelBatches('occluder', ranks),
    };
  }

  /** The caller frees these. */
  get materials(): Material[] {
    return [...this.materialCache.values()].flatMap((materials) => Object.values(materials).filter(Boolean));
  }

  /** The number of triangles that show, at full detail. */
  get triangleCount(): number {
    return this.shownPieces.reduce((sum, { triangleCount }) => sum + triangleCount, 0);
  }

  get hasScenery(): boolean {
    return this.shownPieces.some(({ layer }) => layer === 'scenery');
  }

  /** Notes that an object's draw state has changed. It does nothing if the object is not a model. */
  touch(id: string): void {
    const copy = this.copies.get(id);
    if (copy) this.stale.add(copy);
  }

  /** Call after any `touch`, before reading anything. */
  pose(drawStates: ReadonlyMap<string, DrawState>, changes: Changes): void {
    if (this.stale.size === 0) return;
    for (const copy of this.stale) copy.pose(drawStates, changes);
    this.stale.clear();
    this.shownPieces = this.pieces.filter(({ isShown }) => isShown);
  }

  /** The boxes around all that shows of a layer. */
  boxes(layer: Layer): Box3[] {
    return this.piecesIn(layer).flatMap(({ boxes }) => boxes);
  }

  casterBoxes(): Box3[] {
    return this.casterPieces().map(({ box }) => box);
  }

  /** The boxes of what one object draws. */
  boxesOf(id: string): Box3[] {
    return (this.copies.get(id)?.pieces ?? [])
      .filter(({ isShown, node }) => isShown && node.owner === id)
      .map(({ box }) => box);
  }

  itemsSeenBy(viewer: Viewer, layer: Layer): DrawItem[] {
    return listItems(this.piecesIn(layer), viewer);
  }

  /** The meshes that draw the shadow map. Like all meshes from this class, they last until it is asked for others. */
  casterMeshes(sun: Viewer): Mesh[] {
    const items = listItems(this.casterPieces(), sun);
    const batched = items.filter(({ piece }) => !piece.mesh);
    const own = items.filter(({ piece }) => piece.mesh).map((item) => ownMeshOf(item, 'caster'));
    return [...this.batches.caster.fill(batched, sun.camera.position), ...own];
  }

  /** The meshes that draw the depth of those items that hide the most for the least work. */
  occluderMeshes(items: readonly DrawItem[], eye: Vector3): Mesh[] {
    const occluders = items.filter((item) => isGoodOccluder(item) && !this.lastHidden.has(item.piece));
    this.lastHidden.clear();
    return this.batches.occluder.fill(occluders, eye);
  }

  /** Leaves out the items that are hidden. */
  cull(items: readonly DrawItem[], isHidden: (screen: ScreenBox) => boolean): DrawItem[] {
    const visible = items.filter(({ screen }) => !isHidden(screen));
    this.lastHidden = new Set(items.map(({ piece }) => piece));
    for (const { piece } of visible) this.lastHidden.delete(piece);
    return visible;
  }

  /**
   * The meshes that draw the items' colours, with the scenery first. Of the rest, what is opaque goes nearest first, so
   * that hidden pixels are not shaded, and what blends goes farthest first.
   */
  surfaceMeshes(items: readonly DrawItem[], eye: Vector3): Mesh[] {
    const depthOf = ({ box, materials }: Piece): number => {
      const distance = box.distanceToPoint(eye) + box.max.distanceTo(box.min) / 4;
      return materials.surface.transparent ? -distance : distance;
    };
    const own = items
      .filter(({ piece }) => piece.mesh)
      .map((item) => ({ mesh: ownMeshOf(item, 'surface'), depth: depthOf(item.piece) }))
      .sort((a, b) => a.depth - b.depth);
    const batchesOf = (layer: Layer): Mesh[] => {
      const batched = items.filter(({ piece }) => !piece.mesh && piece.layer === layer);
      return this.batches[layer].fill(batched, eye);
    };
    return [...batchesOf('scenery'), ...batchesOf('foreground'), ...own.map(({ mesh }) => mesh)];
  }

  /** The meshes that write the focus blur of those items that blend. Ask for them only once the colours are drawn. */
  blurMeshes(items: readonly DrawItem[]): Mesh[] {
    return items.filter(({ piece }) => piece.mesh && piece.materials.blur).map((item) => ownMeshOf(item, 'blur'));
  }

  /** Every object that a ray hits, with the distance. */
  hits(raycaster: Raycaster): { id: string; distance: number }[] {
    return this.shownPieces.flatMap((piece) => {
      const distance = piece.hit(raycaster);
      return distance === undefined ? [] : [{ id: piece.node.owner, distance }];
    });
  }

  /** The parsed models are not freed, since the library owns them. */
  dispose(): void {
    for (const copy of new Set(this.copies.values())) copy.dispose();
    for (const batches of Object.values(this.batches)) batches.dispose();
  }

  private piecesIn(layer: Layer): Piece[] {
    return this.shownPieces.filter((piece) => piece.layer === layer);
  }

  private casterPieces(): Piece[] {
    return this.shownPieces.filter(({ materials }) => materials.caster);
  }
}
