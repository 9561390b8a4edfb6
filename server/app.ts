/** Builds each service from its dependencies, and mounts the routes. Nothing here listens or starts a program. */

import { setMaxListeners } from 'node:events';
import type { Hono } from 'hono';
import type { Logger } from 'pino';
import { AssetRepository } from './assets/repository.js';
import { AssetService } from './assets/service.js';
import { UploadArea } from './assets/uploads.js';
import { createAccessControl, redactTokens } from './auth/access-control.js';
import type { Caller } from './auth/caller.js';
import { FolderLinkService } from './auth/link-folder-service.js';
import { LinkIssuer } from './auth/link-issuer.js';
import { LinkRepository } from './auth/link-repository.js';
import { LinkService } from './auth/link-service.js';
import { AuthService } from './auth/service.js';
import { SessionRepository } from './auth/session-repository.js';
import { SignInService } from './auth/sign-in-service.js';
import { Signer } from './auth/signer.js';
import { TokenRepository } from './auth/token-repository.js';
import { TokenService } from './auth/token-service.js';
import type { Clock } from './clock.js';
import type { Config } from './config.js';
import { DailiesService } from './dailies/service.js';
import { DocumentReader } from './documents/document-reader.js';
import type { Documents } from './documents/documents.js';
import type { Farm } from './farm/farm.js';
import { FarmService } from './farm/service.js';
import type { AppEnvironment } from './http/route.js';
import { createRouter } from './http/router.js';
import { LibraryRepository } from './library/repository.js';
import { LibraryService } from './library/service.js';
import { ThumbnailService } from './library/thumbnail-service.js';
import { LibraryUpdateService } from './library/update-service.js';
import { createMetrics, type Metrics } from './metrics.js';
import { OperationsService } from './operations/service.js';
import { LinkPageService } from './pages/link-page-service.js';
import { PageService } from './pages/service.js';
import type { RateLimiters } from './rate-limiters.js';
import type { StillRenderer } from './renderer/chunk.js';
import { JobRepository } from './renders/job-repository.js';
import { RenderJobService } from './renders/job-service.js';
import { Previews } from './renders/previews.js';
import { type Render, RenderQueue } from './renders/queue.js';
import { RenderStore } from './renders/repository.js';
import { StartRenderService } from './renders/start-service.js';
import { StillService } from './renders/still-service.js';
import { Stills } from './renders/stills.js';
import { ComparisonService } from './review/comparison-service.js';
import { DecisionRepository } from './review/decision-repository.js';
import { DecisionService } from './review/decision-service.js';
import { ReviewEvents } from './review/events.js';
import { NoteListService } from './review/note-list-service.js';
import { NoteRepository } from './review/note-repository.js';
import { NoteRevisions } from './review/note-revisions.js';
import { NoteService } from './review/note-service.js';
import { ShotService } from './review/shot-service.js';
import { bindRoutes, type RouteServices } from './route-table.js';
import { createLanes } from './scheduler/lanes.js';
import { ServiceError } from './service-error.js';
import type { DataFolder } from './store/data-folder.js';
import type { Database } from './store/database.js';
import type { FileCache } from './store/file-cache.js';
import { DraftRepository } from './timelines/draft-repository.js';
import { DraftService } from './timelines/draft-service.js';
import { EditService } from './timelines/edit-service.js';
import { ExportHistory } from './timelines/export-history.js';
import { ExportRepository } from './timelines/export-repository.js';
import { FileService } from './timelines/file-service.js';
import { TimelineFinder } from './timelines/finder.js';
import { TimelineImporter } from './timelines/importer.js';
import { TimelineListRepository } from './timelines/list-repository.js';
import { TimelineListService } from './timelines/list-service.js';
import { ReadService } from './timelines/read-service.js';
import { TimelineRepository } from './timelines/repository.js';
import { TimelineSaver } from './timelines/saver.js';
import { TimelineService } from './timelines/service.js';
import { UpdateHub } from './updates/hub.js';
import { publishRenders, publishReviewChange, publishVersion } from './updates/publishers.js';
import { UpdateService } from './updates/service.js';
import { Notifier } from './webhooks/notifier.js';
import { DeliveryRepository } from './webhooks/repository.js';
import { WebhookService } from './webhooks/service.js';

/** All that the app needs from outside. Whoever makes these also disposes of them. */
export interface AppDependencies {
  readonly config: Config;
  readonly log: Logger;
  readonly clock: Clock;
  readonly rateLimiters: RateLimiters;
  readonly folder: DataFolder;
  readonly database: Database;
  readonly cache: FileCache;
  readonly documents: Pick<Documents, 'run' | 'read'>;
  /** Draws stills, and says whether the server is ready. */
  readonly renderer: StillRenderer;
  /** Makes the video of a job. */
  readonly render: Render;
  readonly farm?: Farm;
}

export interface App {
  /** Call it with `http.request`, or give `http.fetch` to a server. */
  readonly http: Hono<AppEnvironment>;
  readonly services: RouteServices & {
    auth: AuthService;
    tokens: TokenService;
    webhooks: WebhookService;
    notifier: Notifier;
  };
  readonly queue: RenderQueue;
  readonly metrics: Metrics;
  /** Takes up the jobs and webhooks that the last server left unfinished. */
  start(): void;
  /** Takes no more renders, ends event streams, and answers `/readyz` with 503. */
  drain(): void;
  dispose(): Promise<void>;
}

/** These are called so often that they are logged only at the level `debug`. */
const QUIET_ROUTES = ['/healthz', '/readyz', '/metrics', '/v1/farm/workers/{workerId}'];

/** How many of a folder's queue are rendered when its link is made. Its page asks for the rest, one ahead. */
const RENDERED_AHEAD = 10;

function createServices(
  dependencies: AppDependencies,
  draining: AbortSignal,
): Pick<App, 'services' | 'queue' | 'metrics'> {
  const { config, log, clock, rateLimiters, folder, database, cache, documents, renderer, render, farm } = dependencies;
  const { limits } = config;
  const videoLimiter = rateLimiters.videos;
  const writeLimiter = rateLimiters.reviewWrites;

  const assets = new AssetRepository(folder, database);
  const decisions = new DecisionRepository(database);
  const deliveries = new DeliveryRepository(database);
  const drafts = new DraftRepository(database);
  const exportRecords = new ExportRepository(database, clock);
  const library = new LibraryRepository(database);
  const links = new LinkRepository(database);
  const notes = new NoteRepository(database);
  const renders = new RenderStore(database);
  const timelines = new TimelineRepository(database, folder);

  const signer = new Signer(() => folder.secret('link-secret'));
  const tokens = new TokenService(new TokenRepository(database), clock);
  const signIn = new SignInService({ config: config.signIn, sessions: new SessionRepository(database), clock, log });
  const auth = new AuthService({ config, tokens, links, signer, signIn, clock });
  const secret = config.webhookSecret ?? folder.secret('webhook-secret');
  const webhooks = new WebhookService({ deliveries, secret, allowed: config.webhookAllow, clock, log });

  const lanes = createLanes(config.renderer.slots);
  const reader = new DocumentReader(documents, lanes);
  const jobs = new JobRepository({ folder, database, renders, deliveries: webhooks });
  const queue = new RenderQueue({ jobs, render, capacity: limits.maxQueuedJobs, clock, log });
  const previews = new Previews({ timelines, links, renders, queue, cache, config, clock, log });
  const stills = new Stills({
    documents,
    renderer,
    scheduler: lanes.stills,
    maxPixelsPerSide: limits.maxPixelsPerSide,
  });
  const renderJobs = new RenderJobService({ queue, cache, timelines, webhooks, draining });

  const finder = new TimelineFinder(timelines, decisions);
  const uploadArea = new UploadArea(folder, config);
  const importer = new TimelineImporter(uploadArea, documents, library);
  const exportHistory = new ExportHistory({ exportRecords, timelines, documents, reader });

  const hub = new UpdateHub();
  const updates = new UpdateService({ hub, auth, finder, draining });
  publishRenders(hub, queue);
  const revisions = new NoteRevisions();
  const notifier = new Notifier({ config, webhooks, clock });
  const shots = new ShotService({ decisions, timelines, finder, reader });
  const events = new ReviewEvents({
    database,
    finder,
    notifier,
    onCommitted: (timelineId, change): void => publishReviewChange(hub, timelineId, change),
  });
  const metrics = createMetrics({ queue, lanes, cache, webhooks, updates, farm });

  const timelineLists = new TimelineListService(new TimelineListRepository(database), timelines);
  const issuer = new LinkIssuer({ database, links, signer, clock });

  // A move, which a save can also make, changes which links reach a timeline.
  const onSaved = (timelineId: string, latest: number): void => {
    hub.checkCredentials(timelineId);
    previews.refresh(timelineId, latest);
  };
  const onDeleted = (timelineId: string): void => {
    hub.publishDeletion(timelineId);
    queue.cancelAllOf(timelineId);
    const error = new ServiceError('not-found', 'The timeline has just been deleted. It can still be restored.');
    for (const lane of Object.values(lanes)) lane.cancelAllOf(timelineId, error);
  };
  const onLinkCreated = (timelineId: string, version: number): void => {
    if (config.rendersAhead) previews.prepare(timelines.version(timelineId, version));
  };
  const onFolderLinked = (caller: Caller, folderPath: string): void => {
    if (!config.rendersAhead) return;
    for (const version of timelineLists.queueOf(caller, folderPath).slice(0, RENDERED_AHEAD)) previews.prepare(version);
  };
  const onLinkRevoked = (timelineId: string): void => hub.checkCredentials(timelineId);
  const saver = new TimelineSaver({
    database,
    timelines,
    assets,
    importer,
    exportHistory,
    clock,
    onSaved,
    onVersionStored: (version): void => events.announceVersion(version),
    onVersionAdded: (version): void => publishVersion(hub, version),
  });
  const guessLimiter = rateLimiters.passphraseGuesses;

  const noteLists = new NoteListService({ notes, revisions, finder, reader });

  const services = {
    assets: new AssetService({ database, assets, uploadArea, documents }),
    auth,
    dailies: new DailiesService({
      finder,
      limiter: rateLimiters.dailies,
      clock,
      onChanged: (roomKey, data): void => hub.publishToRoom(roomKey, { type: 'dailies', data }),
    }),
    comparisons: new ComparisonService({ finder, reader, previews, videoLimiter }),
    decisions: new DecisionService({ decisions, finder, shots, events, writeLimiter, clock }),
    drafts: new DraftService({ drafts, finder, clock }),
    edits: new EditService({ timelines, assets, library, finder, saver, uploadArea, documents, cache }),
    farm: new FarmService(farm, folder.scratch),
    files: new FileService({ timelines, finder, exportHistory, reader, noteLists, limits }),
    folderLinks: new FolderLinkService({ links, issuer, timelines, clock, onFolderLinked, onLinkRevoked }),
    library: new LibraryService({ database, library, assets, uploadArea, documents, clock }),
    libraryUpdates: new LibraryUpdateService({
      library,
      timelines,
      saver,
      uploadArea,
      documents,
      onFailed: (timeline, err): void => log.warn({ err, timeline }, 'not updated from the library'),
    }),
    linkPages: new LinkPageService({ auth, timelines, limits }),
    links: new LinkService({
      issuer,
      links,
      auth,
      signer,
      finder,
      guessLimiter,
      clock,
      onLinkCreated,
      onLinkRevoked,
    }),
    noteLists,
    notes: new NoteService({ notes, revisions, finder, events, reader, signer, writeLimiter, clock }),
    notifier,
    operations: new OperationsService({ renderer, registry: metrics.registry, draining }),
    pages: new PageService(limits, config.signIn?.oidc !== undefined),
    reads: new ReadService(finder, reader),
    renderJobs,
    renderStarts: new StartRenderService({
      queue,
      renderJobs,
      renderer,
      finder,
      documents,
      importer,
      webhooks,
      videoLimiter,
      limits,
    }),
    signIn,
    shots,
    stills: new StillService({ stills, renderer, finder, documents, stillLimiter: rateLimiters.stills, limits }),
    thumbnails: new ThumbnailService({ assets, stills, renderer, cache }),
    timelineLists,
    timelines: new TimelineService({
      database,
      timelines,
      finder,
      saver,
      links,
      webhooks,
      clock,
      onDeleted,
      onMoved: onSaved,
    }),
    tokens,
    updates,
    webhooks,
  };
  return { services, queue, metrics };
}

export function createApp(dependencies: AppDependencies): App {
  const { config, log } = dependencies;
  const draining = new AbortController();
  // Each open event stream listens to this signal.
  setMaxListeners(0, draining.signal);
  const { services, queue, metrics } = createServices(dependencies, draining.signal);

  queue.on('change', ({ id, status, framesDrawn, framesReused, createdAt, finishedAt, webhook }) => {
    if (finishedAt === null) return;
    log.info({ render: id, framesDrawn, framesReused, ms: finishedAt - createdAt }, `render ${status}`);
    if (webhook !== null) services.webhooks.wake();
  });

  const http = createRouter({
    routes: bindRoutes(services),
    accessControl: createAccessControl(services.auth),
    publicUrl: config.publicUrl,
    hasSignIn: config.signIn !== undefined,
    trustProxy: config.trustProxy,
    idleTimeoutMs: config.idleTimeoutMs,
    log,
    quietRoutes: QUIET_ROUTES,
    redactPath: redactTokens,
    onAnswered: (labels, seconds) => metrics.requests.observe(labels, seconds),
  });

  const drain = (): void => {
    draining.abort();
    queue.drain();
  };
  return {
    http,
    services,
    queue,
    metrics,
    drain,
    start(): void {
      queue.resume();
      services.webhooks.wake();
    },
    async dispose(): Promise<void> {
      drain();
      await Promise.all([queue.dispose(), services.webhooks.dispose()]);
    },
  };
}
