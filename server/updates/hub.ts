import { LRUCache } from 'lru-cache';
import type { Update } from '../../core/review/updates.js';
import { roomKeyOf } from '../dailies/room-key.js';
import { Channel } from './channel.js';
import type { Subscription } from './subscription.js';
import { type Audience, UpdateLog } from './update-log.js';

/** How many timelines keep their recent updates after their last subscriber has gone. */
const MAX_IDLE_LOGS = 100;

/** Hands each update to the subscribers of its timeline. It holds everything in memory. */
export class UpdateHub {
  private readonly channels = new Map<string, Channel>();
  private readonly idleLogs = new LRUCache<string, UpdateLog>({ max: MAX_IDLE_LOGS });
  /** The subscriptions in each room of dailies. Those of one room may follow different timelines. */
  private readonly rooms = new Map<string, Set<Subscription>>();

  add(subscription: Subscription): void {
    const { timelineId } = subscription.request;
    const channel = this.channels.get(timelineId) ?? new Channel(this.idleLogs.get(timelineId) ?? new UpdateLog());
    this.idleLogs.delete(timelineId);
    this.channels.set(timelineId, channel);
    const roomKey = roomKeyOf(subscription.caller, timelineId);
    this.rooms.set(roomKey, (this.rooms.get(roomKey) ?? new Set<Subscription>()).add(subscription));
    channel.add(subscription);
  }

  remove(subscription: Subscription): void {
    const { timelineId } = subscription.request;
    const roomKey = roomKeyOf(subscription.caller, timelineId);
    const members = this.rooms.get(roomKey);
    members?.delete(subscription);
    if (members?.size === 0) this.rooms.delete(roomKey);
    const channel = this.channels.get(timelineId);
    channel?.remove(subscription);
    if (!channel || channel.subscriptions.size > 0) return;
    this.channels.delete(timelineId);
    this.idleLogs.set(timelineId, channel.log);
  }

  /** Call it once the change is committed. In the log, an update replaces any earlier one with the same `subject`. */
  publish(timelineId: string, update: Update, audience: Audience, subject?: string): void {
    const channel = this.channels.get(timelineId);
    if (channel) channel.publish(update, audience, subject);
    else this.idleLogs.peek(timelineId)?.add(update, audience, subject);
  }

  /** The update is not logged, so a client that resumes must ask for the room's state. */
  publishToRoom(roomKey: string, { type, data }: Update): void {
    const json = JSON.stringify(data);
    for (const subscription of this.rooms.get(roomKey) ?? []) subscription.send(type, json);
  }

  /** Ends at once each subscription to a timeline whose credential has stopped working. */
  checkCredentials(timelineId: string): void {
    for (const subscription of this.subscriptionsTo(timelineId)) subscription.checkCredential();
  }

  /** Tells a timeline's subscribers that it has been deleted, and ends their subscriptions. */
  publishDeletion(timelineId: string): void {
    for (const subscription of this.subscriptionsTo(timelineId)) subscription.end({ type: 'deleted', data: {} });
    this.idleLogs.delete(timelineId);
  }

  private subscriptionsTo(timelineId: string): Subscription[] {
    return [...(this.channels.get(timelineId)?.subscriptions ?? [])];
  }
}
