import type { CSSResult } from 'lit';
import type { TimelineDocument } from '../../core/document/types.js';
import type { Source } from '../client/api.js';

export type Mode = 'edit' | 'view' | 'review';
export type KeymapName = 'maya' | 'blender';

/** What the element offers to the view that fills it. */
export interface ElementHost {
  readonly element: HTMLElement & { readonly mode: Mode; keymap: KeymapName };
  readonly source: Source;
  /** The URL of the folder that holds the decoders for compressed models. */
  readonly staticUrl: string;
  /** Whether any of the element is on the screen. */
  readonly isVisible: boolean;
  /** Whether the focused field holds text that has been typed and not yet applied. */
  readonly isTyping: boolean;
  update(): void;
  /** Closes the view and shows the error in its place. It is for a link that has stopped working. */
  fail(error: unknown): void;
  emit(
    type:
      | 'load'
      | 'change'
      | 'frame-change'
      | 'timeline-event'
      | 'save'
      | 'keymap-change'
      | 'version-change'
      | 'dailies-change'
      | 'timeline-request'
      | 'error',
    detail?: unknown,
  ): void;
}

/** What fills the element once it has loaded: the editor, or the review player. Each is its own download. */
export interface ModeView {
  readonly styles: readonly CSSResult[];
  document?: TimelineDocument;
  frame: number;
  readonly playing: boolean;
  readonly dirty?: boolean;
  focusedSequenceId?: number;
  render(): unknown;
  /** Called after each render, and when the element comes into or goes out of sight. */
  updated(): void;
  /** True if it took the key. */
  keydown(event: KeyboardEvent): boolean;
  play(): void;
  pause(): void;
  undo?(): void;
  redo?(): void;
  save?(): Promise<void>;
  dispose(): void;
}
