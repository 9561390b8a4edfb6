import { aspectOf, DEFAULT_FAR, DEFAULT_NEAR } from '../document/defaults.js';
import type { TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import type { Activation } from '../evaluate/activation.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { cameraOf, type ObjectState, readObjectStates, shotOf } from '../evaluate/state.js';
import type { CutSpan, Work } from '../evaluate/template.js';
import type { ViewState } from '../evaluate/view-solver.js';
import { frameNumber, framesText } from '../math/frame-number.js';
import { frameRate, secondsToFrames } from '../math/frame-rate.js';
import type { Vector3 } from '../math/vector.js';
import type { RuleFinding } from './finding.js';
import { type Fault, FindingRuns } from './finding-runs.js';
import { FramingWords, type ShotName } from './framing-words.js';
import { RayCaster } from './geometry/ray-caster.js';
import { sight } from './geometry/sighting.js';
import type { LintModels } from './geometry/surface.js';
import { type Clipping, ViewFrame } from './geometry/view-frame.js';
import { crossedPair, type Staging } from './line-crossing.js';
import { isFadedOut, isJump, liveCut, subjectsOf } from './live-cut.js';
import { Scenery } from './scenery.js';
import { SubjectFinder } from './subject-finder.js';
import { WallWatch } from './wall-watch.js';
import { STATE_WORK, type WorkBudget } from './work-budget.js';

/** Going into a thick wall and coming out again is one finding, if at most this many frames lie between. */
const WALL_GAP_FRAMES = 12;
/** Something that passes in front of a subject for less time than this is ordinary staging. */
const LEAST_HIDDEN_SECONDS = 0.25;

class OutOfWork extends Error {}

interface WatchedShot extends ShotName {
  /** The section that cuts to it, and the root frame on which that became active. */
  work: Work | undefined;
  start: number | undefined;
  /** Where things were on its latest frame, if that could be seen. */
  staging?: Staging;
  /** The fault of the cut to it, which lasts as long as it does. */
  crossing?: Fault;
}

/** Checks what each shot shows. It has its own limit on work, and the other rules go on when that is reached. */
export class FramingRule {
  private readonly runs = new FindingRuns();
  private readonly caster = new RayCaster((units) => this.spend(units));
  private readonly walls = new WallWatch(this.caster);
  private readonly words: FramingWords;
  private readonly clippings = new Map<string, Clipping>();
  /** The first frame of each shot. */
  private readonly shotStarts = new Set<number>();
  private scenery: Scenery | undefined;
  private finder: SubjectFinder | undefined;
  private shot: WatchedShot | undefined;
  private span: CutSpan | undefined;
  private work = 0;
  /** The first frame that was not checked. */
  private stoppedAt: number | undefined;

  constructor(
    private readonly document: TimelineDocument,
    private readonly evaluator: Evaluator,
    /** The objects that any track drives. */
    private readonly animated: readonly string[],
    private readonly models: LintModels | undefined,
    private readonly budget: WorkBudget,
    /** The most work that it does, in the units of `budget`. */
    private readonly maxWork: number,
  ) {
    this.words = new FramingWords(document);
    for (const object of document.objects) {
      if (object.kind !== 'camera') continue;
      this.clippings.set(object.id, { near: object.near ?? DEFAULT_NEAR, far: object.far ?? DEFAULT_FAR });
    }
  }

  /** Checks the frame that the evaluator last ran. */
  checkFrame(frame: number): void {
    if (this.stoppedAt !== undefined || this.clippings.size === 0) return;
    try {
      this.check(frame);
    } catch (error) {
      if (!(error instanceof OutOfWork)) throw error;
      this.stoppedAt = frame;
    }
  }

  findings(): RuleFinding[] {
    const findings = this.runs
      .findings((frames) => framesText(frames, this.document))
      .filter((finding) => !this.isBriefHiding(finding));
    const [unread] = this.models?.geometryOf ? (this.scenery?.unknown ?? []) : [];
    if (unread !== undefined) {
      const message = `The model of ${quote(unread)} could not be read or is too large, so framing was checked without it.`;
      findings.push({ rule: 'incomplete', frame: 0, object: unread, message });
    }
    if (this.stoppedAt !== undefined) {
      const number = frameNumber(this.stoppedAt, this.document);
      const message = `The scene is too large to check throughout, so framing was checked only before frame ${number}.`;
      findings.push({ rule: 'incomplete', frame: this.stoppedAt, message });
    }
    return findings;
  }

  private isBriefHiding({ rule, frame, endFrame = frame }: RuleFinding): boolean {
    const { fps, frameCount } = this.document;
    const isWholeShot = this.shotStarts.has(frame) && (this.shotStarts.has(endFrame) || endFrame === frameCount);
    return (
      rule === 'subject-hidden' &&
      !isWholeShot &&
      endFrame - frame < secondsToFrames(LEAST_HIDDEN_SECONDS, frameRate(fps))
    );
  }

  private spend(units: number): void {
    this.work += units;
    if (this.work > this.maxWork) throw new OutOfWork();
  }

  private check(frame: number): void {
    const { document, evaluator, models } = this;
    const workBefore = this.work;
    const cut = liveCut(evaluator);
    const before = this.shot;
    const shot = this.enterShot(cut);
    if (shot !== before) this.shotStarts.add(frame);
    const view = evaluator.view();
    this.spend(STATE_WORK);
    if (!view || isFadedOut(evaluator)) {
      this.walls.reset();
      shot.staging = undefined;
      return;
    }
    this.scenery ??= new Scenery(document, evaluator, this.animated, models, this.caster.spend);
    this.finder ??= new SubjectFinder(document, evaluator, this.scenery, models);
    this.scenery.update();
    this.checkWalls(frame, shot, view, this.scenery);
    // While a cut blends in, the view has not yet reached its subjects, and the audience sees it cross any line.
    shot.staging = view.blend ? undefined : this.checkSubjects(frame, shot, view, cut, this.finder);
    if (before?.staging && shot.staging && before !== shot) {
      const pair = crossedPair(before.staging, shot.staging);
      shot.crossing = pair && this.words.crossesLine(before, shot, pair);
    }
    if (shot.crossing) this.runs.add(frame, shot.crossing, Number.POSITIVE_INFINITY);
    this.budget.spend(this.work - workBefore);
  }

  /** Gives the present shot, which is a new one if there has been a cut. */
  private enterShot(cut: Activation | undefined): WatchedShot {
    const { pose, span } = this.evaluator;
    const next = { name: shotOf(pose), camera: cameraOf(pose) as string, work: cut?.work, start: cut?.start };
    const { shot } = this;
    // A handle plays its own copy of the shot's cut.
    const isAtHandle = span !== this.span && span?.shotIndex === this.span?.shotIndex;
    const isContinuous = !isJump(this.span, span);
    this.span = span;
    if (shot && isAtHandle) Object.assign(shot, { work: next.work, start: next.start });
    const fields = ['name', 'camera', 'work', 'start'] as const;
    if (shot && isContinuous && fields.every((field) => shot[field] === next[field])) return shot;
    this.walls.reset();
    this.runs.endAll();
    this.shot = next;
    return next;
  }

  private checkWalls(frame: number, shot: ShotName, view: ViewState, scenery: Scenery): void {
    const contacts = this.walls.step(view.translation, scenery.bodies);
    if (contacts.length === 0) return;
    const carriers = scenery.lineageOf(shot.camera);
    const { joint } = readObjectStates(this.evaluator, [shot.camera]).get(shot.camera) as ObjectState;
    for (const contact of contacts) {
      // For a point of view, a camera rides inside a shape or on a joint of an actor.
      const isCarried = carriers.has(contact.body.id) && (contact.isInside || joint !== undefined);
      if (!isCarried) this.runs.add(frame, this.words.throughWall(shot, contact), WALL_GAP_FRAMES);
    }
  }

  private checkSubjects(
    frame: number,
    shot: ShotName,
    view: ViewState,
    cut: Activation | undefined,
    finder: SubjectFinder,
  ): Staging | undefined {
    const targets = subjectsOf(cut);
    if (targets.length === 0) return undefined;
    const viewFrame = new ViewFrame(view, aspectOf(this.document), this.clippings.get(shot.camera) as Clipping);
    const subjects = new Map<string, Vector3>();
    for (const target of targets) {
      const subject = finder.find(target);
      if (!subject) continue;
      this.spend(2 * STATE_WORK + subject.others.length + targets.length);
      if (!subject.isShown) {
        this.runs.add(frame, this.words.notShown(shot, target));
        continue;
      }
      if (!subjects.has(target.object)) subjects.set(target.object, subject.centre);
      const sighting = subject.isKnown ? sight(subject, viewFrame, subject.others, this.caster) : 'seen';
      if (sighting === 'out-of-frame') this.runs.add(frame, this.words.outOfFrame(shot, target));
      else if (sighting !== 'seen') this.runs.add(frame, this.words.hidden(shot, target, sighting));
    }
    return { camera: view.translation, subjects };
  }
}
