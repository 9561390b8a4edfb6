import type { Stroke } from '../../core/review/notes.js';
import { drawStroke, INKS } from '../notes/drawing.js';
import { describePlace, type NoteDraft, type Place, placeAt } from '../notes/model/note-draft.js';
import type { Notes } from '../notes/model/notes.js';
import type { ReviewSession } from './review-session.js';

/** What a reviewer does to the draft of a note, and what that does to the player. */
export class Composer {
  /** While it is set, a press on the picture draws. */
  tool: Stroke['kind'] | undefined;
  color: string = INKS[0][0];
  readonly draft: NoteDraft;

  constructor(
    private readonly session: ReviewSession,
    readonly notes: Notes,
  ) {
    this.draft = notes.draft;
  }

  /** The place that a note would get if it were begun now. */
  get here(): Place {
    const { current, angleView, playback } = this.session;
    if (angleView) return placeAt(current.version, angleView.frame);
    return placeAt(current.version, current.shown, playback.loopRange);
  }

  /** Playing stops for a new note, so that it is about the frame on show. A draft can be finished during play. */
  pauseForNewNote(): void {
    this.session.dailies.stepAwayToWrite();
    if (!this.draft.current) this.session.pause();
  }

  type(text: string): void {
    this.pauseForNewNote();
    this.draft.setText(text, this.here);
  }

  toggleTool(tool: Stroke['kind']): void {
    this.session.dailies.stepAwayToWrite();
    this.session.leaveScene();
    this.session.pause();
    this.tool = this.tool === tool ? undefined : tool;
    this.session.host.update();
  }

  chooseColor(color: string): void {
    this.color = color;
    this.session.host.update();
  }

  /** Follows a press on the picture with the tool. */
  draw(event: PointerEvent, kind: Stroke['kind']): void {
    const frame = this.session.current.shown;
    this.session.seek(frame);
    if (!this.checkDraftIsHere()) return;
    const { here, color, draft } = this;
    const before = draft.current?.strokes ?? [];
    drawStroke(event, { kind, color, frame }, before, (strokes) => draft.setStrokes(strokes, here));
  }

  /** Shows the 3D scene. The view becomes the draft's angle once the reviewer has changed it. */
  async suggestAngle(): Promise<void> {
    const { session, draft } = this;
    if (!this.checkDraftIsHere()) return;
    session.dailies.stepAwayToWrite();
    const place = draft.current?.place ?? placeAt(session.current.version, session.current.shown);
    const start = draft.current?.angle ?? session.angleView?.angle;
    await session.enterScene(place.frame, { start, onChange: (angle) => draft.setAngle(angle, place) });
  }

  removeAngle(): void {
    this.session.leaveScene();
    this.draft.removeAngle();
  }

  /** Shows the version and the frame that the draft is about. */
  goToDraft(): void {
    const draft = this.draft.current;
    if (!draft) return;
    this.session.watch(draft.place.version);
    this.session.seek(draft.strokes.at(-1)?.frame ?? draft.place.frame);
  }

  moveHere(): void {
    this.draft.moveTo(this.here);
  }

  /** A loop that the note was about is cleared, so that the next note is not filed on it. */
  send(): void {
    const { session } = this;
    if (this.draft.current?.place.endFrame !== undefined) session.playback.loop.clear();
    this.notes.sendDraft();
    this.resetTools();
    session.tab = 'notes';
  }

  discard(): void {
    this.draft.discard();
    this.resetTools();
  }

  /** Words a place by the frame numbers of its own version, and names that version unless it is `shownVersion`. */
  describe(place: Place, shownVersion?: number): string {
    return describePlace(place, shownVersion, this.session.versions.find(place.version));
  }

  private resetTools(): void {
    this.tool = undefined;
    this.session.leaveScene();
    this.session.dailies.rejoinAfterWriting();
  }

  /** If the draft is about another frame than the one on show, this says so and returns false. */
  private checkDraftIsHere(): boolean {
    const { session, draft } = this;
    const { version, shown } = session.current;
    const place = draft.current?.place;
    if (!place || draft.accepts(version, shown)) return true;
    session.notify({
      text: `Your note is on ${this.describe(place, version)}. Send it first, or move it here.`,
      lastsWhile: () => !draft.accepts(session.current.version, session.current.shown),
    });
    return false;
  }
}
