import type { TimelineDocument } from '../../../core/document/types.js';
import type { View } from '../../../core/picture/types.js';
import type { Caller, Summary } from '../../client/api.js';
import type { AssetStore } from '../../client/asset-store.js';
import type { Notes } from '../../notes/model/notes.js';
import type { ElementHost } from '../../ui/mode-view.js';
import type { Notice } from '../../ui/notice.js';
import type { Checks } from '../model/checks.js';
import type { Session } from '../model/session.js';
import type { DraftController } from '../saving/draft-controller.js';
import type { SaveController } from '../saving/save-controller.js';
import type { Collaboration } from './collaboration.js';
import type { LibraryCache } from './library-cache.js';
import type { Playback } from './playback.js';
import type { ReviewFeed } from './review-feed.js';
import type { TargetPicker } from './target-picker.js';

/** The user's choices that are not part of the document. */
export interface Settings {
  tool: 'move' | 'rotate' | 'scale';
  space: 'world' | 'local';
  snapsGizmo: boolean;
  snapsFrames: boolean;
  autoKey: boolean;
  showsThirds: boolean;
  showsTimecode: boolean;
  /** The language of the subtitles in the viewport, or `off`. Undefined is the document's first. */
  subtitles: string | undefined;
  /** What a drag on the strip of shots does. */
  shotTool: 'ripple' | 'roll' | 'slip' | 'razor';
  panel: 'sheet' | 'curves';
  tab: 'inspect' | 'scene' | 'checks' | 'notes';
  /** Undefined leaves it to the element's width. */
  showsSide: boolean | undefined;
  /** The property whose explanation is open. */
  why: string | undefined;
  /** Part of the names of the objects that the outliner lists. */
  filter: string;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  tool: 'move',
  space: 'world',
  snapsGizmo: false,
  snapsFrames: true,
  autoKey: true,
  showsThirds: false,
  showsTimecode: false,
  subtitles: undefined,
  shotTool: 'ripple',
  panel: 'sheet',
  tab: 'inspect',
  showsSide: undefined,
  why: undefined,
  filter: '',
};

/** What the viewport does for the rest of the editor. */
export interface ViewportControls {
  isThroughCamera: boolean;
  isFlying: boolean;
  /** Where the eye is, and the point that it orbits. */
  eye(): { readonly view: View; readonly target: readonly [number, number, number] };
  /** Draws a frame of the timeline through its camera. False if the scene is not ready. */
  drawThumbnail(canvas: HTMLCanvasElement, frame: number): boolean;
  frame(what: 'selected' | 'all'): void;
  /** By as many pixels of a drag. */
  navigate(how: 'orbit' | 'pan' | 'dolly', dx: number, dy: number): void;
  /** Starts a move, a turn or a scaling that follows the pointer until it is confirmed. */
  grab(tool: Settings['tool']): void;
}

export interface TimelineControls {
  /** Whether the pointer is over it. */
  readonly isHovered: boolean;
  frame(what: 'selected' | 'all'): void;
  zoom(factor: number): void;
  grab(tool: 'move' | 'scale'): void;
}

/** What the parts of one editor share. */
export interface Editor {
  readonly host: ElementHost;
  readonly session: Session;
  readonly playback: Playback;
  readonly assets: AssetStore;
  readonly checks: Checks;
  readonly saver: SaveController;
  readonly drafts: DraftController;
  readonly settings: Readonly<Settings>;
  readonly picker: TargetPicker;
  readonly viewport: ViewportControls;
  readonly timeline: TimelineControls;
  /** The stored version that the edits are made on. It is absent with no server. */
  readonly baseVersion: Summary | undefined;
  /** The document as it was last saved or opened. */
  readonly savedDocument: TimelineDocument;
  /** It fires when the editor is disposed. */
  readonly signal: AbortSignal;
  /** Whether there are edits that have not been saved. */
  readonly dirty: boolean;
  /** The timeline's name, for people to read. */
  readonly title: string;
  /** Absent with no server. */
  readonly caller: Caller | undefined;

  /** Absent unless the caller may read them. */
  readonly notes: Notes | undefined;
  /** Absent with no server, and for a link. */
  readonly library: LibraryCache | undefined;
  readonly review: ReviewFeed;
  /** Absent with no server. */
  readonly collaboration: Collaboration | undefined;
  /** Takes every key while a grab is under way. */
  onGrabKey: ((event: KeyboardEvent) => void) | undefined;
  /** Resolves once the edits are stored. If they cannot be, it tells the user why, and rejects. */
  save(): Promise<void>;
  set(change: Partial<Settings>): void;
  notify(notice: Notice | undefined): void;
  /** Tells the user why something failed. */
  report(error: unknown): void;
  /** Shows a dialog, or with undefined closes it. */
  open(dialog: (() => unknown) | undefined): void;
}
