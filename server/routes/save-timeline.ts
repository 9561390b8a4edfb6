import * as z from 'zod';
import { quote } from '../../core/error.js';
import { ServiceError } from '../service-error.js';
import type { Timeline, Version } from '../store/timelines.js';
import { baseUrl, namesTag } from './headers.js';
import type { Call } from './route.js';
import { summary, tagOf } from './timeline-view.js';
import { uploadQuery, withUpload } from './upload.js';

export const saveQuery = uploadQuery.extend({
  message: z.string().max(2000).optional().describe('Says what changed.'),
});

/** The latest version, if the request's conditions allow a write. */
export function checkConditions({ c, services }: Call<unknown, unknown>, id: string): Version | undefined {
  const { timelines } = services.store;
  const timeline = timelines.find(id);
  if (timeline?.deletedAt)
    throw new ServiceError('conflict', `The timeline ${quote(id)} has been deleted. Restore it before saving to it.`);
  const latest = timeline && timelines.version(id, timeline.latest);
  const [match, noneMatch] = [c.req.header('if-match'), c.req.header('if-none-match')];
  const isStale = match !== undefined && !(latest && namesTag(match, tagOf(latest)));
  if (!isStale && !(latest && namesTag(noneMatch, tagOf(latest)))) return latest;
  const now = latest
    ? `The latest version is ${latest.version}, saved by ${latest.savedBy}, with the ETag ${tagOf(latest)}.`
    : `There is no timeline ${quote(id)}.`;
  throw new ServiceError('precondition-failed', `${now} Nothing was saved.`, latest && { ETag: tagOf(latest) });
}

/** The conditions are checked before the upload is read, and again in the transaction that decides. */
export function save(call: Call<z.output<typeof saveQuery>, unknown>, id: string): Promise<Response> {
  const { c, services, caller, query } = call;
  const { database, timelines } = services.store;
  checkConditions(call, id);
  return withUpload(call, ({ uploadPath, documentPath, fileStem, assumed, ...upload }) =>
    database.transaction(() => {
      const latest = checkConditions(call, id);
      const name = upload.name || latest?.name || fileStem || call.params.id || 'Untitled';
      const draft = { ...upload, timelineId: id, name, message: query.message ?? null, savedBy: caller.name };
      const version = timelines.save(draft, { uploadPath, documentPath });
      const body = { ...summary(timelines.find(id) as Timeline, version), warnings: upload.warnings, assumed };
      return c.json(body, latest ? 200 : 201, {
        ETag: tagOf(version),
        ...(!latest && { Location: `${baseUrl(c, services.config)}/v1/timelines/${id}` }),
      });
    }),
  );
}
