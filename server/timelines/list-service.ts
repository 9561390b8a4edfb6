import { compareInQueue, compareNames, type ReviewStatus } from '../../core/review/queue.js';
import { type Caller, requireAccess } from '../auth/caller.js';
import { isWithin, readFolder } from '../folder-path.js';
import { ServiceError } from '../service-error.js';
import { type ListPage, listPageOf, type PageRequest } from './list-page.js';
import type { ListedTimeline, TimelineListRepository } from './list-repository.js';
import type { TimelineRepository } from './repository.js';
import type { Version } from './timeline.js';

export interface ListRequest extends PageRequest {
  readonly search?: string;
  readonly isDeleted?: boolean;
  readonly folder?: string;
  readonly status?: ReviewStatus;
}

export interface ListItem {
  readonly timeline: ListedTimeline;
  readonly version: Version;
}

/** A folder, and how many timelines of each status lie in it or under it. */
export type FolderView = { readonly path: string } & Record<ReviewStatus, number>;

const MAX_QUEUE_LENGTH = 1000;

/** The folder that a caller's lists are held to. For a token or a person, it is the top level. */
function rootOf(caller: Caller): string {
  const root = caller.link?.folder ?? null;
  requireAccess(caller, caller.link && root === null ? 'member' : 'view');
  return root ?? '';
}

/** `act1/gate` gives the top level, `act1` and `act1/gate`. */
function withParents(folder: string): string[] {
  const names = folder === '' ? [] : folder.split('/');
  return ['', ...names.map((_, index) => names.slice(0, index + 1).join('/'))];
}

function emptyFolder(path: string): FolderView {
  return { path, awaitingReview: 0, changesRequested: 0, approved: 0 };
}

/** Orders paths so that each folder is followed by its subfolders. */
function comparePaths(a: FolderView, b: FolderView): number {
  return compareNames(a.path.replaceAll('/', '\t'), b.path.replaceAll('/', '\t'));
}

/** Lists timelines and folders. A folder's link sees only what lies in its folder. */
export class TimelineListService {
  constructor(
    private readonly lists: TimelineListRepository,
    private readonly timelines: Pick<TimelineRepository, 'latestVersion'>,
  ) {}

  /** Lists timelines at their latest versions, the newest timeline first. */
  list(caller: Caller, request: ListRequest): ListPage<ListItem> {
    const { search = '', isDeleted = false, status = null, limit, cursor } = request;
    const root = rootOf(caller);
    const folder = readFolder(request.folder ?? '') || root;
    if (isDeleted) requireAccess(caller, 'member', 'list deleted timelines');
    if (!isWithin(folder, root)) throw new ServiceError('forbidden', 'This link is for another folder.');
    const below = Number(cursor ?? Number.MAX_SAFE_INTEGER);
    const found = this.lists.list({ search, isDeleted, folder, status, below, limit: limit + 1 });
    const { items, next } = listPageOf(found, limit, ({ position }) => position);
    return { items: items.map((timeline) => ({ timeline, version: this.timelines.latestVersion(timeline) })), next };
  }

  /** The first is the caller's own root, even if it is empty. */
  listFolders(caller: Caller): FolderView[] {
    const root = rootOf(caller);
    const folders = new Map([[root, emptyFolder(root)]]);
    for (const { folder, status, count } of this.lists.countByStatus(root)) {
      for (const path of withParents(folder).filter((parent) => isWithin(parent, root))) {
        const view = folders.get(path) ?? emptyFolder(path);
        view[status] += count;
        folders.set(path, view);
      }
    }
    return [...folders.values()].sort(comparePaths);
  }

  /** The versions in a folder that await review, in the order in which its link plays them. */
  queueOf(caller: Caller, folder: string): Version[] {
    const { items } = this.list(caller, { folder, status: 'awaitingReview', limit: MAX_QUEUE_LENGTH });
    return items
      .map(({ timeline, version }) => ({ folder: timeline.folder, name: version.name, version }))
      .sort(compareInQueue)
      .map(({ version }) => version);
  }
}
