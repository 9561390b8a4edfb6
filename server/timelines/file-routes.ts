import { CUT_FORMATS, isCutFormat } from '../../core/editorial/formats.js';
import { BINARY_MEDIA_TYPE } from '../../core/format/file-format.js';
import { FORMATS, WRITABLE_FORMATS } from '../../core/format/table.js';
import type { Caller } from '../auth/caller.js';
import { dispositionHeader, WARNINGS_HEADER, warningsHeader } from '../http/headers.js';
import { NOT_MODIFIED, type Route, route } from '../http/route.js';
import { sendFile } from '../http/send-file.js';
import { checkFile } from '../store/integrity.js';
import { fileQuery } from './file-schemas.js';
import type { FileService } from './file-service.js';
import { cacheControlOf, sendRead } from './send-read.js';

const FILE_MEDIA_TYPES = [
  ...new Set(WRITABLE_FORMATS.map((name) => FORMATS[name].mediaType)),
  ...Object.values(CUT_FORMATS).map(({ mediaType }) => mediaType),
];

export const fileRoutes: Route<FileService, Caller>[] = [
  route({
    method: 'GET',
    tag: 'Reads',
    access: 'view',
    path: '/v1/timelines/{id}/file',
    operationId: 'getFile',
    summary: 'Download a version',
    description: "A dump's options default to those that its object was imported with.",
    query: fileQuery,
    answers: {
      200: { description: 'The file.', types: FILE_MEDIA_TYPES, headers: WARNINGS_HEADER },
      206: { description: 'Part of a `timeline` or an `original`.', types: [BINARY_MEDIA_TYPE] },
      304: NOT_MODIFIED,
    },
    errors: [416, 422, 429],
    async handle({ c, service, caller, params, query }): Promise<Response> {
      const file = service.fileOf(caller, params.id, query);
      const disposition = dispositionHeader('attachment', file.version.name, file.ending);
      if (file.kind === 'stored') {
        const headers = { 'Content-Type': file.mediaType, ...disposition, ...cacheControlOf(query) };
        await checkFile(file.path, file.hash);
        return sendFile(c, file.path, `"${file.hash}"`, headers);
      }
      // Notes change while their version does not, so a file that has them must not be cached as that version is.
      const cached = isCutFormat(query.format) ? { ...query, version: undefined } : query;
      return sendRead(c, cached, file, ({ bytes, warnings }) => ({
        type: file.mediaType,
        body: bytes,
        headers: { ...disposition, ...warningsHeader(warnings) },
      }));
    },
  }),
];
