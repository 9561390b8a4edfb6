import { aspectOf } from '../../core/document/defaults.js';
import { frameRate } from '../../core/math/frame-rate.js';
import type { RenderProgress } from '../../core/review/updates.js';
import type { Answers } from '../client/answers.js';
import type { TimelineSource, VersionSummary } from '../client/api.js';
import type { FramePlayer } from './frame-player.js';
import { LivePreview, type LivePreviewHost } from './live-preview.js';
import { firstClearFrame } from './model/first-clear-frame.js';
import { VideoPlayer } from './video-player.js';

export type Preview = Answers['getPreview'];
export type Shot = Answers['listShots']['items'][number];
export type Marker = NonNullable<Answers['listShots']['markers']>[number];

const POSTER_LONG_SIDE = 1280;

export function fetchPreview({ api, path }: TimelineSource, version: number): Promise<Preview> {
  return api.json(`${path}/preview?version=${version}`, { method: 'POST' });
}

async function canDecode(imageUrl: string): Promise<boolean> {
  const image = new Image();
  image.src = imageUrl;
  try {
    await image.decode();
    return true;
  } catch {
    return false;
  }
}

/**
 * One version, as something to watch: the live scene or stills until there is a video, and a draft until there is the
 * full one.
 */
export class VersionPlayer {
  readonly videoPlayer: VideoPlayer;
  readonly livePreview: LivePreview;
  shots: readonly Shot[] = [];
  markers: readonly Marker[] = [];
  preview: Preview | undefined;
  /** The quality of the video that is loaded. */
  quality: 'draft' | 'full' | undefined;
  /** The still that stands in while there is no other picture. */
  poster: { readonly frame: number; readonly url: string } | undefined;
  private renderId: string | undefined;
  private isFetchingPoster = false;

  constructor(
    private readonly host: LivePreviewHost,
    private readonly source: TimelineSource,
    readonly summary: VersionSummary,
  ) {
    this.videoPlayer = new VideoPlayer(frameRate(summary.fps), summary.frameCount, host.update);
    this.livePreview = new LivePreview(host, source, summary.version, this.videoPlayer);
  }

  /** The player that the controls work. It changes when the live scene starts and when the video takes over. */
  get player(): FramePlayer {
    return this.livePreview.player ?? this.videoPlayer;
  }

  get isLive(): boolean {
    return this.livePreview.player !== undefined;
  }

  /** Whether the video or the live scene shows a frame. */
  get hasPicture(): boolean {
    return (this.player.shown ?? this.livePreview.shown) !== undefined;
  }

  get version(): number {
    return this.summary.version;
  }

  /** The frame in the picture, whether that is the video, the live scene or a still. */
  get shown(): number {
    return this.player.shown ?? this.livePreview.shown ?? this.poster?.frame ?? this.player.frame;
  }

  get isSettled(): boolean {
    return this.preview?.video?.quality === 'full' && !this.videoPlayer.hasFailed;
  }

  stillUrl(frame: number, width: number): Promise<string> {
    return this.source.api.mediaUrl(`${this.source.path}/frames/${frame}.jpg?version=${this.version}&width=${width}`);
  }

  /** The address of a still to show in place of a first frame that a fade covers. It is undefined if none does. */
  async fetchOpeningStill(): Promise<string | undefined> {
    const { api, path } = this.source;
    const frame = await firstClearFrame(this.summary.frameCount, async (at) => {
      const state = await api.json<Answers['getState']>(`${path}/frames/${at}.json?version=${this.version}`);
      return state.fade?.opacity ?? 0;
    });
    return frame === undefined ? undefined : (await this.decodedStill(frame)) || undefined;
  }

  /** Asks how the render is going. If a video has failed because it left the server's cache, this renders it again. */
  async refresh(known?: Preview): Promise<void> {
    const { api, path } = this.source;
    const wantsShots = this.shots.length === 0;
    const [preview, shots] = await Promise.all([
      known ?? fetchPreview(this.source, this.version),
      wantsShots ? api.json<Answers['listShots']>(`${path}/shots?version=${this.version}&withStatus=false`) : undefined,
    ]);
    this.preview = preview;
    if (shots) {
      this.shots = shots.items;
      this.markers = shots.markers ?? [];
    }
    if (this.videoPlayer.hasFailed) this.renderId = undefined;
    this.host.update();
  }

  /** Takes the progress of the render that it is waiting for. */
  showProgress({ progress }: RenderProgress): void {
    if (!this.preview || this.isSettled) return;
    this.preview = { ...this.preview, progress, error: null };
    this.host.update();
  }

  /** Call it after each change. A better video is loaded only while paused, so that playing never stutters. */
  update(): void {
    if (this.preview) this.livePreview.update(this.preview.video !== null);
    const { player } = this;
    const video = this.preview?.video;
    const mayLoad = player.speed === 0 || this.renderId === undefined;
    if (video && video.renderId !== this.renderId && mayLoad) void this.loadVideo(video);
    if (this.poster?.frame === player.frame) return;
    // A still of another frame must not come back while a better video loads.
    if (this.hasPicture) this.dropPoster();
    else if (!this.isFetchingPoster) void this.fetchPoster(player.frame);
  }

  dispose(): void {
    this.livePreview.dispose();
    this.videoPlayer.dispose();
    this.dropPoster();
  }

  private dropPoster(): void {
    if (this.poster) URL.revokeObjectURL(this.poster.url);
    this.poster = undefined;
  }

  private async loadVideo({ renderId, quality }: NonNullable<Preview['video']>): Promise<void> {
    this.renderId = renderId;
    try {
      const url = await this.source.api.mediaUrl(`/v1/renders/${renderId}/video`);
      this.quality = quality;
      this.videoPlayer.load(url);
      this.host.update();
    } catch {
      this.videoPlayer.hasFailed = true;
      this.host.update();
    }
  }

  /** The address of a full-sized still that is ready to show. It is empty if there is none. */
  private async decodedStill(frame: number): Promise<string> {
    const width = Math.round(POSTER_LONG_SIDE * Math.min(1, aspectOf(this.summary)));
    const url = await this.stillUrl(frame, width).catch(() => '');
    return (await canDecode(url)) ? url : '';
  }

  private async fetchPoster(frame: number): Promise<void> {
    this.isFetchingPoster = true;
    const url = await this.decodedStill(frame);
    this.dropPoster();
    this.poster = { frame, url };
    this.isFetchingPoster = false;
    this.host.update();
  }
}
