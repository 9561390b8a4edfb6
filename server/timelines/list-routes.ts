import * as z from 'zod';
import { REVIEW_STATUSES } from '../../core/review/queue.js';
import { type Caller, hasAccess } from '../auth/caller.js';
import { folderField } from '../folder-path.js';
import { type Route, route } from '../http/route.js';
import { SUMMARY_EXAMPLE } from './examples.js';
import { cursorField, nextField } from './list-page.js';
import type { ListItem, TimelineListService } from './list-service.js';
import { summarySchema, summaryView } from './schemas.js';

const listedSchema = summarySchema.extend({
  folder: z.string().describe('Empty at the top level.'),
  status: z.enum(REVIEW_STATUSES).describe('Of the latest version.'),
  openNotes: z.int().nullable().describe('How many notes are unresolved. Null for a link that may not read notes.'),
});

const folderSchema = z.strictObject({
  path: z.string(),
  awaitingReview: z.int(),
  changesRequested: z.int(),
  approved: z.int(),
});

function listedView(caller: Caller, { timeline, version }: ListItem): z.infer<typeof listedSchema> {
  const { folder, status } = timeline;
  const openNotes = hasAccess(caller, 'comment') ? timeline.openNotes : null;
  return { ...summaryView(timeline, version), folder, status, openNotes };
}

const common = {
  method: 'GET',
  tag: 'Timelines',
  access: 'view',
  description: "It takes a token, or a folder's link, which sees only its own folder. A timeline's link is refused.",
} as const;

export const timelineListRoutes: Route<TimelineListService, Caller>[] = [
  route({
    ...common,
    path: '/v1/timelines',
    operationId: 'listTimelines',
    summary: 'List timelines, the newest first',
    query: z.strictObject({
      q: z.string().optional().describe('Part of a name, or the start of an id, in any case.'),
      folder: folderField.optional().describe('Lists only this folder and its subfolders.'),
      status: z.enum(REVIEW_STATUSES).optional().describe('Lists only those whose latest version has this status.'),
      deleted: z.boolean().optional().describe('Lists those that can be restored instead.'),
      limit: z.int().min(1).max(200).default(50),
      cursor: cursorField,
    }),
    answers: {
      200: {
        description: 'A page.',
        schema: z.strictObject({ items: z.array(listedSchema), next: nextField }),
        example: {
          items: [{ ...SUMMARY_EXAMPLE, folder: 'act1/gate', status: 'awaitingReview', openNotes: 2 }],
          next: null,
        },
      },
    },
    handle({ c, service, caller, query }): Response {
      const { q: search, deleted: isDeleted, ...rest } = query;
      const page = service.list(caller, { ...rest, search, isDeleted });
      return c.json({ items: page.items.map((item) => listedView(caller, item)), next: page.next });
    },
  }),
  route({
    ...common,
    path: '/v1/folders',
    operationId: 'listFolders',
    summary: 'List folders, with how many timelines have each status',
    answers: {
      200: {
        description: "The top level or the link's folder, then every folder under it. Counts include subfolders.",
        schema: z.strictObject({ items: z.array(folderSchema) }),
        example: { items: [{ path: '', awaitingReview: 4, changesRequested: 1, approved: 7 }] },
      },
    },
    handle: ({ c, service, caller }) => c.json({ items: service.listFolders(caller) }),
  }),
];
