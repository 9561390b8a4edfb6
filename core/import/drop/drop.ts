/** Files that are dropped on a scene, and the user's choices about them. It only says what would result. */

import { type Assets, assetsOf } from '../../assets/references.js';
import { actionFrameAt, actionOf, withAction } from '../../document/cut.js';
import type { ImportOptions } from '../../document/format-options.js';
import type { Limits } from '../../document/limits.js';
import { asDocument } from '../../document/parse.js';
import type { TimelineDocument } from '../../document/types.js';
import { PlayblastError, type Warning } from '../../error.js';
import { assetId } from '../../format/gltf/asset-id.js';
import { soundCues } from '../../sound/cues.js';
import { withFileNames } from '../file-names.js';
import { addFollowCamera } from '../follow-camera.js';
import { inspectAsset } from '../inspect-asset.js';
import { constraintWarnings } from '../lineage/baked-constraints.js';
import { withLibraryNames } from '../link-library.js';
import { missingJointWarnings } from '../missing-joints.js';
import { checkModelUse } from '../model-use.js';
import { followReplacedModels } from '../rebind/replace-asset.js';
import { type AssetInfo, type AssetTools, Upload } from '../upload.js';
import { addClips, isDroppedClip } from './clip-step.js';
import { describeEffects, describeReplacement } from './effects.js';
import { addModels, modelUses } from './model-step.js';
import { addMotions, motionUses } from './motion-step.js';
import { DropPlan, type DropScene, type FileChoice, type FilePlan, isEmptyScene, type Use } from './plan.js';
import { chooseSceneFile, NEW_SCENE, startScene } from './scene-step.js';
import { type DroppedFile, type NamedBytes, sortFiles } from './sort-files.js';
import { addSounds } from './sound-step.js';
import { addSubtitles } from './subtitle-step.js';

type FindInLibrary = NonNullable<AssetTools['findInLibrary']>;

export interface DropSource extends NamedBytes {
  /** Its name in the library, if it came from there. The server then has it already. */
  readonly library?: string;
}

export interface DropResult {
  /** One for each file that there is something to decide about, in the order dropped. */
  readonly plans: readonly FilePlan[];
  /** The files that nothing can be made of. */
  readonly unreadable: readonly DroppedFile[];
  /** The scene after the import. It is absent if a file has an error, or if every file is left out. */
  readonly document?: TimelineDocument;
  /** The new models and sounds that `document` names. */
  readonly assets: Assets;
  /** Whether a scene that has something in it gives way to another. */
  readonly replacesScene: boolean;
  /** Sentences that say what is removed or overwritten. */
  readonly effects: readonly string[];
  /** These two are about no one file. */
  readonly warnings: readonly Warning[];
  readonly error?: PlayblastError;
}

function otherUsesOf(document: TimelineDocument, file: DroppedFile): Use[] {
  if (file.kind === 'timeline') return [];
  return file.kind === 'model' ? modelUses(document, file) : motionUses(document);
}

export class Drop {
  readonly files: readonly DroppedFile[];
  private readonly choices = new Map<DroppedFile, FileChoice>();
  /** It lasts from one reading to the next, so that each model is packed, hashed and checked once. */
  private readonly upload: Upload;
  private readonly storedAssets = new Map<string, AssetInfo>();

  /** `loadAsset` gives a file that the scene already uses, or that the library has. */
  constructor(
    files: readonly DropSource[],
    private readonly limits: Limits,
    private readonly loadAsset?: (id: string) => Promise<Uint8Array>,
    findInLibrary?: FindInLibrary,
  ) {
    this.files = sortFiles(files, limits).map((file, index) => {
      const { library } = files[index];
      if (library === undefined) return file;
      // A level may have a camera in it, but nobody chooses it from the library in order to get a cutscene.
      return { ...file, library, hasCamera: false };
    });
    // An asset that is named by id may be on the server, which checks it when the timeline is saved.
    const findStored = (id: string): AssetInfo | undefined => this.storedAssets.get(id);
    const tools = {
      hash: assetId,
      trustsIds: true,
      findStored,
      findInLibrary: findInLibrary && this.inspecting(findInLibrary),
    };
    this.upload = new Upload(this.files, tools, limits);
  }

  /** Only one file can be the scene, so choosing that for one takes it from any other. */
  choose(file: DroppedFile, use: Use): void {
    for (const [other, choice] of this.choices) {
      const isDisplaced = use.action === 'new-scene' && choice.use?.action === 'new-scene';
      if (isDisplaced) this.choices.set(other, { options: choice.options });
    }
    this.choices.set(file, { ...this.choices.get(file), use });
  }

  setOptions(file: DroppedFile, options: ImportOptions): void {
    const choice = this.choices.get(file);
    this.choices.set(file, { ...choice, options: { ...choice?.options, ...options } });
  }

  /** Bad input does not make it throw: each error is in the result, beside the file that caused it. */
  async read(scene: DropScene): Promise<DropResult> {
    const frame = actionFrameAt(scene.document, scene.frame);
    const drop = new DropPlan({ ...scene, frame }, this.limits, this.files, this.upload, new Map(this.choices));
    try {
      return this.resultOf(drop, await this.build(drop));
    } catch (error) {
      if (error instanceof PlayblastError) return { ...this.resultOf(drop, undefined), error };
      throw error;
    }
  }

  private async build(drop: DropPlan): Promise<TimelineDocument | undefined> {
    const { limits } = this;
    const sceneFile = chooseSceneFile(drop);
    if (!sceneFile) drop.document = actionOf(drop.document);
    // Assets come first, so that a timeline can name one by its id.
    await drop.loadAssets();
    if (sceneFile) await startScene(drop, sceneFile, otherUsesOf(drop.document, sceneFile));
    for (const file of drop.remaining('timeline')) drop.decide(file, [NEW_SCENE], { action: 'skip' });
    await addMotions(drop);
    await this.inspectSceneModels(drop);
    const beforeModels = drop.document;
    await addModels(drop);
    const rebound = followReplacedModels(beforeModels, drop.document, (id) => this.upload.known(id));
    drop.document = rebound.document;
    drop.warnings.push(...rebound.warnings);
    await addClips(drop);
    await addSounds(drop);
    // Only subtitles count in the timeline's frames. All else has gone into its action.
    if (!sceneFile) drop.document = withAction(drop.scene.document, drop.document);
    await addSubtitles(drop);
    const plans = [...drop.plans.values()];
    if (plans.some(({ error }) => error) || plans.every(({ use }) => use.action === 'skip')) return undefined;
    const linked = withLibraryNames(drop.document, this.libraryNames(drop));
    const document = asDocument(
      withFileNames(linked, this.upload, () => drop.scene.document),
      limits,
    );
    checkModelUse(document, (id) => this.upload.known(id));
    soundCues(document, limits.maxSounds);
    if (!sceneFile) drop.warnings.push(...constraintWarnings(drop.scene.document, document));
    if (sceneFile || plans.some(({ file }) => file.kind === 'model')) {
      drop.warnings.push(...missingJointWarnings(document, (id) => this.upload.known(id)));
    }
    if (sceneFile?.kind !== 'model') return document;
    const followed = addFollowCamera(document, (id) => this.upload.known(id));
    drop.warnings.push(...followed.warnings);
    return followed.document;
  }

  /**
   * Reads the models that the scene already has, so that dropped files can be matched to their nodes. Only a dropped
   * clip, and a scene whose objects place nodes, cannot do without them, so only then is a failed download an error.
   */
  private async inspectSceneModels(drop: DropPlan): Promise<void> {
    const dropped = drop.remaining('model');
    if (!this.loadAsset || dropped.length === 0) return;
    const ids = new Set(drop.document.objects.flatMap((object) => (object.kind === 'model' ? [object.asset] : [])));
    const inspections = [...ids].map((id) => this.inspect(id));
    const placesNodes = drop.document.objects.some((object) => object.kind === 'model' && object.node !== undefined);
    if (placesNodes || dropped.some((file) => isDroppedClip(drop, file))) await Promise.all(inspections);
    else await Promise.allSettled(inspections);
  }

  private async inspect(id: string): Promise<void> {
    if (!this.loadAsset || this.upload.known(id)) return;
    this.storedAssets.set(id, await inspectAsset(id, await this.loadAsset(id)));
  }

  /** Also reads what it finds, so that nodes can be bound by name. If that fails, the server binds them at the save. */
  private inspecting(findInLibrary: FindInLibrary): FindInLibrary {
    return async (name, version): Promise<string> => {
      const id = await findInLibrary(name, version);
      await Promise.allSettled([this.inspect(id)]);
      return id;
    };
  }

  /** The names of the files that came from the library, by their ids. */
  private libraryNames(drop: DropPlan): Map<string, string> {
    const names = new Map<string, string>();
    for (const [{ library }, { id }] of drop.assets) if (library !== undefined) names.set(id, library);
    return names;
  }

  private resultOf(drop: DropPlan, document: TimelineDocument | undefined): DropResult {
    const before = drop.scene.document;
    const stored = this.libraryNames(drop);
    const needed = new Set(document && assetsOf(document).filter((id) => !stored.has(id)));
    const replacesScene = drop.hasNewScene && !isEmptyScene(before);
    let effects: string[] = [];
    if (replacesScene) effects = describeReplacement(before);
    else if (document && !isEmptyScene(before)) effects = describeEffects(before, document);
    return {
      plans: this.files.flatMap((file) => drop.plans.get(file) ?? []),
      unreadable: this.files.filter(({ kind }) => kind === 'unreadable'),
      document,
      assets: new Map([...this.upload.assets].filter(([id]) => needed.has(id))),
      replacesScene,
      effects,
      warnings: drop.warnings,
    };
  }
}
