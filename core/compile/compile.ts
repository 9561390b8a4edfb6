import { actionOf } from '../document/cut.js';
import { aspectOf } from '../document/defaults.js';
import { DEFAULT_LIMITS, type Limits } from '../document/limits.js';
import { checkNesting } from '../document/nesting.js';
import { asDocument } from '../document/parse.js';
import type { TimelineDocument } from '../document/types.js';
import { type JointSource, NO_JOINTS } from '../evaluate/joints.js';
import type { CutSpan, Kept, Scene, Template, TransformOrigin } from '../evaluate/template.js';
import { type FrameRate, frameRate } from '../math/frame-rate.js';
import { compileSpans } from './cut-spans.js';
import { InstanceNode, LazyField } from './field.js';
import { ROOT_INSTANCE } from './instance.js';
import { KeptSectionIndex } from './kept-sections.js';
import { BUILT_IN_KINDS } from './kinds.js';
import type { Kinds } from './layout.js';
import { type Invalidation, refresh } from './refresh.js';
import { compileScene } from './scene.js';
import { type CompiledSequence, Linker } from './sequence.js';
import type { AnyTrackKind } from './track-kind.js';

export interface CompileOptions {
  /** Your own track kinds. A track whose kind is not here, and not built in, does nothing. */
  readonly kinds?: readonly AnyTrackKind[];
  readonly limits?: Partial<Limits>;
  /** Where the joints of the document's models are, from `readJoints`. Without it, a joint is at its object's origin. */
  readonly joints?: JointSource;
}

interface Settings {
  readonly kinds: Kinds;
  readonly limits: Limits;
  readonly joints: JointSource;
}

const NOTHING_KEPT: readonly Kept[] = [];

class CompiledTemplate implements Template {
  readonly rate: FrameRate;
  readonly frameCount: number;
  readonly loop: boolean;
  readonly origin: TransformOrigin | undefined;
  readonly joints: JointSource;
  readonly spans: readonly CutSpan[] | undefined;
  readonly field: LazyField;
  readonly #objects: TimelineDocument['objects'];
  readonly #settings: Settings;
  readonly #root: InstanceNode;
  readonly #keptSections: KeptSectionIndex;

  constructor(
    document: TimelineDocument,
    readonly scene: Scene,
    settings: Settings,
    root: InstanceNode,
    keptSections: KeptSectionIndex,
  ) {
    this.rate = frameRate(document.fps);
    this.frameCount = document.frameCount;
    this.loop = document.loop ?? false;
    this.origin = document.origin;
    this.joints = settings.joints;
    this.field = root.field as LazyField;
    this.spans =
      document.cut &&
      compileSpans(document, {
        document: actionOf(document),
        template: new CompiledTemplate(actionOf(document), scene, settings, root, keptSections),
        compileHandle: (handle): Template => compileHandle(handle, scene, settings),
      });
    this.#objects = document.objects;
    this.#settings = settings;
    this.#root = root;
    this.#keptSections = keptSections;
    Object.freeze(this);
  }

  keptAt(frame: number): readonly Kept[] {
    return this.#root.sequence.hasKeeps ? this.#keptSections.keptAt(this.#root, frame) : NOTHING_KEPT;
  }

  edited(document: TimelineDocument, joints = this.joints): Template {
    const invalidation: Invalidation = { stale: [], touchesKeeps: false };
    const root = refresh(this.#root, link(document, this.#settings, this.#root.sequence), invalidation);
    const isSameScene = document.objects === this.#objects && aspectOf(document) === this.scene.aspect;
    const scene = isSameScene ? this.scene : compileScene(document);
    const keptSections = invalidation.touchesKeeps ? new KeptSectionIndex() : this.#keptSections;
    return new CompiledTemplate(document, scene, { ...this.#settings, joints }, root, keptSections);
  }
}

/** The action of a handle plays no more than the document that has been checked, though its sections never end. */
function compileHandle(handle: TimelineDocument, scene: Scene, settings: Settings): Template {
  const root = new InstanceNode(
    ROOT_INSTANCE,
    new Linker(handle, settings.kinds, () => undefined).link(undefined, undefined),
  );
  root.field = new LazyField(root, { start: Number.NEGATIVE_INFINITY, end: Number.POSITIVE_INFINITY });
  return new CompiledTemplate(handle, scene, settings, root, new KeptSectionIndex());
}

function link(document: TimelineDocument, { kinds, limits }: Settings, previous?: CompiledSequence): CompiledSequence {
  let isChecked = false;
  const check = (): void => {
    if (!isChecked) checkNesting(document, limits);
    isChecked = true;
  };
  return new Linker(actionOf(document), kinds, check).link(undefined, previous);
}

function registerKinds(custom: readonly AnyTrackKind[]): Kinds {
  for (const { kind, nests } of custom) {
    if (!kind.startsWith('x-')) throw new TypeError(`The name of a track kind must start with "x-", unlike "${kind}"`);
    if (nests) throw new TypeError(`The track kind "${kind}" cannot play a sequence: only "subsequence" does`);
  }
  return new Map([...BUILT_IN_KINDS, ...custom].map((kind) => [kind.kind, kind]));
}

/**
 * Makes the template of a document, which must not be changed afterwards. Plain data is parsed first. This lays out
 * each sequence once; curves and the field compile when first evaluated, or when you call `precompile`.
 *
 * @throws PlayblastError for an invalid document, or for more nesting, instances or events than the limits allow.
 */
export function compile(source: TimelineDocument, options: CompileOptions = {}): Template {
  const document = asDocument(source, options.limits);
  const { kinds = [], limits, joints = NO_JOINTS } = options;
  const settings = { kinds: registerKinds(kinds), limits: { ...DEFAULT_LIMITS, ...limits }, joints };
  const root = new InstanceNode(ROOT_INSTANCE, link(document, settings));
  root.field = new LazyField(root, { start: 0, end: Number.POSITIVE_INFINITY });
  return new CompiledTemplate(document, compileScene(document), settings, root, new KeptSectionIndex());
}

/**
 * The template of an edited document. It evaluates exactly as `compile(document)` would, and shares with `previous`
 * every range that the edit cannot affect. Unchanged parts are recognised by their identity, which `applyCommand`
 * preserves. `previous` stays valid. It keeps its `joints`, unless you give others because a model has been loaded.
 */
export function recompile(
  previous: Template,
  document: TimelineDocument,
  options: Pick<CompileOptions, 'joints'> = {},
): Template {
  if (!(previous instanceof CompiledTemplate)) throw new TypeError('Only a template from compile() can be recompiled');
  return previous.edited(document, options.joints);
}
