import type { VersionPlayer } from './version-player.js';

/** The picture that a scene which fades in shows until the reviewer first does something with it. */
export class OpeningStill {
  url: string | undefined;
  private isDismissed = false;

  /** If the still cannot be fetched, the page simply opens on the first frame. */
  async load(player: VersionPlayer, onLoad: () => void): Promise<void> {
    this.url = await player.fetchOpeningStill().catch(() => undefined);
    if (this.isDismissed) this.dismiss();
    else if (this.url) onLoad();
  }

  dismiss(): void {
    this.isDismissed = true;
    if (this.url) URL.revokeObjectURL(this.url);
    this.url = undefined;
  }
}
