/** Writes a timeline as a `.glb`, baked to a key a frame. */

import { clipAssetsOf } from '../../../assets/clip-assets.js';
import type { Assets } from '../../../assets/references.js';
import { type Rig, rigsOf } from '../../../assets/rigs.js';
import { compile } from '../../../compile/compile.js';
import { freeId } from '../../../document/ids.js';
import { checkLimit, DEFAULT_LIMITS, type Limits } from '../../../document/limits.js';
import { asDocument } from '../../../document/parse.js';
import { allSequences, sectionsOfKind } from '../../../document/traverse.js';
import type { SceneObject, TimelineDocument } from '../../../document/types.js';
import { PlayblastError, quote, type Warning } from '../../../error.js';
import type { JointSource } from '../../../evaluate/joints.js';
import { Player } from '../../../evaluate/player.js';
import type { State } from '../../../evaluate/state.js';
import { decompose } from '../../../math/matrix.js';
import { ONE, ZERO } from '../../../math/vector.js';
import { viewThrough } from '../../../picture/view.js';
import type { PropertyName } from '../../../tables/properties.js';
import { droppedGlbFraming } from '../../dropped-framing.js';
import { droppedLook } from '../../dropped-look.js';
import type { Encoded } from '../../result.js';
import { blendedCameras, movesByJoints } from '../../subject/constraints.js';
import { keyedProperties } from '../../subject/follow.js';
import { prepareDecoders } from '../accessors.js';
import { poseClips, restPoses } from '../clip-pose.js';
import { type Glb, readGlb } from '../glb.js';
import { readJoints } from '../joints.js';
import { type AnimatedNodes, animationsFor, readAnimatedNodes } from '../retarget.js';
import { Baker, type NodePath, TRANSFORM_PATHS } from './bake.js';
import { createIo } from './io.js';
import type { Node, Scene } from './library.js';
import { ModelCopier } from './model-copier.js';
import { addRig, type ModelNodes } from './models.js';
import { ObjectExporter, type Pose } from './objects.js';
import { GlbOutput } from './output.js';

type Camera = Extract<SceneObject, { kind: 'camera' }>;

const MAX_STATES_PER_KEY = 25;
/** Keys of any other property are dropped with a warning. */
const EXPORTED_PROPERTIES: readonly PropertyName[] = [...TRANSFORM_PATHS, 'visible', 'fov', 'intensity', 'color'];

function hasTrack(document: TimelineDocument, kind: string): boolean {
  return allSequences(document).some(([, { tracks }]) => tracks.some((track) => track.kind === kind));
}

/** The ids of the objects that an attach track gives another parent, or a joint, on some frame. */
function findReparented(document: TimelineDocument, player: Player): Set<string> {
  const ids = new Set<string>();
  if (!hasTrack(document, 'attach')) return ids;
  for (let frame = 0; frame < document.frameCount; frame++) {
    player.seek(frame);
    const { objects } = player.state();
    for (const { id, parent = null } of document.objects) {
      if (objects[id].parent !== parent || objects[id].joint !== undefined) ids.add(id);
    }
  }
  return ids;
}

function droppedContent(document: TimelineDocument): Warning[] {
  const lights = new Set(document.objects.filter(({ kind }) => kind === 'light').map(({ id }) => id));
  const hasColorKeys = allSequences(document).some(([, sequence]) =>
    sectionsOfKind('keys', sequence).some(({ track, section }) => section.channels.color && !lights.has(track.object)),
  );
  const dropped: string[] = [];
  if (hasColorKeys) dropped.push('keys of surface colour');
  for (const name of keyedProperties(document, document.objects)) {
    if (!EXPORTED_PROPERTIES.includes(name)) dropped.push(`keys of ${name}`);
  }
  if (hasTrack(document, 'event')) dropped.push('events');
  if (hasTrack(document, 'audio')) dropped.push('sound');
  if (dropped.length === 0) return [];
  return [{ code: 'dropped-channels', message: `A .glb has no place for: ${dropped.join(', ')}.` }];
}

function givenModel(assets: Assets, id: string): Glb {
  const bytes = assets.get(id);
  if (!bytes) throw new PlayblastError('missing-file', `the model ${quote(id)} was not given`);
  return readGlb(bytes);
}

/** One export: it builds the nodes first, and then plays the timeline to record their motion. */
class GlbExport {
  private readonly output = new GlbOutput();
  private readonly baker: Baker;
  private readonly exporter: ObjectExporter;
  private readonly player: Player;
  private readonly objectNodes = new Map<string, Node>();
  /** Each is called with the state of every frame in turn. */
  private readonly recorders: ((state: State) => void)[] = [];
  private hasHiddenObject = false;

  constructor(
    private readonly timeline: TimelineDocument,
    limits: Limits,
    joints: JointSource | undefined,
  ) {
    this.baker = new Baker(this.output, timeline.frameCount, limits.maxKeys);
    this.exporter = new ObjectExporter(this.output, this.baker, timeline.aspect);
    this.player = new Player(compile(timeline, { limits, joints }));
  }

  async write(assets: Assets): Promise<Encoded> {
    const { objects, fps, startFrame, name = 'Timeline' } = this.timeline;
    const { document } = this.output;
    const asset = document.getRoot().getAsset();
    asset.generator = 'Playblast';
    asset.extras = { playblast: { fps, startFrame } };
    // The library would give an empty scene an empty list of nodes, which glTF forbids.
    if (objects.length > 0) {
      const scene = document.createScene(name);
      document.getRoot().setDefaultScene(scene);
      this.addCutCamera(scene);
      this.addObjects(scene);
      await this.addModels(assets);
    }

    this.baker.play(this.player, (state) => {
      for (const record of this.recorders) record(state);
    });
    this.baker.finish(name, this.player.template.rate);

    const warnings = droppedContent(this.timeline);
    warnings.push(...droppedGlbFraming(this.timeline, hasTrack(this.timeline, 'cameraCut')));
    warnings.push(...droppedLook(this.timeline, objects));
    if (this.hasHiddenObject) {
      warnings.push({ code: 'hidden-by-scale', message: 'An object has a scale of zero while it is hidden.' });
    }
    return { bytes: await createIo().writeBinary(document), warnings };
  }

  /** glTF has no cuts, so a timeline that cuts or blends gets one more camera, first in the file, that has its view. */
  private addCutCamera(scene: Scene): void {
    const { objects } = this.timeline;
    const cameras = new Map(objects.flatMap((object) => (object.kind === 'camera' ? [[object.id, object]] : [])));
    const switchesCameras = cameras.size > 1 && hasTrack(this.timeline, 'cameraCut');
    if (!switchesCameras && blendedCameras(this.timeline).length === 0) return;
    const id = freeId('Cut', (candidate) => objects.some((object) => object.id === candidate));
    const [first] = cameras.values();
    const { node, record } = this.exporter.add({ ...first, id });
    scene.addChild(node);
    this.recorders.push((state) => {
      const view = state.view?.blend ? state.view : viewThrough(cameras.get(state.camera as string) as Camera, state);
      record({ ...view, scale: ONE });
    });
  }

  /** A node cannot change its parent, so an object that does is written in world space. */
  private addObjects(scene: Scene): void {
    const { objects } = this.timeline;
    const reparented = findReparented(this.timeline, this.player);
    for (const object of objects) {
      const { node, record } = this.exporter.add(object);
      this.objectNodes.set(object.id, node);
      this.recorders.push((state) => record(this.poseOf(object, state, reparented.has(object.id))));
    }
    for (const { id, parent } of objects) {
      const holder = parent === undefined || reparented.has(id) ? scene : (this.objectNodes.get(parent) as Node);
      holder.addChild(this.objectNodes.get(id) as Node);
    }
  }

  private poseOf({ id, kind }: SceneObject, state: State, isInWorldSpace: boolean): Pose {
    const own = state.objects[id];
    const pose = isInWorldSpace ? { ...own, ...decompose(own.world) } : own;
    const isVisible = isInWorldSpace ? own.shown : own.visible;
    if (isVisible || kind === 'camera' || kind === 'light') return pose;
    this.hasHiddenObject = true;
    return { ...pose, scale: ZERO };
  }

  private async addModels(assets: Assets): Promise<void> {
    const models = new Map<string, ModelCopier>();
    const clipFiles = new Map<string, AnimatedNodes>();
    for (const id of clipAssetsOf(this.timeline)) {
      const glb = givenModel(assets, id);
      await prepareDecoders(glb.gltf);
      clipFiles.set(id, readAnimatedNodes(glb));
    }
    for (const rig of rigsOf(this.timeline.objects)) {
      const model = models.get(rig.asset) ?? (await ModelCopier.open(givenModel(assets, rig.asset), this.output));
      models.set(rig.asset, model);
      const nodes = addRig(this.output, rig, model, this.objectNodes);
      if (hasTrack(this.timeline, 'clip')) this.addClips(rig, model.glb, nodes, clipFiles);
    }
  }

  /** Records what a model's clips do to its nodes. A node that has an object of its own follows that instead. */
  private addClips(
    { whole, claims }: Rig,
    glb: Glb,
    nodes: ModelNodes,
    clipFiles: ReadonlyMap<string, AnimatedNodes>,
  ): void {
    if (!whole) return;
    const rest = restPoses(glb.gltf);
    const animationsOf = animationsFor(readAnimatedNodes(glb), clipFiles);
    const animations = [undefined, ...clipFiles.keys()].flatMap((asset) => animationsOf(asset));
    const animated = new Set(animations.flatMap(({ channels }) => channels.map(({ node }) => node)));
    const channels = [...animated].flatMap((index) => {
      const node = nodes.get(index);
      if (!node) return [];
      const paths: NodePath[] = claims.has(index) ? [] : [...TRANSFORM_PATHS];
      if (rest[index].weights.length > 0) paths.push('weights');
      return paths.map((path) => ({ index, path, channel: this.baker.addNodeChannel(node, path) }));
    });
    this.recorders.push(({ objects }) => {
      const poses = poseClips(rest, animationsOf, objects[whole.id].clips ?? []);
      for (const { index, path, channel } of channels) channel.record(poses[index][path]);
    });
  }
}

/**
 * Writes the cameras, lights, primitives and models of a timeline, with all their motion as one animation.
 *
 * @throws PlayblastError if `assets` lacks a model, or if the keys would pass the limit.
 */
export async function exportGlb(
  source: TimelineDocument,
  assets: Assets = new Map(),
  someLimits: Partial<Limits> = {},
): Promise<Encoded> {
  const limits = { ...DEFAULT_LIMITS, ...someLimits };
  const document = asDocument(source, limits);
  const poseCount = document.frameCount * document.objects.length;
  checkLimit(poseCount, MAX_STATES_PER_KEY * limits.maxKeys, 'poses to bake', 'frameCount');
  const joints = movesByJoints(document) ? await readJoints(assets) : undefined;
  return new GlbExport(document, limits, joints).write(assets);
}
