import { rangeAt } from '../math/range.js';
import { snap } from '../math/ticks.js';
import { Activation } from './activation.js';
import { ActiveSet } from './active-set.js';
import { Context } from './context.js';
import { needsSolving } from './frame-reader.js';
import { GlobalState } from './global-state.js';
import { type Host, LiveObjects } from './live-objects.js';
import { Origin } from './origin.js';
import { Pose } from './pose.js';
import { NONE } from './row-layout.js';
import type { CutSpan, Kept, Template, TransformOrigin } from './template.js';
import { type RecordedSolver, TimelineSolver } from './timeline-solver.js';
import { TokenStack } from './token-stack.js';
import { type HostCameras, ViewSolver, type ViewState } from './view-solver.js';
import { type SolvedObject, writeSolved } from './write-solved.js';

export interface EvaluationOptions {
  /**
   * Any object, for every track to read. Its `transformOrigin` replaces the document's `origin`. Its `cameras` are seen
   * through in place of the document's cameras with those ids, and are read again for each view.
   */
  readonly instanceData?: { readonly transformOrigin?: TransformOrigin; readonly cameras?: HostCameras } & object;
}

const NOTHING_SOLVED: ReadonlyMap<number, SolvedObject> = new Map();

function isSameKept(a: readonly Kept[], b: readonly Kept[]): boolean {
  return a.length === b.length && a.every(({ work, frame }, i) => work === b[i].work && frame === b[i].frame);
}

/** Works out the pose of a frame. It owns all the state that evaluation changes, and never changes the template. */
export class Evaluator {
  /** The frame of the timeline that `run` evaluates. It must be on a tick. `active.clock` has the frame of the action. */
  frame = Number.NaN;
  /** If the timeline has been cut, the span that was last run. */
  span: CutSpan | undefined;
  pose: Pose;
  /** The `keep` sections that have ended, and whose values are in the base pose. */
  kept: readonly Kept[] = [];
  /** The objects whose transforms come from constraints, joints or `keepWorld`, by row. */
  solved = NOTHING_SOLVED;
  readonly active = new ActiveSet();
  private readonly tokens = new TokenStack();
  private readonly origin = new Origin();
  private readonly globals = new GlobalState();
  private readonly context: Context;
  private readonly live: LiveObjects | undefined;
  private lastFrame = Number.NaN;
  private rowsToSolve: readonly number[] = [];
  private timelineSolver: TimelineSolver | undefined;
  private frameSolver: RecordedSolver | undefined;
  /** The template that `timelineSolver` was made for. */
  private solvedTemplate: Template | undefined;
  /** Whether it only blends the keys of frames that another evaluator looks back to. */
  private isForOtherFrames = false;

  constructor(
    public template: Template,
    private readonly options: EvaluationOptions,
    host?: Host,
  ) {
    this.pose = new Pose(template.scene, this.tokens, this.origin);
    this.context = new Context(template.scene, options.instanceData, this.tokens, this.globals);
    this.live = host && new LiveObjects(host);
  }

  /** The template of the action that was last run. */
  get action(): Template {
    return this.span?.action ?? this.template;
  }

  run(): void {
    const { active, context, tokens } = this;
    const { spans } = this.template;
    const span = spans && rangeAt(spans, this.frame);
    const template = span?.action ?? this.template;
    this.span = span;
    active.clock.frame = span ? snap(this.frame + span.shift) : this.frame;
    let isBaseStale = this.origin.update(this.options.instanceData?.transformOrigin ?? template.origin);
    if (isBaseStale || template !== this.solvedTemplate) {
      this.timelineSolver = undefined;
      this.solvedTemplate = template;
    }
    if (this.pose.scene !== template.scene) {
      this.live?.restoreAll();
      this.pose = new Pose(template.scene, tokens, this.origin);
      context.scene = template.scene;
      isBaseStale = true;
    }
    if (active.update(template)) {
      if (!this.isForOtherFrames) this.endAndBeginSections();
      const kept = template.keptAt(active.clock.frame);
      isBaseStale ||= !isSameKept(kept, this.kept);
      this.kept = kept;
      if (!this.isForOtherFrames) this.rowsToSolve = this.findRowsToSolve();
    }
    if (isBaseStale) this.rebuildBase();
    this.lastFrame = active.clock.frame;

    tokens.count = 0;
    context.sampler.rewind();
    const { list } = active;
    for (let i = 0; i < list.length; i++) {
      const activation = list[i];
      activation.readClock();
      context.active = activation;
      // A kind that has a Begin may need it, and a section is never begun for the sake of another frame.
      if (this.isForOtherFrames && activation.behavior.begin) continue;
      activation.behavior.evaluate?.(activation.data, context);
    }
    this.pose.flush();
    if (span) this.pose.replaceShot(span.camera, span.shot);
    this.frameSolver = undefined;
    this.solved =
      this.rowsToSolve.length > 0 ? writeSolved(this.pose, this.solver(), this.rowsToSolve) : NOTHING_SOLVED;
    this.live?.apply(this.pose);
    this.executeEffects();
  }

  /** The solver of the frame that was last run. It is valid until the next run. */
  solver(): RecordedSolver {
    this.timelineSolver ??= new TimelineSolver(this, !this.origin.isIdentity);
    this.frameSolver ??= this.timelineSolver.begin();
    return this.frameSolver;
  }

  /** What the frame that was last run is seen through. It is null if the document has no camera. */
  view(): ViewState | null {
    const present = this.solver();
    return new ViewSolver(this.timelineSolver as TimelineSolver, present, this.options.instanceData?.cameras).view();
  }

  /** An evaluator of the same template that only blends keys. It begins no section, and has no side effects. */
  forOtherFrames(): Evaluator {
    const other = new Evaluator(this.action, this.options);
    other.isForOtherFrames = true;
    other.context.dropsSideEffects = true;
    return other;
  }

  /** Ends every section, and puts back all pre-animated state. The next `run` begins afresh. */
  restore(): void {
    this.active.clear();
    this.endSections(true);
    this.globals.restoreAll();
    this.live?.restoreAll();
  }

  private findRowsToSolve(): number[] {
    const { indexOf, focusTargets } = this.template.scene;
    const rows = [...focusTargets.keys()];
    for (const { work, row } of this.active.list) if (needsSolving(work)) rows.push(row);
    for (const { work } of this.kept) {
      if (needsSolving(work)) rows.push(indexOf.get(work.instance.resolve(work.section.object as string)) ?? NONE);
    }
    return rows.length > 0 ? [...new Set(rows)].filter((row) => row !== NONE) : rows;
  }

  private endAndBeginSections(): void {
    const { active, context } = this;
    this.endSections(active.clock.frame > this.lastFrame);
    for (const activation of active.begun) {
      activation.readClock();
      context.active = activation;
      activation.behavior.begin?.(activation.data, context);
    }
  }

  /** A `keep` section leaves global state changed only if it is left going forward. */
  private endSections(isForward: boolean): void {
    const { ended } = this.active;
    for (const activation of ended) {
      this.context.active = activation;
      activation.behavior.end?.(activation.data, this.context);
    }
    this.executeEffects();
    for (const activation of ended) this.globals.release(activation, isForward && activation.section.keep);
  }

  private executeEffects(): void {
    const { tokens, context } = this;
    try {
      for (let i = 0; i < tokens.effectCount; i++) {
        context.active = tokens.effectSources[i];
        tokens.effects[i].execute(context);
      }
    } finally {
      tokens.effectCount = 0;
    }
  }

  private rebuildBase(): void {
    const { context, tokens, pose } = this;
    const formerRows = [...pose.base.masks.keys()];
    pose.base.reset();
    context.dropsSideEffects = true;
    try {
      for (const { work, frame, mask } of this.kept) {
        const { section } = work;
        context.active = new Activation(work, this.active.clock);
        context.active.findRow(pose.scene);
        context.active.frame = frame;
        context.active.weight = section.blend === 'additive' ? section.weight : 1;
        tokens.count = 0;
        section.behavior.evaluate?.(section.data, context);
        for (let token = 0; token < tokens.count; token++) {
          tokens.masks[token] &= mask;
          pose.base.keep(token);
        }
      }
    } finally {
      context.dropsSideEffects = this.isForOtherFrames;
    }
    for (const row of [...formerRows, ...pose.base.masks.keys()]) pose.resetRow(row);
    this.live?.rebase(pose);
  }
}
