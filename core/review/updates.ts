/** What the stream of a timeline's updates carries, as the API and the pages both know it. */
import type { Room } from './dailies.js';
import type { Decision, Note } from './notes.js';

export const ACTIVITIES = ['editing', 'reviewing', 'viewing'] as const;

export type Activity = (typeof ACTIVITIES)[number];

/** A stream is never silent for longer than this. It is well inside the minute after which proxies drop one. */
export const HEARTBEAT_MS = 10_000;

/** How many timelines one shared stream can follow. */
export const MAX_SUBSCRIPTIONS_PER_STREAM = 100;

/** Someone who has a timeline open. */
export interface Viewer {
  /** A token's name or a link's label. */
  readonly caller: string;
  /** The name that the person signs notes with. Nothing vouches for it. */
  readonly name: string | null;
  readonly activity: Activity;
}

export interface Presence {
  /** Those who are editing come first. A long list is cut short. */
  readonly others: readonly Viewer[];
  /** How many others there are in all. */
  readonly count: number;
}

export interface RenderProgress {
  readonly id: string;
  readonly version: number;
  readonly status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  /** From 0 to 1. */
  readonly progress: number;
  /** Whether it makes the video that review pages play. */
  readonly isPreview: boolean;
}

/** The data of each type of update. */
export interface UpdateData {
  /** The stream has started, and earlier updates are not known. Whatever the client holds must be fetched afresh. */
  reset: Record<string, never>;
  /** The stream has started, and has sent every update that the client missed. */
  resumed: Record<string, never>;
  version: { readonly version: number; readonly savedBy: string };
  /** A note was made or changed. It is placed in its own version. */
  note: Note;
  /** Its replies are gone with it. */
  'note-deleted': { readonly id: string };
  decision: Decision;
  render: RenderProgress;
  presence: Presence;
  /** The state of the subscriber's room in dailies. It is not sent again to a client that resumes. */
  dailies: Room;
  /** The timeline has been deleted. Nothing follows. */
  deleted: Record<string, never>;
  /** The subscription was refused, or its credential has stopped working. Nothing follows. */
  ended: { readonly status: number; readonly code: string; readonly detail: string };
}

export type Update = {
  [Type in keyof UpdateData]: { readonly type: Type; readonly data: UpdateData[Type] };
}[keyof UpdateData];
