import { HEARTBEAT_MS } from '../../../core/review/updates.js';
import { sessionCredentials } from '../session.js';

/** The server starts every stream with an event, so a later start means that a proxy is buffering it. */
export const START_DEADLINE_MS = 5000;
/** A line that has lost two heartbeats is taken for dead. */
export const SILENCE_DEADLINE_MS = 2.5 * HEARTBEAT_MS;

export interface EventStreamListener {
  event(type: string, data: string): void;
  heartbeat(): void;
}

function dispatch(message: string, listener: EventStreamListener): void {
  const lines = message.split('\n');
  const field = (name: string): string | undefined =>
    lines.find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
  const type = field('event');
  if (type === undefined) listener.heartbeat();
  else listener.event(type, field('data') ?? '');
}

/**
 * Posts `json`, and reads the server-sent events of the answer, as the service writes them. An `EventSource` cannot
 * post, and does not notice a dead line. It resolves when the server ends the stream.
 *
 * @throws If the answer is not a stream, the line is cut or falls silent, or `signal` fires.
 */
export async function readEventStream(
  url: string,
  json: unknown,
  signal: AbortSignal,
  listener: EventStreamListener,
): Promise<void> {
  const request = new AbortController();
  const abort = (): void => request.abort();
  signal.addEventListener('abort', abort);
  let timer = setTimeout(abort, START_DEADLINE_MS);
  try {
    const body = JSON.stringify(json);
    const response = await fetch(url, {
      method: 'POST',
      body,
      credentials: sessionCredentials(),
      signal: request.signal,
    });
    const isStream = response.headers.get('content-type')?.startsWith('text/event-stream');
    if (!response.ok || !isStream || !response.body) throw new Error(`${url} did not answer with a stream.`);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = '';
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      signal.throwIfAborted();
      clearTimeout(timer);
      timer = setTimeout(abort, SILENCE_DEADLINE_MS);
      const messages = (unfinished + chunk.value).split('\n\n');
      unfinished = messages.pop() as string;
      for (const message of messages) dispatch(message, listener);
    }
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
    abort();
  }
}
