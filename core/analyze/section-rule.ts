import { matchNames } from '../assets/match-names.js';
import { nearestName } from '../document/nearest-name.js';
import { pathTo } from '../document/path.js';
import { findSequence, sectionsOfKind } from '../document/traverse.js';
import type { Sequence, TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import type { Activation } from '../evaluate/activation.js';
import type { Target } from '../evaluate/constraint.js';
import type { CurveSet } from '../evaluate/curve.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { Mask, NONE } from '../evaluate/row-layout.js';
import { cameraOf, readObjectStates } from '../evaluate/state.js';
import type { Work } from '../evaluate/template.js';
import type { TrackKindName } from '../tables/track-kinds.js';
import type { RuleFinding } from './finding.js';
import type { LintModels } from './geometry/surface.js';
import { shelvedCameras } from './idle-parts.js';
import { liveCut, subjectsOf } from './live-cut.js';

/** A field of a section that may do nothing. `message` is undefined once an instance of the section has used it. */
interface Doubt {
  readonly work: Work;
  readonly field: readonly string[];
  readonly frame: number;
  message: string | undefined;
}

const noDepthOfField = (camera: string, what: string): string =>
  `${quote(camera)} has no fStop, so all is sharp and ${what} does nothing.`;

/** Finds the mistakes that depend on what a section's ids are bound to, or on what plays around it. */
export class SectionRule {
  private readonly seen = new Set<Work>();
  private readonly doubts = new Map<string, Doubt>();
  private readonly unknownJoints = new Map<string, RuleFinding>();
  /** The sections that set a camera's focus, with the frames on which they began. */
  private readonly focusing: { work: Work; frame: number; camera: string; field: string[] }[] = [];
  private readonly withFStop = new Set<string>();
  private readonly atmospheres: readonly string[];
  private readonly appliedAtmospheres = new Set<string | undefined>();
  /** For each sequence and kind, the paths of the sections by their ids. */
  private readonly paths = new Map<string, Map<string | undefined, () => string>>();
  private checkedList: unknown;
  /** The camera of the frame before, if no cut chose it. */
  private fallbackCamera: string | null = null;

  constructor(
    private readonly document: TimelineDocument,
    private readonly evaluator: Evaluator,
    private readonly models: LintModels | undefined,
  ) {
    this.atmospheres = document.objects.filter(({ kind }) => kind === 'atmosphere').map(({ id }) => id);
    for (const object of document.objects) {
      if (object.kind === 'camera' && object.fStop !== undefined) this.withFStop.add(object.id);
    }
  }

  /** Checks the frame that the evaluator last ran. It returns its cost, in units of about one object's state. */
  checkFrame(frame: number): number {
    const { active, pose } = this.evaluator;
    if (active.list !== this.checkedList) {
      for (const activation of active.list) {
        // A handle may play a copy of a sequence, which is not in the document.
        if (!findSequence(this.document, activation.work.instance.sequence)) continue;
        if (!this.seen.has(activation.work)) this.checkSection(activation, frame);
        if (activation.behavior.cut) this.checkBlend(activation, frame);
        this.seen.add(activation.work);
      }
      this.checkedList = active.list;
      this.fallbackCamera = liveCut(this.evaluator) ? null : cameraOf(pose);
    }
    if (this.atmospheres.length < 2) return 0;
    const states = readObjectStates(this.evaluator, this.atmospheres);
    this.appliedAtmospheres.add(this.atmospheres.find((id) => states.get(id)?.shown));
    return states.size;
  }

  /** Whether a field does nothing is known only if every frame has been checked. */
  findings(isComplete: boolean): RuleFinding[] {
    if (!isComplete) return [...this.unknownJoints.values()];
    for (const { work, frame, camera, field } of this.focusing) {
      const isIdle = !this.withFStop.has(camera);
      this.doubt(work, field, frame, isIdle ? noDepthOfField(camera, field[1] ?? 'this focus section') : undefined);
    }
    const idleFields = [...this.doubts.values()].flatMap(({ work, field, frame, message }): RuleFinding[] =>
      message === undefined ? [] : [{ rule: 'no-effect', frame, path: this.pathOf(work, field), message }],
    );
    return [...this.unknownJoints.values(), ...idleFields, ...this.idleObjects()];
  }

  private checkSection(activation: Activation, frame: number): void {
    const { work, behavior, data, row, objectId: object } = activation;
    const resolve = (id: string): string => work.instance.resolve(id);
    for (const subject of subjectsOf(activation)) this.checkJoint(work, frame, subject, 'subjects');
    const { parent, joint } = behavior.attachment?.(data) ?? {};
    if (parent) this.checkJoint(work, frame, { object: resolve(parent), joint }, 'joint');
    if (object === undefined || row === NONE) return;
    const kind = this.evaluator.template.scene.kinds[row];
    if (behavior.kind === 'keys' && kind === 'camera') {
      const { mask } = data as CurveSet;
      if (mask & Mask.fStop) this.withFStop.add(object);
      if (mask & Mask.focusDistance)
        this.focusing.push({ work, frame, camera: object, field: ['channels', 'focusDistance'] });
    }
    const constraint = behavior.constraint?.(data);
    if (!constraint || constraint.kind === 'shake') return;
    const { target, screen } = constraint;
    this.checkJoint(work, frame, { object: resolve(target.object), joint: target.joint }, 'joint');
    const lacking = (what: string): string | undefined =>
      kind === 'camera' ? undefined : `The kind of ${quote(object)} is ${kind}, and only a camera has ${what}.`;
    if (screen.some((place) => place !== 0))
      this.doubt(work, ['screen'], frame, lacking('a frame to place its target in'));
    if (constraint.kind !== 'focus') return;
    if (kind === 'camera') this.focusing.push({ work, frame, camera: object, field: [] });
    else this.doubt(work, [], frame, lacking('a focus'));
  }

  /** Before the first cut, the picture is seen through the first camera, from which another can blend in. */
  private checkBlend({ work, behavior, data, start }: Activation, frame: number): void {
    const { blendIn, camera } = behavior.cut?.(data) ?? {};
    if (!blendIn || Math.max(0, Math.ceil(start)) !== this.evaluator.active.clock.frame) return;
    const isFirst = start <= 0 || work.instance.resolve(camera as string) === this.fallbackCamera;
    this.doubt(
      work,
      ['blendIn'],
      frame,
      isFirst ? 'No shot comes before this cut, so blendIn does nothing.' : undefined,
    );
  }

  private checkJoint(work: Work, frame: number, { object, joint }: Target, field: string): void {
    const { scene } = this.evaluator.template;
    const row = scene.indexOf.get(object);
    if (joint === undefined || row === undefined) return;
    const asset = scene.rigOf(row)?.asset;
    const names = asset === undefined ? [] : this.models?.nodeNamesOf(asset);
    if (!names || matchNames([joint], names).has(0)) return;
    const hint = nearestName(
      joint,
      names.filter((name) => name !== undefined),
    );
    const message =
      asset === undefined
        ? `${quote(object)} is not a model, so it has no joint ${quote(joint)}.`
        : `The model of ${quote(object)} has no joint ${quote(joint)}${hint}.`;
    const path = this.pathOf(work, [field]);
    const key = `${path} ${message}`;
    if (!this.unknownJoints.has(key))
      this.unknownJoints.set(key, { rule: 'unknown-joint', frame, object, path, message });
  }

  private doubt(work: Work, field: readonly string[], frame: number, message: string | undefined): void {
    const key = JSON.stringify([work.instance.sequence, work.section.id, field]);
    const doubt = this.doubts.get(key) ?? { work, field, frame, message };
    if (message === undefined) doubt.message = undefined;
    this.doubts.set(key, doubt);
  }

  private idleObjects(): RuleFinding[] {
    const [applied] = [...this.appliedAtmospheres].filter((id) => id !== undefined);
    const shelved = shelvedCameras(this.document);
    return this.document.objects.flatMap((object, index): RuleFinding[] => {
      const idle = (message: string, ...field: string[]): RuleFinding[] => [
        { rule: 'no-effect', frame: 0, object: object.id, path: pathTo('objects', index, ...field), message },
      ];
      if (object.kind === 'atmosphere' && applied !== undefined && !this.appliedAtmospheres.has(object.id)) {
        const reason = `Only the first visible atmosphere does, such as ${quote(applied)}.`;
        return idle(`The atmosphere ${quote(object.id)} never applies. ${reason}`);
      }
      if (object.kind !== 'camera' || this.withFStop.has(object.id) || shelved.has(object.id)) return [];
      const field = (['focusOn', 'focusDistance'] as const).find((name) => object[name] !== undefined);
      return field ? idle(noDepthOfField(object.id, field), field) : [];
    });
  }

  private pathOf({ instance, section }: Work, field: readonly string[]): string | undefined {
    const kind = section.behavior.kind as TrackKindName;
    const key = JSON.stringify([instance.sequence, kind]);
    if (!this.paths.has(key)) {
      const sections = sectionsOfKind(
        kind,
        findSequence(this.document, instance.sequence) as Sequence,
        instance.sequence,
      );
      this.paths.set(key, new Map(sections.map((found) => [found.section.id, found.path])));
    }
    const path = this.paths.get(key)?.get(section.id);
    return path && pathTo(path(), ...field);
  }
}
