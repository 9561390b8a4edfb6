import type { Answers } from './answers.js';
import { type Api, ApiError, type TimelineSource } from './api.js';
import { messageOf } from './error-message.js';
import { RepeatableAction } from './retry.js';

const DAY_MS = 86_400_000;

export type Link = Answers['listLinks']['items'][number];

export type FolderLink = Answers['listFolderLinks']['items'][number];

/** What the links are for: a timeline, or a folder. */
type LinkTarget = Pick<TimelineSource, 'api' | 'path'> | { readonly api: Api; readonly folder: string };

export interface LinkTerms {
  readonly role: string;
  readonly label?: string;
  readonly passphrase?: string;
  readonly version?: number;
  /** How long it lasts. Without it, the link never expires. */
  readonly days?: number;
}

/** The links of a timeline, or of a folder and its subfolders. No method rejects: `failure` says what went wrong with the last. */
export class LinkList<Item extends Link | FolderLink = Link> {
  /** The newest first, with those that have expired last. */
  items: readonly Item[] = [];
  failure = '';
  private readonly path: string;
  private readonly folder: string | undefined;
  private readonly creation = new RepeatableAction<object>(async (json, headers) => {
    await this.source.api.send(this.path, { json, headers });
  });

  constructor(
    private readonly source: LinkTarget,
    private readonly onChange: () => void,
  ) {
    this.path = 'folder' in source ? '/v1/folder-links' : `${source.path}/links`;
    this.folder = 'folder' in source ? source.folder : undefined;
  }

  refresh(): Promise<void> {
    return this.listAfter(Promise.resolve());
  }

  /** Asking for the same link again after a failure makes it once. */
  create(terms: LinkTerms): Promise<void> {
    const { days, ...fields } = terms;
    const expiresAt = days ? new Date(Date.now() + days * DAY_MS).toISOString() : undefined;
    return this.listAfter(this.creation.run(terms, { ...fields, folder: this.folder, expiresAt }));
  }

  revoke(id: string): Promise<void> {
    const request = this.source.api.send(`${this.path}/${id}`, { method: 'DELETE' }).catch((error) => {
      const isRevokedAlready = error instanceof ApiError && error.status === 404;
      if (!isRevokedAlready) throw error;
    });
    return this.listAfter(request);
  }

  private async listAfter(change: Promise<unknown>): Promise<void> {
    try {
      await change;
      const query = this.folder === undefined ? '' : `?${new URLSearchParams({ folder: this.folder })}`;
      const { items } = await this.source.api.json<{ items: Item[] }>(this.path + query);
      this.items = items.reverse().sort((a, b) => Number(a.isExpired) - Number(b.isExpired));
      this.failure = '';
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.onChange();
  }
}
