/** The home page's changes on the server. Each can be repeated after a lost answer, and then still acts once. */
import type { Answers } from '../client/answers.js';
import { type Api, ApiError, type Summary, type TimelineSource } from '../client/api.js';

const EXAMPLE_ID = 'gate-reveal';
/** The server checks every model of an upload before it answers. */
const UPLOAD_TIMEOUT_MS = 120_000;

export const timelinePath = (id: string): string => `/v1/timelines/${id}`;

export function timelineSource(api: Api, id: string): TimelineSource {
  return { kind: 'timeline', api, id, path: timelinePath(id), version: undefined };
}

function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** The caller picks a random `id`, and uses it again for another try, which then cannot make a second timeline. */
export async function storeUpload(api: Api, id: string, body: BodyInit, signal: AbortSignal): Promise<void> {
  await api.json(timelinePath(id), { method: 'PUT', body, signal, timeoutMs: UPLOAD_TIMEOUT_MS });
}

/** A timeline that already has this id is left as it is. */
export async function createUnlessPresent(api: Api, id: string, body: BodyInit): Promise<void> {
  try {
    const headers = { 'If-None-Match': '*' };
    await api.json(timelinePath(id), { method: 'PUT', body, headers, timeoutMs: UPLOAD_TIMEOUT_MS });
  } catch (error) {
    if (!hasStatus(error, 412)) throw error;
  }
}

/** Returns the id of the example, which it stores if need be. A deleted one stays deleted, and a new copy is made. */
export async function ensureExample(api: Api): Promise<string> {
  for (let copy = 1; ; copy++) {
    const id = copy === 1 ? EXAMPLE_ID : `${EXAMPLE_ID}-${copy}`;
    try {
      await api.send(timelinePath(id));
      return id;
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
    }
    try {
      await createUnlessPresent(api, id, await api.bytes('/static/example.timeline'));
      return id;
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
    }
  }
}

/** Returns the folder as the server spells it. */
export async function moveTimeline(api: Api, id: string, folder: string): Promise<string> {
  const moved = await api.json<Answers['changeTimeline']>(timelinePath(id), { method: 'PATCH', json: { folder } });
  return moved.folder;
}

/** A timeline that is already gone counts as deleted. */
export async function deleteTimeline(api: Api, id: string): Promise<void> {
  try {
    await api.send(timelinePath(id), { method: 'DELETE' });
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
  }
}

/**
 * Saves an old version again as the newest, provided that `latest` is still the newest.
 *
 * @throws Error that names whoever has saved since, and ApiError for any other failure.
 */
export async function restoreVersion(api: Api, id: string, version: number, latest: number): Promise<void> {
  const path = timelinePath(id);
  const message = `Restored version ${version}`;
  const tag = (await api.send(`${path}?version=${latest}`)).headers.get('etag') ?? '';
  const body = await api.bytes(`${path}/file?version=${version}`);
  try {
    const request = { method: 'PUT', body, headers: { 'If-Match': tag }, timeoutMs: UPLOAD_TIMEOUT_MS };
    await api.json(`${path}?${new URLSearchParams({ message })}`, request);
  } catch (error) {
    if (!hasStatus(error, 0, 412)) throw error;
    const newest = await api.json<Summary>(path);
    // This very restore may have been stored, with only its answer lost.
    if (newest.version === latest + 1 && newest.message === message) return;
    if (newest.version === latest) throw error;
    throw new Error(`${newest.savedBy} has just saved version ${newest.version}, so nothing was restored.`);
  }
}
