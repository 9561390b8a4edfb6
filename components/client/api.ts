/** The service, as a page calls it. */
import type { Answers } from './answers.js';
import { DeadlineError, fetchWhole } from './fetch-whole.js';
import { sessionCredentials } from './session.js';

/** A refusal from the service, or with status 0, no answer at all. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Whether a request was refused because nobody is signed in, on a server where someone could be. */
export function needsSignIn(error: unknown): boolean {
  return error instanceof ApiError && error.code === 'sign-in-required';
}

/** A timeline, as it is at one version. */
export type Summary = Answers['getTimeline'];
export type VersionSummary = Answers['listVersions']['items'][number];
export type Job = Answers['getRender'];
export type Caller = Answers['getCaller'];

export interface Request extends Omit<RequestInit, 'headers'> {
  readonly json?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  /** How long the server may stay silent. The time that a slow line needs to send the body is added to it. */
  readonly timeoutMs?: number;
}

export const DEFAULT_TIMEOUT_MS = 20_000;
/** `fetch` reports no progress of an upload, so one is given the time that a line of 256 kbit/s would need. */
const SLOW_LINE_BYTES_PER_MS = 32;

function sizeOf(body: RequestInit['body']): number {
  if (body instanceof FormData) return [...body.values()].reduce((sum, part) => sum + sizeOf(part), 0);
  return body && !(body instanceof ReadableStream) ? new Blob([body as BlobPart]).size : 0;
}

export class Api {
  /** The link's own token, which can be passed on. Unlocking replaces `token` with one that must not be. */
  linkToken: string | undefined;
  /** Whether the server has asked the user to sign in, and has accepted no request since. */
  hasSessionEnded = false;
  /** Is called when `hasSessionEnded` changes. */
  onSessionChange: (() => void) | undefined;

  constructor(
    /** The server's address, with no slash at the end. */
    readonly base: string,
    public token: string | undefined,
  ) {}

  /**
   * Resolves once the whole answer has arrived, so reading its body cannot fail or hang.
   *
   * @throws ApiError for anything but success. Its status is 0 if the line was cut or the server stayed silent, and
   *   then the server may or may not have acted on the request.
   */
  async send(path: string, { json, timeoutMs = DEFAULT_TIMEOUT_MS, ...init }: Request = {}): Promise<Response> {
    const headers = { ...init.headers };
    if (this.token) headers.Authorization = `Bearer ${this.token}`;
    const body = json === undefined ? init.body : JSON.stringify(json);
    const credentials = sessionCredentials();
    const request: RequestInit = { method: body ? 'POST' : 'GET', ...init, headers, body, credentials };
    const deadlines = { firstMs: timeoutMs + sizeOf(body) / SLOW_LINE_BYTES_PER_MS, silenceMs: timeoutMs };
    const response = await fetchWhole(this.base + path, request, deadlines).catch((error) => {
      if (init.signal?.aborted) throw error;
      if (error instanceof DeadlineError) {
        throw new ApiError(0, 'timeout', `The server at ${this.base} did not answer in time.`);
      }
      throw new ApiError(0, 'unreachable', `The server at ${this.base} cannot be reached.`);
    });
    if (response.ok) {
      this.setSessionEnded(false);
      return response;
    }
    const problem = await response.json().catch(() => undefined);
    if (problem?.code === 'sign-in-required') this.setSessionEnded(true);
    throw new ApiError(
      response.status,
      problem?.code ?? 'unexpected',
      problem?.detail ?? `The server answered ${response.status} ${response.statusText}.`,
    );
  }

  async json<T>(path: string, request?: Request): Promise<T> {
    const response = await this.send(path, request);
    return response.json().catch(() => {
      throw new ApiError(0, 'unexpected', 'The answer was not from Playblast. A proxy may want you to sign in.');
    });
  }

  async bytes(path: string, request?: Request): Promise<Uint8Array<ArrayBuffer>> {
    const response = await this.send(path, request);
    return new Uint8Array(await response.arrayBuffer());
  }

  /**
   * An address for an image or a video. Only a link's token may go in an address, so with any other token the file is
   * fetched first, and this returns a `blob:` address.
   */
  async mediaUrl(path: string): Promise<string> {
    if (!this.token) return this.base + path;
    if (/^pb[lu]_/.test(this.token)) return `${this.base}${path}${path.includes('?') ? '&' : '?'}token=${this.token}`;
    const response = await this.send(path);
    return URL.createObjectURL(await response.blob());
  }

  private setSessionEnded(hasEnded: boolean): void {
    if (hasEnded === this.hasSessionEnded) return;
    this.hasSessionEnded = hasEnded;
    this.onSessionChange?.();
  }
}

/** What an element's `src` means. */
export type Source =
  | { readonly kind: 'none' }
  | { readonly kind: 'file'; readonly url: string }
  | {
      readonly kind: 'timeline';
      readonly api: Api;
      readonly id: string;
      readonly path: string;
      readonly version: string | undefined;
    };

export type TimelineSource = Extract<Source, { kind: 'timeline' }>;

export function sourceOf(src: string | undefined, token: string | undefined, baseUrl: string): Source {
  if (!src) return { kind: 'none' };
  const url = new URL(src, baseUrl);
  const [, prefix, page, id] = /^(.*)\/(v1\/timelines|review|embed)\/([\w.-]+)\/?$/.exec(url.pathname) ?? [];
  const timelineToken = token || url.searchParams.get('token') || undefined;
  // A file may well lie in a folder named "review", and a token is never sent with a file.
  const looksLikeFile = page !== 'v1/timelines' && /\.(json|timeline|bin|glb|gltf|fbx|chan)$/i.test(id ?? '');
  if (!id || (looksLikeFile && !timelineToken)) return { kind: 'file', url: url.href };
  return {
    kind: 'timeline',
    api: new Api(url.origin + prefix, timelineToken),
    id,
    path: `/v1/timelines/${id}`,
    version: url.searchParams.get('version') ?? undefined,
  };
}

/** Every item of a paged list. */
export async function allPages<Item>(api: Api, path: string, cursor?: string): Promise<Item[]> {
  const items: Item[] = [];
  let query = cursor ? `?cursor=${cursor}` : '';
  for (;;) {
    const page = await api.json<{ items: Item[]; next: string | null }>(path + query);
    items.push(...page.items);
    if (!page.next) return items;
    query = `?cursor=${page.next}`;
  }
}
