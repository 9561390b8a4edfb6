import { aspectOf } from '../../core/document/defaults.js';
import { unauthorized } from '../auth/caller.js';
import type { AuthService } from '../auth/service.js';
import type { ServiceLimits } from '../config.js';
import { ServiceError } from '../service-error.js';
import type { TimelineRepository } from '../timelines/repository.js';
import type { Version } from '../timelines/timeline.js';
import { iframeHtml, type Oembed } from './oembed.js';

export interface LinkPageServiceDependencies {
  readonly auth: Pick<AuthService, 'readLinkToken'>;
  readonly timelines: Pick<TimelineRepository, 'find' | 'version'>;
  readonly limits: Pick<ServiceLimits, 'maxPixelsPerSide'>;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

/** What a wiki or a chat program shows for a link. Behind a passphrase, it gives nothing of the timeline away. */
export interface LinkCard {
  readonly title: string;
  readonly description?: string;
  readonly poster?: Size & { readonly url: string };
}

const EMBED_SIZE: Size = { width: 960, height: 600 };
/** The bounds of a poster, which is smaller only if a program asks for that. */
const POSTER_BOUNDS: Size = { width: 1280, height: Number.POSITIVE_INFINITY };

/** Describes links to the programs that they are pasted into. The link's token is the only credential. */
export class LinkPageService {
  constructor(private readonly dependencies: LinkPageServiceDependencies) {}

  /** Returns undefined if the token is not that of a live link to this timeline. */
  findCard(timelineId: string, token: string, baseUrl: string): LinkCard | undefined {
    try {
      return this.cardOf(timelineId, token, baseUrl, POSTER_BOUNDS);
    } catch (error) {
      if (error instanceof ServiceError) return undefined;
      throw error;
    }
  }

  /** Returns undefined if the token is not that of a live link to a folder. */
  findFolderCard(token: string): LinkCard | undefined {
    try {
      const { folder, passphraseHash } = this.dependencies.auth.readLinkToken(token).link;
      if (folder === null) return undefined;
      return passphraseHash === null ? { title: folder, description: 'Cutscenes to review' } : { title: 'Playblast' };
    } catch (error) {
      if (error instanceof ServiceError) return undefined;
      throw error;
    }
  }

  /** @throws ServiceError unless `url` is the address of a live link of this server. */
  oembed(url: string, bounds: Size, baseUrl: string): Oembed {
    const path = url.startsWith(baseUrl) ? url.slice(baseUrl.length) : '';
    const match = /^\/(review|embed)\/([\w.-]+)\?([^#]*)/.exec(path);
    if (!match) {
      const message = `url must be a link's address, which starts with ${baseUrl}/review/ or ${baseUrl}/embed/.`;
      throw new ServiceError('not-found', message);
    }
    const [, page, timelineId, query] = match;
    const parameters = new URLSearchParams(query);
    const { title, poster } = this.cardOf(timelineId, parameters.get('token') ?? '', baseUrl, bounds);
    const width = Math.min(EMBED_SIZE.width, bounds.width);
    const height = Math.min(EMBED_SIZE.height, bounds.height);
    return {
      version: '1.0',
      type: 'rich',
      provider_name: 'Playblast',
      provider_url: `${baseUrl}/`,
      title,
      width,
      height,
      html: iframeHtml(`${baseUrl}/${page}/${timelineId}?${parameters}`, title, width, height),
      thumbnail_url: poster?.url,
      thumbnail_width: poster?.width,
      thumbnail_height: poster?.height,
    };
  }

  private cardOf(timelineId: string, token: string, baseUrl: string, bounds: Size): LinkCard {
    const { auth, timelines } = this.dependencies;
    const { link } = auth.readLinkToken(token);
    const timeline = timelines.find(timelineId);
    if (!link.scope.admit(timelineId) || timeline?.deletedAt !== null) {
      throw unauthorized('unauthorized', 'This link is for another timeline.');
    }
    if (link.passphraseHash !== null) return { title: 'Playblast' };
    const shown = timelines.version(timelineId, link.version ?? timeline.latest) as Version;
    const { name, version, frameCount } = shown;
    const { width, height } = this.posterSizeWithin(bounds, aspectOf(shown));
    const frame = Math.floor(frameCount / 6);
    const query = `version=${version}&token=${token}&width=${width}&height=${height}`;
    return {
      title: name,
      description: `Version ${version}, ${frameCount} frames`,
      poster: { url: `${baseUrl}/v1/timelines/${timelineId}/frames/${frame}.jpg?${query}`, width, height },
    };
  }

  /** The largest poster that fits the bounds, and that this server will draw. */
  private posterSizeWithin(bounds: Size, aspect: number): Size {
    const { maxPixelsPerSide } = this.dependencies.limits;
    const maxHeight = Math.min(bounds.height, maxPixelsPerSide);
    const width = Math.min(POSTER_BOUNDS.width, bounds.width, maxPixelsPerSide, maxHeight * aspect);
    return { width: Math.max(1, Math.round(width)), height: Math.max(1, Math.round(width / aspect)) };
  }
}
