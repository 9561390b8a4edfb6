import type { Presentation, Room } from '../../../core/review/dailies.js';

/** After this long with no word, the presenter or this page has lost its connection. */
export const SILENCE_MS = 10_000;

/** A page's copy of its room in dailies. States come from the stream and from polling, and so in any order. */
export class RoomCopy {
  private room: Room = { revision: 0, presentation: null };
  private receivedAt = 0;
  private silenceTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    /** The state has been replaced, or `isSilent` has become true. */
    private readonly onChange: () => void,
  ) {}

  get presentation(): Presentation | undefined {
    return this.room.presentation ?? undefined;
  }

  /** How long ago the presenter was last heard from. */
  get ageMs(): number {
    return (this.presentation?.ageMs ?? 0) + performance.now() - this.receivedAt;
  }

  get isSilent(): boolean {
    return this.presentation !== undefined && this.silenceTimer === undefined;
  }

  receive(room: Room): void {
    if (room.revision <= this.room.revision) return;
    this.room = room;
    this.receivedAt = performance.now();
    this.dispose();
    const leftMs = SILENCE_MS - (room.presentation?.ageMs ?? SILENCE_MS);
    if (leftMs > 0) {
      this.silenceTimer = setTimeout(() => {
        this.silenceTimer = undefined;
        this.onChange();
      }, leftMs);
    }
    this.onChange();
  }

  dispose(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = undefined;
  }
}
