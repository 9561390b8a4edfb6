import { quote } from '../../core/error.js';
import type { Clock } from '../clock.js';
import { readFolder } from '../folder-path.js';
import { invalidParameter, ServiceError } from '../service-error.js';
import { type Caller, requireAccess } from './caller.js';
import { idempotentId } from './idempotent-id.js';
import type { StoredLink } from './link.js';
import type { FolderLinkView, NewFolderLink } from './link-folder-routes.js';
import type { LinkIssuer } from './link-issuer.js';
import type { LinkRepository } from './link-repository.js';

export interface FolderLinkServiceDependencies {
  readonly links: LinkRepository;
  readonly issuer: LinkIssuer;
  readonly timelines: { idsInFolder(folder: string): string[] };
  readonly clock: Clock;
  /** Is told who has made a link to which folder, once the link is stored. */
  onFolderLinked(caller: Caller, folder: string): void;
  /** Is told of each timeline that a link reached, once the link has been revoked. */
  onLinkRevoked(timelineId: string): void;
}

/** Makes, lists and revokes the links of folders. */
export class FolderLinkService {
  constructor(private readonly dependencies: FolderLinkServiceDependencies) {}

  async create(
    caller: Caller,
    fields: NewFolderLink,
    { baseUrl, idempotencyKey }: { baseUrl: string; idempotencyKey?: string | null },
  ): Promise<FolderLinkView> {
    const { issuer, timelines } = this.dependencies;
    requireAccess(caller, 'member');
    const folder = readFolder(fields.folder);
    // A script whose variable is unset must not share the whole server.
    if (folder === '') throw invalidParameter('folder', 'expected a folder; the top level cannot have a link');
    const id = idempotentId('link', caller, { id: `/${folder}`, createdAt: 0 }, idempotencyKey);
    const checkTarget = (): void => {
      if (timelines.idsInFolder(folder).length > 0) return;
      throw new ServiceError('not-found', `There is no timeline in the folder ${quote(folder)}.`);
    };
    const { link, isNew } = await issuer.issue(caller, {
      id,
      target: { timelineId: null, folder },
      fields,
      checkTarget,
    });
    if (isNew) this.dependencies.onFolderLinked(caller, folder);
    return this.viewOf(link, baseUrl);
  }

  /** Lists the links of a folder and of its subfolders that have not been revoked, with their tokens. */
  list(caller: Caller, folder: string, baseUrl: string): FolderLinkView[] {
    requireAccess(caller, 'member');
    return this.dependencies.links.listInFolder(readFolder(folder)).map((link) => this.viewOf(link, baseUrl));
  }

  revoke(caller: Caller, linkId: string): void {
    const { links, timelines, clock } = this.dependencies;
    requireAccess(caller, 'member');
    const folder = links.find(linkId)?.folder;
    if (!folder || !links.revoke(null, linkId, clock.now())) {
      throw new ServiceError('not-found', `No folder has a link ${quote(linkId)}.`);
    }
    for (const timelineId of timelines.idsInFolder(folder)) this.dependencies.onLinkRevoked(timelineId);
  }

  private viewOf(link: StoredLink, baseUrl: string): FolderLinkView {
    const view = this.dependencies.issuer.describe(link);
    return { ...view, folder: link.folder as string, url: `${baseUrl}/queue?token=${view.token}` };
  }
}
