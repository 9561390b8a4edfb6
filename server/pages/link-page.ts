/** The markup of the pages that a link's URLs name. Every value is escaped by `html`. */

import { html } from 'hono/html';
import { pageOf } from './layout.js';
import type { LinkCard } from './link-page-service.js';

interface LinkPageFields {
  readonly kind: 'review' | 'embed';
  readonly timelineId: string;
  /** The page's own address. */
  readonly url: string;
  readonly baseUrl: string;
  readonly query: Readonly<Record<string, string | undefined>>;
  /** Absent if the link does not work. The element then meets the same refusal, and explains it. */
  readonly card: LinkCard | undefined;
}

/** The tags by which chat programs and wikis show a link. */
function cardTags(card: LinkCard, url: string): string {
  const properties = {
    'og:site_name': 'Playblast',
    'og:type': 'website',
    'og:url': url,
    'og:title': card.title,
    'og:description': card.description,
    'og:image': card.poster?.url,
  };
  const tags = Object.entries(properties)
    .filter(([, content]) => content)
    .map(([name, content]) => html`<meta property="${name}" content="${content}">`);
  tags.push(html`<meta name="twitter:card" content="summary_large_image">`);
  return tags.join('\n');
}

function headOf(card: LinkCard | undefined, url: string): string {
  const title = html`<title>${card?.title ?? 'Playblast'}</title>`;
  return [title, '<meta name="robots" content="noindex">', card ? cardTags(card, url) : ''].join('\n');
}

/** The page of a folder's link. */
export function queuePageHtml({ url, query, card }: Pick<LinkPageFields, 'url' | 'query' | 'card'>): string {
  const body = html`<playblast-queue token="${query.token ?? ''}" theme="${query.theme ?? 'dark'}"></playblast-queue>
<script type="module" src="static/queue.js"></script>`;
  return pageOf('./', headOf(card, url), `${body}`);
}

export function linkPageHtml({ kind, timelineId, url, baseUrl, query, card }: LinkPageFields): string {
  const oembedUrl = `${baseUrl}/oembed?format=json&url=${encodeURIComponent(url)}`;
  const oembedTag = html`<link rel="alternate" type="application/json+oembed" href="${oembedUrl}">`;
  const head = [headOf(card, url), card ? oembedTag : ''].join('\n');
  const isReview = kind === 'review';
  const versionQuery = query.version ? `?version=${encodeURIComponent(query.version)}` : '';
  const attributes = Object.entries({
    src: `../v1/timelines/${encodeURIComponent(timelineId)}${versionQuery}`,
    token: query.token ?? '',
    mode: query.mode ?? (isReview ? 'review' : 'edit'),
    frame: query.frame ?? '0',
    keymap: query.keymap ?? 'maya',
    theme: query.theme ?? (isReview ? 'dark' : 'auto'),
  }).map(([name, value]) => html`${name}="${value}"`);
  const body = `<timeline-editor ${attributes.join(' ')}></timeline-editor>
<script type="module" src="../static/link.js"></script>`;
  return pageOf('../', head, body);
}
