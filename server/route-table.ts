/** Lists every route, with the service that its handler calls. */
import { assetRoutes } from './assets/routes.js';
import type { AssetService } from './assets/service.js';
import type { Caller } from './auth/caller.js';
import { folderLinkRoutes } from './auth/link-folder-routes.js';
import type { FolderLinkService } from './auth/link-folder-service.js';
import type { LinkService } from './auth/link-service.js';
import { linkRoutes } from './auth/routes.js';
import { signInRoutes } from './auth/sign-in-routes.js';
import type { SignInService } from './auth/sign-in-service.js';
import { dailiesRoutes } from './dailies/routes.js';
import type { DailiesService } from './dailies/service.js';
import { farmRoutes } from './farm/routes.js';
import type { FarmService } from './farm/service.js';
import { type BoundRoute, bindRoute, type Route, type RouteDescription } from './http/route.js';
import { libraryRoutes, libraryUpdateRoutes, thumbnailRoutes } from './library/routes.js';
import type { LibraryService } from './library/service.js';
import type { ThumbnailService } from './library/thumbnail-service.js';
import type { LibraryUpdateService } from './library/update-service.js';
import { operationRoutes } from './operations/routes.js';
import type { OperationsService } from './operations/service.js';
import { linkPageRoutes } from './pages/link-page-routes.js';
import type { LinkPageService } from './pages/link-page-service.js';
import { referenceRoutes } from './pages/reference-routes.js';
import { pageRoutes } from './pages/routes.js';
import type { PageService } from './pages/service.js';
import { renderJobRoutes } from './renders/job-routes.js';
import type { RenderJobService } from './renders/job-service.js';
import { startRenderRoutes } from './renders/start-routes.js';
import type { StartRenderService } from './renders/start-service.js';
import { stillRoutes } from './renders/still-routes.js';
import type { StillService } from './renders/still-service.js';
import { comparisonRoutes } from './review/comparison-routes.js';
import type { ComparisonService } from './review/comparison-service.js';
import { decisionRoutes } from './review/decision-routes.js';
import type { DecisionService } from './review/decision-service.js';
import { noteListRoutes } from './review/note-list-routes.js';
import type { NoteListService } from './review/note-list-service.js';
import { noteRoutes } from './review/note-routes.js';
import type { NoteService } from './review/note-service.js';
import { shotRoutes } from './review/shot-routes.js';
import type { ShotService } from './review/shot-service.js';
import { timelineChangeRoutes } from './timelines/change-routes.js';
import { draftRoutes } from './timelines/draft-routes.js';
import type { DraftService } from './timelines/draft-service.js';
import { editRoutes } from './timelines/edit-routes.js';
import type { EditService } from './timelines/edit-service.js';
import { fileRoutes } from './timelines/file-routes.js';
import type { FileService } from './timelines/file-service.js';
import { timelineListRoutes } from './timelines/list-routes.js';
import type { TimelineListService } from './timelines/list-service.js';
import { readRoutes } from './timelines/read-routes.js';
import type { ReadService } from './timelines/read-service.js';
import { timelineRoutes } from './timelines/routes.js';
import type { TimelineService } from './timelines/service.js';
import { updateRoutes } from './updates/routes.js';
import type { UpdateService } from './updates/service.js';

export interface RouteServices {
  readonly assets: AssetService;
  readonly comparisons: ComparisonService;
  readonly dailies: DailiesService;
  readonly decisions: DecisionService;
  readonly drafts: DraftService;
  readonly edits: EditService;
  readonly farm: FarmService;
  readonly files: FileService;
  readonly folderLinks: FolderLinkService;
  readonly library: LibraryService;
  readonly libraryUpdates: LibraryUpdateService;
  readonly linkPages: LinkPageService;
  readonly links: LinkService;
  readonly noteLists: NoteListService;
  readonly notes: NoteService;
  readonly operations: OperationsService;
  readonly pages: PageService;
  readonly reads: ReadService;
  readonly renderJobs: RenderJobService;
  readonly renderStarts: StartRenderService;
  readonly signIn: SignInService;
  readonly shots: ShotService;
  readonly stills: StillService;
  readonly thumbnails: ThumbnailService;
  readonly timelineLists: TimelineListService;
  readonly timelines: TimelineService;
  readonly updates: UpdateService;
}

interface RouteGroup {
  readonly descriptions: readonly RouteDescription[];
  bind(services: RouteServices): BoundRoute<Caller>[];
}

function group<Name extends keyof RouteServices>(
  routes: readonly Route<RouteServices[Name], Caller>[],
  name: Name,
): RouteGroup {
  return {
    descriptions: routes,
    bind: (services) => routes.map((unbound) => bindRoute(unbound, services[name])),
  };
}

/** The reference shows the routes in this order. */
const GROUPS: readonly RouteGroup[] = [
  group(startRenderRoutes, 'renderStarts'),
  group(renderJobRoutes, 'renderJobs'),
  group(timelineRoutes, 'timelines'),
  group(timelineListRoutes, 'timelineLists'),
  group(timelineChangeRoutes, 'timelines'),
  group(editRoutes, 'edits'),
  group(draftRoutes, 'drafts'),
  group(assetRoutes, 'assets'),
  group(libraryRoutes, 'library'),
  group(libraryUpdateRoutes, 'libraryUpdates'),
  group(thumbnailRoutes, 'thumbnails'),
  group(fileRoutes, 'files'),
  group(readRoutes, 'reads'),
  group(stillRoutes, 'stills'),
  group(linkRoutes, 'links'),
  group(folderLinkRoutes, 'folderLinks'),
  group(signInRoutes, 'signIn'),
  group(noteRoutes, 'notes'),
  group(noteListRoutes, 'noteLists'),
  group(decisionRoutes, 'decisions'),
  group(updateRoutes, 'updates'),
  group(dailiesRoutes, 'dailies'),
  group(shotRoutes, 'shots'),
  group(comparisonRoutes, 'comparisons'),
  group(operationRoutes, 'operations'),
  group(farmRoutes, 'farm'),
  group(pageRoutes, 'pages'),
  group(linkPageRoutes, 'linkPages'),
  group(referenceRoutes, 'pages'),
];

/** The description of every route. */
export const ROUTES: readonly RouteDescription[] = GROUPS.flatMap(({ descriptions }) => descriptions);

/** Gives each route its one service. */
export function bindRoutes(services: RouteServices): BoundRoute<Caller>[] {
  return GROUPS.flatMap((routeGroup) => routeGroup.bind(services));
}
