import { quote } from '../../core/error.js';
import { type Caller, hasAccess, pinnedVersionOf, requireAccess } from '../auth/caller.js';
import type { LinkRepository } from '../auth/link-repository.js';
import type { Clock } from '../clock.js';
import { readFolder } from '../folder-path.js';
import type { Preconditions } from '../http/etag.js';
import { invalidParameter } from '../service-error.js';
import type { Database } from '../store/database.js';
import { newId } from '../store/ids.js';
import type { WebhookService } from '../webhooks/service.js';
import type { TimelineFinder } from './finder.js';
import { type ListPage, listPageOf, type PageRequest } from './list-page.js';
import { checkPreconditions } from './preconditions.js';
import type { TimelineRepository } from './repository.js';
import type { SaveRequest, SaveResult, TimelineSaver } from './saver.js';
import type { Timeline, Version, VersionChoice } from './timeline.js';

export interface TimelineServiceDependencies {
  readonly database: Pick<Database, 'transaction'>;
  readonly timelines: TimelineRepository;
  readonly finder: TimelineFinder;
  readonly saver: TimelineSaver;
  readonly links: Pick<LinkRepository, 'revokeAll'>;
  readonly webhooks: Pick<WebhookService, 'checkUrl'>;
  readonly clock: Clock;
  /** Is told of a deletion, once that is committed. */
  onDeleted(timelineId: string): void;
  /** Is told that a timeline's folder has been set, and its latest version, once that is committed. */
  onMoved(timelineId: string, latest: number): void;
}

export interface TimelineAtVersion {
  readonly timeline: Timeline;
  readonly version: Version;
}

/** What can change about a timeline without a new version. A field that is left out stays as it is. */
export interface TimelineSettings {
  readonly folder?: string;
  /** The URL that is told of notes and decisions, or null for none. */
  readonly webhook?: string | null;
}

/** Creates, saves, moves, deletes and restores timelines. */
export class TimelineService {
  constructor(private readonly dependencies: TimelineServiceDependencies) {}

  /** Stores a new timeline, under a random id. */
  async create(caller: Caller, request: SaveRequest): Promise<SaveResult> {
    requireAccess(caller, 'member');
    return this.dependencies.saver.save(caller, { id: newId(), defaultName: 'Untitled' }, request);
  }

  /** Saves a new version, and creates the timeline if there is none with this id. */
  async save(caller: Caller, id: string, request: SaveRequest): Promise<SaveResult> {
    if (!/^[A-Za-z0-9][\w.-]{0,127}$/.test(id)) {
      const expected = 'up to 128 letters, digits, dots, dashes and underscores, starting with a letter or a digit';
      throw invalidParameter('id', `expected ${expected}, found ${quote(id)}`);
    }
    return this.dependencies.saver.save(caller, { id, defaultName: id }, request);
  }

  get(caller: Caller, id: string, choice?: VersionChoice): TimelineAtVersion {
    const { finder } = this.dependencies;
    return { timeline: finder.timeline(caller, id), version: finder.version(caller, id, choice) };
  }

  /** Lists versions, the oldest first. A pinned link sees only its own. */
  listVersions(caller: Caller, id: string, { limit, cursor }: PageRequest): ListPage<Version> {
    const { timelines, finder } = this.dependencies;
    if (pinnedVersionOf(caller) !== null) return { items: [finder.version(caller, id)], next: null };
    const timeline = finder.timeline(caller, id);
    const found = timelines.versions(timeline.id, Number(cursor ?? 0), limit + 1);
    return listPageOf(found, limit, ({ version }) => version);
  }

  /** Marks a timeline as deleted, and revokes its links. */
  delete(caller: Caller, id: string, preconditions?: Preconditions): void {
    const { database, timelines, finder, links, clock } = this.dependencies;
    requireAccess(caller, 'admin');
    database.transaction(() => {
      finder.timeline(caller, id);
      checkPreconditions(timelines, id, preconditions);
      timelines.setDeletedAt(id, clock.now());
      links.revokeAll(id, clock.now());
    });
    this.dependencies.onDeleted(id);
  }

  /** Brings back a deleted timeline. Its links stay revoked. */
  restore(caller: Caller, id: string): TimelineAtVersion {
    requireAccess(caller, 'admin');
    this.dependencies.timelines.setDeletedAt(id, null);
    return this.get(caller, id);
  }

  /** Changes all of the settings or none, and returns them as they are now. Only an admin sets or is told the webhook. */
  change(
    caller: Caller,
    id: string,
    { folder, webhook }: TimelineSettings,
    preconditions?: Preconditions,
  ): TimelineSettings & { readonly id: string } {
    const { database, timelines, finder, webhooks } = this.dependencies;
    requireAccess(caller, 'member');
    if (webhook !== undefined) requireAccess(caller, 'admin', 'set a webhook');
    const changed = database.transaction(() => {
      finder.timeline(caller, id);
      checkPreconditions(timelines, id, preconditions);
      if (typeof webhook === 'string') webhooks.checkUrl(webhook);
      if (webhook !== undefined) timelines.setWebhook(id, webhook);
      if (folder !== undefined) timelines.setFolder(id, readFolder(folder));
      return finder.timeline(caller, id);
    });
    if (folder !== undefined) this.dependencies.onMoved(id, changed.latest);
    return { id, folder: changed.folder, webhook: hasAccess(caller, 'admin') ? changed.webhook : undefined };
  }

  /** Sets the webhook for notes and decisions, and returns it. Null removes it, and undefined leaves it as it is. */
  setWebhook(caller: Caller, id: string, url: string | null | undefined, preconditions?: Preconditions): string | null {
    requireAccess(caller, 'admin');
    return this.change(caller, id, { webhook: url }, preconditions).webhook ?? null;
  }
}
