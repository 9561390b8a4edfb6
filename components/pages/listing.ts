import type { Answers } from '../client/answers.js';
import type { Api, Caller } from '../client/api.js';
import { filterInAddress, type ListFilter } from './list-filter.js';
import { Posters } from './posters.js';

const PAGE_SIZE = 24;
const MAX_PAGE_SIZE = 200;

type Page = Answers['listTimelines'];

export type ListedTimeline = Page['items'][number];

/** All that the home page has read with one token. Signing out disposes of it. */
export class Listing {
  /** Absent until the first page has arrived. */
  items: ListedTimeline[] | undefined;
  /** Whether `items` are the deleted timelines. */
  isDeleted = false;
  /** The cursor of the next page. */
  next: string | null = null;
  query = '';
  filter: ListFilter = filterInAddress();
  /** The top level, and then every folder. */
  folders: Answers['listFolders']['items'] = [];
  /** Absent until the server has accepted the token. */
  caller: Caller | undefined;
  readonly posters: Posters;
  /** The query string that `items` were read with. */
  private loadedSearch = '';
  private request = new AbortController();
  private loadsUnderWay = 0;
  private isRefreshing = false;

  constructor(readonly api: Api) {
    this.posters = new Posters(api);
  }

  /** A person who has signed in with a lesser role sees the list, and may only review. */
  get mayEdit(): boolean {
    return this.caller?.role === 'member' || this.caller?.role === 'admin';
  }

  /**
   * Reads the list, or with a cursor adds another page. The same list is read again as far as it was loaded, so that the
   * user keeps their place in it. A call that is overtaken rejects with an `AbortError`.
   */
  async load(isDeleted: boolean, cursor: string | null = null): Promise<void> {
    this.isRefreshing = false;
    this.loadsUnderWay++;
    try {
      await this.readList(isDeleted, cursor);
    } finally {
      this.loadsUnderWay--;
    }
  }

  /** Reads the list again, unless it is being read. If that fails, the list stays as it is. */
  async refresh(): Promise<void> {
    if (!this.items || this.loadsUnderWay > 0) return;
    const loading = this.load(this.isDeleted);
    this.isRefreshing = true;
    await loading.catch(() => undefined);
  }

  private async readList(isDeleted: boolean, cursor: string | null): Promise<void> {
    this.request.abort();
    this.request = new AbortController();
    const { signal } = this.request;
    if (isDeleted !== this.isDeleted) this.items = undefined;
    this.isDeleted = isDeleted;
    const search = this.searchOf(isDeleted);
    const isSameList = search === this.loadedSearch;
    const earlier = cursor && isSameList ? (this.items ?? []) : [];
    const count = Math.max(PAGE_SIZE, !cursor && isSameList ? (this.items?.length ?? 0) : 0);
    const [page, folders, caller] = await Promise.all([
      this.read(search, count, isSameList ? cursor : null, signal),
      this.api.json<Answers['listFolders']>('/v1/folders', { signal }),
      this.caller ?? this.api.json<Caller>('/v1/caller', { signal }),
    ]);
    signal.throwIfAborted();
    this.items = earlier.concat(page.items);
    this.next = page.next;
    this.loadedSearch = search;
    this.folders = folders.items;
    this.caller = caller;
  }

  /** Takes one off the list and keeps the rest, so that the user keeps their place in it. */
  remove(id: string): void {
    // A refresh that began earlier would bring it back.
    if (this.isRefreshing) this.request.abort();
    this.items = this.items?.filter((item) => item.id !== id);
  }

  dispose(): void {
    this.request.abort();
    this.posters.dispose();
  }

  /** The list of deleted timelines has no filters. */
  private searchOf(isDeleted: boolean): string {
    const filters = isDeleted ? [] : Object.entries(this.filter).filter(([, value]) => value !== '');
    return `${new URLSearchParams([['q', this.query], ['deleted', `${isDeleted}`], ...filters])}`;
  }

  /** Reads up to `count` timelines, in as many requests as that takes. */
  private async read(search: string, count: number, cursor: string | null, signal: AbortSignal): Promise<Page> {
    const query = `${search}&limit=${Math.min(count, MAX_PAGE_SIZE)}${cursor ? `&cursor=${cursor}` : ''}`;
    const page = await this.api.json<Page>(`/v1/timelines?${query}`, { signal });
    if (!page.next || count <= MAX_PAGE_SIZE) return page;
    const rest = await this.read(search, count - MAX_PAGE_SIZE, page.next, signal);
    return { items: page.items.concat(rest.items), next: rest.next };
  }
}
