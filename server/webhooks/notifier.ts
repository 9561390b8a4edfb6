import type { Clock } from '../clock.js';
import type { Config } from '../config.js';
import { isoTime } from '../iso-time.js';
import { newId } from '../store/ids.js';
import type { WebhookService } from './service.js';
import { slackBody } from './slack.js';

export interface NotifierDependencies {
  readonly config: Pick<Config, 'webhookUrl' | 'webhookFormat' | 'publicUrl' | 'token'>;
  readonly webhooks: Pick<WebhookService, 'add' | 'wake'>;
  readonly clock: Clock;
}

export interface TimelineEvent {
  readonly type: string;
  readonly timelineId: string;
  readonly data: { readonly version: number };
  /** A sentence that says what has happened. */
  readonly text: string;
  /** The frame that the event is about, counted from 0. */
  readonly frame: number;
}

/** A timeline's own webhook, with the server's address as the caller knows it. */
interface TimelineWebhook {
  readonly url: string;
  readonly baseUrl: string;
}

function reviewUrlOf({ timelineId, data, frame }: TimelineEvent, baseUrl: string): string {
  return `${baseUrl}/review/${timelineId}?version=${data.version}&frame=${frame}`;
}

/** Queues the events of timelines for the server's webhook, and for a timeline's own. */
export class Notifier {
  /** Stands in for the public address, if none is set. No caller's `Host` header gets into the server's events. */
  listeningUrl = 'http://localhost';

  constructor(private readonly dependencies: NotifierDependencies) {}

  /** Call it in the transaction that makes the event true, and call `wake` after that. */
  add(event: TimelineEvent, own?: TimelineWebhook): void {
    const { config, webhooks } = this.dependencies;
    if (own && own.url !== config.webhookUrl) webhooks.add(`msg_${newId()}`, own.url, this.jsonOf(event, own.baseUrl));
    if (config.webhookUrl === undefined) return;
    const baseUrl = config.publicUrl ?? this.listeningUrl;
    const body =
      config.webhookFormat === 'slack'
        ? slackBody(event.text, reviewUrlOf(event, baseUrl), config.token)
        : this.jsonOf(event, baseUrl);
    webhooks.add(`msg_${newId()}`, config.webhookUrl, body);
  }

  wake(): void {
    this.dependencies.webhooks.wake();
  }

  private jsonOf(event: TimelineEvent, baseUrl: string): string {
    const { type, timelineId, text, frame } = event;
    const timelineUrl = `${baseUrl}/v1/timelines/${timelineId}`;
    const data = { ...event.data, timelineId, timelineUrl, reviewUrl: reviewUrlOf(event, baseUrl), frame };
    return JSON.stringify({ type, timestamp: isoTime(this.dependencies.clock.now()), text, data });
  }
}
