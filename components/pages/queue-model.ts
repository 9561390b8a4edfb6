import { compareInQueue } from '../../core/review/queue.js';
import type { Answers } from '../client/answers.js';
import type { Api, Caller } from '../client/api.js';

export type QueueItem = Answers['listTimelines']['items'][number];

const PAGE_SIZE = 200;

/** The timelines in a link's folder, and the order in which its page goes through them. */
export class ReviewQueue {
  /** Both are absent until the first read. */
  folder: string | undefined;
  caller: Caller | undefined;
  /** Every timeline in the folder, as it was last read. */
  private items: readonly QueueItem[] = [];
  /** The queue. A timeline keeps its place once it is decided, so that Previous leads back to it. */
  private readonly ids = new Set<string>();
  private readCount = 0;

  constructor(private readonly api: Pick<Api, 'json'>) {}

  /** What has awaited review since the page was opened, or has been opened from the list. */
  get entries(): QueueItem[] {
    return [...this.ids].flatMap((id) => this.find(id) ?? []);
  }

  /** The rest of the folder. */
  get others(): QueueItem[] {
    return this.items.filter(({ id }) => !this.ids.has(id));
  }

  get awaiting(): QueueItem[] {
    return this.entries.filter(({ status }) => status === 'awaitingReview');
  }

  /** Undefined if the timeline has left the folder. */
  find(id: string): QueueItem | undefined {
    return this.items.find((item) => item.id === id);
  }

  include(id: string): void {
    this.ids.add(id);
  }

  /** Adds a timeline where it would lie if it awaited review. It is for the start, before the order has been shown. */
  includeInOrder(id: string): void {
    const ordered = this.items.filter((item) => item.id === id || this.ids.has(item.id));
    this.ids.clear();
    for (const item of ordered) this.ids.add(item.id);
  }

  /** The entries after this one. It need not be in the folder any more. */
  after(id: string): QueueItem[] {
    const ids = [...this.ids];
    return ids.slice(ids.indexOf(id) + 1).flatMap((each) => this.find(each) ?? []);
  }

  /** The entry before this one, or with undefined, the last. */
  before(id: string | undefined): QueueItem | undefined {
    const ids = [...this.ids];
    const earlier = id === undefined ? ids : ids.slice(0, ids.indexOf(id));
    return earlier.flatMap((each) => this.find(each) ?? []).at(-1);
  }

  /** Reads the folder. What has come to await review joins the end of the queue. An overtaken read changes nothing. */
  async refresh(): Promise<void> {
    const read = ++this.readCount;
    const [items, folder, caller] = await Promise.all([
      this.readItems(),
      this.folder ?? this.api.json<Answers['listFolders']>('/v1/folders').then((folders) => folders.items[0].path),
      this.caller ?? this.api.json<Caller>('/v1/caller'),
    ]);
    if (read !== this.readCount && this.caller) return;
    this.folder = folder;
    this.caller = caller;
    this.items = items.sort(compareInQueue);
    for (const { id, status } of this.items) {
      if (status === 'awaitingReview') this.ids.add(id);
    }
  }

  private async readItems(): Promise<QueueItem[]> {
    const items: QueueItem[] = [];
    const query = new URLSearchParams({ limit: `${PAGE_SIZE}` });
    for (;;) {
      const page = await this.api.json<Answers['listTimelines']>(`/v1/timelines?${query}`);
      items.push(...page.items);
      if (!page.next) return items;
      query.set('cursor', page.next);
    }
  }
}
