import { createWriteStream } from 'node:fs';
import { parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Busboy } from '@fastify/busboy';
import * as z from 'zod';
import { importOptionsSchema, readImportOptions } from '../../core/document/format-options.js';
import { quote } from '../../core/error.js';
import type { Ingested } from '../jobs/document-tasks.js';
import { messageOf, ServiceError } from '../service-error.js';
import { flushFile, withScratchFile } from '../store/atomic-file.js';
import type { Files } from '../store/timelines.js';
import { fieldsOf } from '../text-options.js';
import { bodyWithin } from './input.js';
import type { AppContext, Call } from './route.js';

export const uploadQuery = importOptionsSchema.extend({
  name: z
    .string()
    .min(1)
    .max(1024)
    .optional()
    .describe("Names the timeline, in place of the document's own name. A dump has none."),
});

export interface Upload extends Ingested, Files {
  /** The name of the file that was sent, without its extension, if the request gave one. */
  readonly fileStem: string | undefined;
}

/** Room for the boundaries and headers of a form. */
const FORM_BYTES = 16_384;

function tooLarge(limit: number): ServiceError {
  return new ServiceError('too-large', `The limit for a timeline is ${limit} bytes (PLAYBLAST_MAX_TIMELINE_BYTES).`);
}

/** Writes the `timeline` part to `path`, and resolves with its file name. */
async function saveForm(c: AppContext, contentType: string, path: string, limit: number): Promise<string | undefined> {
  const writes: Promise<unknown>[] = [];
  let fileName: string | undefined;
  let refusal: unknown;
  try {
    // A part with no file name is still bytes, and must not be decoded as text.
    const form = Busboy({
      headers: { 'content-type': contentType },
      isPartAFile: () => true,
      limits: { fileSize: limit },
    });
    const refuse = (error: unknown): void => {
      refusal ??= error;
      form.destroy(error as Error);
    };
    const stop = new AbortController();
    form.on('file', (field, part, name) => {
      part.on('error', () => undefined);
      if (field !== 'timeline' || writes.length > 0) {
        return refuse(
          new ServiceError(
            'invalid-upload',
            `The form has a part named ${quote(field)}. It must have one part, named "timeline"; options go in the query.`,
          ),
        );
      }
      fileName = name;
      part.on('limit', () => refuse(tooLarge(limit)));
      writes.push(pipeline(part, createWriteStream(path), { signal: stop.signal }).catch(refuse));
    });
    await pipeline(
      bodyWithin(c, limit + FORM_BYTES, () => tooLarge(limit)),
      form,
    ).catch((error) => {
      stop.abort();
      throw error;
    });
  } catch (error) {
    const cause = refusal ?? error;
    const isOurs = cause instanceof ServiceError || (cause instanceof Error && 'syscall' in cause);
    refusal = isOurs
      ? cause
      : new ServiceError('invalid-upload', `The multipart form cannot be read: ${messageOf(error)}`);
  }
  await Promise.all(writes);
  if (refusal) throw refusal;
  if (writes.length === 0) throw new ServiceError('invalid-upload', 'The form has no part named "timeline".');
  return fileName;
}

async function saveBody(c: AppContext, path: string, limit: number): Promise<string | undefined> {
  const contentType = c.req.header('content-type') ?? '';
  if (/^multipart\/form-data\s*;.*boundary=/i.test(contentType)) return saveForm(c, contentType, path, limit);
  await pipeline(
    bodyWithin(c, limit, () => tooLarge(limit)),
    createWriteStream(path),
  );
  return undefined;
}

/** Streams an upload to disk, decodes it off the main thread, and runs `use`. Files that `use` leaves are removed. */
export function withUpload<T>(
  { c, services, query }: Call<z.output<typeof uploadQuery>, unknown>,
  use: (upload: Upload) => Promise<T> | T,
): Promise<T> {
  const { scratch } = services.store.folder;
  const { limits } = services.config;
  const options = readImportOptions(fieldsOf(importOptionsSchema, query));
  return withScratchFile(scratch, (uploadPath) =>
    withScratchFile(scratch, async (documentPath) => {
      const fileName = await saveBody(c, uploadPath, limits.maxTimelineBytes);
      const ingested = await services.documents.run(
        'ingest',
        [{ uploadPath, documentPath, options, name: query.name, limits }],
        c.req.raw.signal,
      );
      await flushFile(uploadPath);
      return use({
        ...ingested,
        uploadPath,
        documentPath,
        fileStem: fileName ? parse(fileName).name.slice(0, 200) : undefined,
      });
    }),
  );
}
