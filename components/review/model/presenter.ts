import { type FrameRate, secondsToFrames } from '../../../core/math/frame-rate.js';
import { messageWeightOf, PRESENTER_HEARTBEAT_MS, type PresentedView } from '../../../core/review/dailies.js';
import { ApiError, type TimelineSource } from '../../client/api.js';
import { frameAfter } from './presented-frame.js';

/** The least time between messages, for each unit of their weight. It keeps to half of what the server allows. */
const INTERVAL_MS = 100;
const RETRY_MS = 1000;
const TIMEOUT_MS = 5000;
/** Playing that is this far from where followers expect it is told to them at once. */
const JUMP_SECONDS = 0.25;

/** One presentation, as its presenter knows it. It outlives a `Presenter` when the page changes timeline. */
export interface OwnPresentation {
  readonly id: string;
  sequence: number;
  /** Whether to replace whoever is presenting. It is cleared once the server has accepted a message. */
  takeOver: boolean;
}

export interface PresenterOptions {
  readonly source: Pick<TimelineSource, 'api' | 'path'>;
  view(): PresentedView;
  rate(): FrameRate;
  name(): string;
  /** `isFailing` has changed. */
  onChange(): void;
  /** The server has refused for good, as when someone has taken over. Nothing more is sent. */
  onRefused(error: ApiError): void;
}

const withoutFrame = (view: PresentedView): string => JSON.stringify({ ...view, frame: 0 });

/** Sends the presenter's view, one message at a time. What changes meanwhile goes in the next, so none queue up. */
export class Presenter {
  /** Whether the last message failed to arrive. */
  isFailing = false;
  private sent: { readonly view: PresentedView; readonly at: number } | undefined;
  private isBusy = false;
  private isDisposed = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly presentation: OwnPresentation,
    private readonly options: PresenterOptions,
  ) {}

  /** Call it after each change of the view. */
  update(): void {
    if (this.isBusy || this.isDisposed) return;
    const view = this.options.view();
    if (this.isNews(view)) void this.send(view);
  }

  /** Sends the view even if it has not changed. */
  resend(): void {
    this.sent = undefined;
    this.update();
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
  }

  private isNews(view: PresentedView): boolean {
    const { sent } = this;
    if (!sent || withoutFrame(view) !== withoutFrame(sent.view)) return true;
    const rate = this.options.rate();
    const expected = frameAfter(sent.view, performance.now() - sent.at, rate);
    return Math.abs(view.frame - expected) > secondsToFrames(JUMP_SECONDS, rate) * Math.abs(view.speed);
  }

  private async send(view: PresentedView): Promise<void> {
    clearTimeout(this.timer);
    this.isBusy = true;
    this.sent = { view, at: performance.now() };
    const hasArrived = await this.put(view);
    if (this.isDisposed) return;
    if (!hasArrived) this.sent = undefined;
    if (this.isFailing === hasArrived) {
      this.isFailing = !hasArrived;
      this.options.onChange();
    }
    this.timer = setTimeout(() => this.becomeIdle(), hasArrived ? INTERVAL_MS * messageWeightOf(view) : RETRY_MS);
  }

  private becomeIdle(): void {
    this.isBusy = false;
    this.timer = setTimeout(() => this.resend(), PRESENTER_HEARTBEAT_MS);
    this.update();
  }

  /** Returns whether the server accepted the view. */
  private async put(view: PresentedView): Promise<boolean> {
    const { presentation, options } = this;
    const { api, path } = options.source;
    presentation.sequence++;
    const json = { ...presentation, ...view, name: options.name() };
    try {
      await api.send(`${path}/dailies`, { method: 'PUT', json, timeoutMs: TIMEOUT_MS });
      presentation.takeOver = false;
      return true;
    } catch (error) {
      const isFinal = error instanceof ApiError && [400, 401, 403, 404, 409].includes(error.status);
      if (isFinal && !this.isDisposed) {
        this.dispose();
        options.onRefused(error);
      }
      return false;
    }
  }
}

/** Tells the server that a presentation is over, even if the page is closing. If this is lost, it expires. */
export function stopPresentation({ api, path }: PresenterOptions['source'], id: string): void {
  api.send(`${path}/dailies?presentation=${id}`, { method: 'DELETE', keepalive: true }).catch(() => undefined);
}
