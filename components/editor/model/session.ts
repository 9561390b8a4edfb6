import { compile, recompile } from '../../../core/compile/compile.js';
import { DEFAULT_LIMITS, type Limits } from '../../../core/document/limits.js';
import type { SceneObject, TimelineDocument } from '../../../core/document/types.js';
import { applyCommand } from '../../../core/edit/apply.js';
import type { Command } from '../../../core/edit/command.js';
import { isEqual } from '../../../core/edit/difference.js';
import { History } from '../../../core/edit/history.js';
import type { Renames } from '../../../core/edit/merge/rename.js';
import { PlayblastError } from '../../../core/error.js';
import type { TimelineEvent } from '../../../core/evaluate/events.js';
import type { JointSource } from '../../../core/evaluate/joints.js';
import { Player } from '../../../core/evaluate/player.js';
import type { State } from '../../../core/evaluate/state.js';
import { clamp } from '../../../core/math/vector.js';
import { batch, type Outcome, toOutcome } from './change.js';
import { type Focus, focusOn } from './focus.js';
import { initialSelection, type Selection } from './selection.js';
import { followRenames, SelectionHistory, type SelectionSnapshot } from './selection-history.js';
import { listed } from './wording.js';

const MAX_EARLIER_LENGTHS = 20;

export interface SessionListener {
  /** Anything that shows has changed. */
  refresh(): void;
  /** The committed document has changed. */
  edited(): void;
  /** The playhead is on another frame. */
  moved(): void;
  /** Playing has passed an event. */
  crossed(event: TimelineEvent): void;
  /** Tells the user why something was not done. */
  refused(error: Error): void;
  /** Tells the user what the edit that was just made has done, and offers to undo it. */
  notify(text: string): void;
}

/** One document being edited: its history, playhead and selection. Everything on the screen is drawn from this. */
export class Session {
  readonly player: Player;
  selection: Selection = {};
  isReadOnly = false;
  /** The names of the joints of each model that has loaded, by its asset's id. */
  jointNames: ReadonlyMap<string, readonly string[]> = new Map();
  /** Cancels the drag that is under way, if one is. */
  cancelGesture: (() => void) | undefined;
  /** The documents from before each change of length, the newest first. A cut may have been exported from one. */
  earlierLengths: readonly TimelineDocument[] = [];
  private history: History;
  private selectionHistory = new SelectionHistory();
  private committed: TimelineDocument;
  private path: readonly string[] = [];
  /** The gesture that is being previewed: what was selected before it, and what to tell the user if it is committed. */
  private gesture: { readonly before: SelectionSnapshot; readonly notice: string | undefined } | undefined;
  /** The keys for the moves that were made on this frame with auto-key off. */
  private unkeyed: Command[] = [];
  /** The same, for a move that is still being dragged. */
  private unkeyedPreview: Command | undefined;
  /** What is on screen. `state` is worked out when it is first asked for. */
  private view: { document: TimelineDocument; focus: Focus; state?: State };

  constructor(
    document: TimelineDocument,
    private readonly listener: SessionListener,
    /** What the document may grow to. Pass it to whatever compiles or checks the document. */
    readonly limits: Limits = DEFAULT_LIMITS,
  ) {
    this.history = new History(document, { limits });
    this.committed = document;
    this.player = new Player(compile(document, { limits }), { onEvent: (event): void => listener.crossed(event) });
    this.view = { document, focus: focusOn(document, []) };
    this.selection = initialSelection(document);
  }

  /** The committed document, which is what gets saved. It holds no drag in progress and no unkeyed pose. */
  get document(): TimelineDocument {
    return this.committed;
  }

  /** The document on screen: the committed one, plus the drag in progress and any moves not yet keyed. */
  get shown(): TimelineDocument {
    return this.view.document;
  }

  /** The document to place notes in. It follows a drag only if that re-cuts, since placing them compiles it. */
  get shownCut(): TimelineDocument {
    const { shown, committed } = this;
    return shown.cut === committed.cut && shown.frameCount === committed.frameCount ? committed : shown;
  }

  get focus(): Focus {
    return this.view.focus;
  }

  get state(): State {
    this.view.state ??= this.player.state();
    return this.view.state;
  }

  /** The playhead, in the timeline's frames. */
  get frame(): number {
    return this.player.frame;
  }

  /** The playhead, in the focused sequence's frames. Those of the root are the action's. */
  get localFrame(): number {
    return this.focus.time.toLocal(this.frame).frame;
  }

  /** The frame on which a section must be active in order to play now. Past its sequence's ends, a handle has the last. */
  get sectionFrame(): number {
    const { frame, anchor } = this.focus.time.toLocal(this.frame);
    return anchor === undefined ? frame : clamp(frame, 0, this.focus.sequence.frameCount - 1);
  }

  /** Whether the playhead is on a frame that its shot has gained by a trim. */
  get isInHandle(): boolean {
    return this.focus.time.toLocal(this.frame).anchor !== undefined;
  }

  /** Whether the picture shows the focused sequence. It does not while the playhead is past what this use plays. */
  get isFocusPlayed(): boolean {
    return this.focus.time.toLocal(this.frame).isPlayed;
  }

  /** The selected object. */
  get object(): SceneObject | undefined {
    return this.shown.objects.find(({ id }) => id === this.selection.object);
  }

  get canUndo(): boolean {
    return this.history.canUndo;
  }

  get canRedo(): boolean {
    return this.history.canRedo;
  }

  /** The keys that would make the unkeyed pose last. */
  get unkeyedCommands(): readonly Command[] {
    return this.unkeyed;
  }

  /** Starts again from another document, with no undo. */
  reset(document: TimelineDocument): void {
    this.cancelGesture?.();
    this.history = new History(document, { limits: this.limits });
    this.committed = document;
    this.selectionHistory = new SelectionHistory();
    this.unkeyed = [];
    this.updateView();
    if (!this.object) this.selection = initialSelection(document);
    this.seek(this.frame);
  }

  /**
   * Goes on from a document into which other people's changes have been merged. Undo then takes back only this user's
   * own steps. Call it between gestures.
   */
  rebase(document: TimelineDocument, renames: Renames): void {
    this.history.rebase(document, renames);
    this.selectionHistory.rebase(renames);
    this.selection = followRenames(this.selection, renames);
    this.unkeyed = [];
    this.adoptHistory(true);
  }

  /** Call it when models have loaded. Until then, a joint is at its object's origin. */
  setJoints(joints: JointSource, names: Session['jointNames']): void {
    this.jointNames = names;
    this.player.template = recompile(this.player.template, this.shown, { joints });
    this.view.state = undefined;
    this.listener.refresh();
  }

  select(selection: Selection): void {
    this.selection = selection;
    this.listener.refresh();
  }

  /** Focuses the sequence that these sub-sequence sections lead to. An empty path is the root. */
  enter(path: readonly string[]): void {
    this.path = path;
    this.selection = { object: this.selection.object };
    this.updateView();
  }

  seek(frame: number): void {
    this.movePlayhead(() => this.player.seek(clamp(frame, 0, this.shown.frameCount - 1)));
  }

  seekLocal(frame: number): void {
    this.seek(this.focus.time.toRoot(frame, this.frame));
  }

  /** Runs `move`, which seeks or advances the player. An unkeyed pose is dropped if the frame changes. */
  movePlayhead(move: () => void): void {
    const before = this.frame;
    move();
    this.view.state = undefined;
    if (this.frame !== before) this.unkeyed = [];
    this.updateView();
    if (this.frame !== before) this.listener.moved();
  }

  /** Makes a change as one undo step. False if it is refused, in which case the user is told why. */
  apply(change: Outcome | Command | undefined): boolean {
    const refusal = change && this.preview(toOutcome(change));
    if (refusal) {
      this.refuse(refusal);
      this.discard();
      return false;
    }
    this.commit();
    return change !== undefined;
  }

  /** Tells the user why something cannot be done. */
  refuse(reason: Error): void {
    this.listener.refused(reason);
  }

  /** Shows a change in place of the last preview. If it is refused, the last stays, and the reason is returned. */
  preview(change: Outcome): Error | undefined {
    if (this.isReadOnly) return new Error('This timeline is open only for viewing.');
    if (change instanceof Error) return change;
    const { command, selection, isUnkeyed, notice } = change;
    try {
      if (isUnkeyed) applyCommand(this.committed, batch([...this.unkeyed, command]), this.limits);
      else this.history.preview(command);
    } catch (error) {
      if (error instanceof PlayblastError) return error;
      throw error;
    }
    this.gesture = { before: this.gesture?.before ?? this.snapshot(), notice };
    if (isUnkeyed) this.unkeyedPreview = command;
    else this.unkeyed = [];
    this.selection = selection ?? this.selection;
    this.updateView();
    return undefined;
  }

  /** Ends a gesture, and keeps its last preview as one undo step. A gesture that changed nothing is no step. */
  commit(): void {
    const { gesture } = this;
    if (this.unkeyedPreview) this.unkeyed.push(this.unkeyedPreview);
    this.forgetPreview();
    const isChanged = gesture !== undefined && !isEqual(this.history.document, this.committed);
    if (isChanged) {
      this.history.commit();
      this.selectionHistory.record(gesture.before);
    } else {
      this.history.discard();
    }
    this.adoptHistory(isChanged);
    if (isChanged && gesture.notice) this.listener.notify(gesture.notice);
  }

  /** Ends a gesture, and brings back the document and the selection from before it. */
  discard(): void {
    this.selection = this.gesture?.before.selection ?? this.selection;
    this.forgetPreview();
    this.history.discard();
    this.updateView();
  }

  /** Takes back the last unkeyed move, or if there is none, the last step. */
  undo(): void {
    if (this.unkeyed.pop()) this.updateView();
    else this.step('undo');
  }

  redo(): void {
    this.step('redo');
  }

  private snapshot(): SelectionSnapshot {
    return { selection: this.selection, path: this.path };
  }

  private forgetPreview(): void {
    this.gesture = undefined;
    this.unkeyedPreview = undefined;
  }

  private step(direction: 'undo' | 'redo'): void {
    this.cancelGesture?.();
    if (this.isReadOnly) return;
    const reversal = this.history[direction]();
    if (!reversal) return;
    const restored = this.selectionHistory.step(direction, this.snapshot());
    this.selection = restored.selection;
    this.path = restored.path;
    this.unkeyed = [];
    this.adoptHistory(true);
    if (reversal.clashes.length === 0) return;
    const subjects = listed(reversal.clashes.map(({ subject }) => subject));
    this.listener.refused(new Error(`Someone else has changed this since, so it stays as it is: ${subjects}.`));
  }

  /** Makes the history's document the committed one. */
  private adoptHistory(isChanged: boolean): void {
    if (this.committed.frameCount !== this.history.document.frameCount) {
      this.earlierLengths = [this.committed, ...this.earlierLengths].slice(0, MAX_EARLIER_LENGTHS);
    }
    this.committed = this.history.document;
    this.updateView();
    if (this.frame >= this.committed.frameCount) this.seek(this.frame);
    if (isChanged) this.listener.edited();
  }

  private updateView(): void {
    const unkeyed = this.unkeyedPreview ? [...this.unkeyed, this.unkeyedPreview] : this.unkeyed;
    let { document } = this.history;
    if (unkeyed.length > 0) document = applyCommand(document, batch(unkeyed), this.limits).document;
    const isNewDocument = document !== this.view.document;
    const isNewPath = this.path.join('\n') !== this.view.focus.path.join('\n');
    if (isNewDocument) this.player.template = recompile(this.player.template, document);
    if (isNewDocument || isNewPath) this.view = { document, focus: focusOn(document, this.path) };
    this.listener.refresh();
  }
}
