/** Turns what happens in the other features into updates. */
import { jobView } from '../renders/job-view.js';
import { OWNER as PREVIEW_OWNER } from '../renders/previews.js';
import type { RenderQueue } from '../renders/queue.js';
import type { Job } from '../renders/repository.js';
import type { ReviewChange } from '../review/events.js';
import type { Version } from '../timelines/timeline.js';
import type { UpdateHub } from './hub.js';

/** A job's progress is sent at most this often. A change of its status is sent at once. */
const PROGRESS_INTERVAL_MS = 250;

export function publishVersion(hub: UpdateHub, { timelineId, version, savedBy }: Version): void {
  hub.publish(timelineId, { type: 'version', data: { version, savedBy } }, { version, access: 'view' });
}

export function publishReviewChange(hub: UpdateHub, timelineId: string, { type, data }: ReviewChange): void {
  const { id, version } = data;
  if (type === 'decision.created' || type === 'shotDecision.created') {
    hub.publish(timelineId, { type: 'decision', data }, { version, access: 'view' });
  } else if (type === 'comment.deleted') {
    hub.publish(timelineId, { type: 'note-deleted', data: { id } }, { version, access: 'comment' });
  } else {
    hub.publish(timelineId, { type: 'note', data }, { version, access: 'comment' });
  }
}

/** A link is told of previews and of its own renders. A token is told of all. */
function publishJob(hub: UpdateHub, job: Job): void {
  const { id, timelineId, version, status, owner } = job;
  if (timelineId === null || version === null) return;
  const isPreview = owner === PREVIEW_OWNER;
  const data = { id, version, status, progress: jobView(job, '').progress, isPreview };
  hub.publish(timelineId, { type: 'render', data }, { version, access: isPreview ? 'view' : 'member', owner }, id);
}

/** Publishes the progress of every render of a stored timeline, from now on. */
export function publishRenders(hub: UpdateHub, queue: Pick<RenderQueue, 'on'>): void {
  const unfinished = new Map<string, { newest: Job; timer?: NodeJS.Timeout }>();
  queue.on('change', (job) => {
    const known = unfinished.get(job.id);
    if (known?.newest.status === job.status) {
      known.newest = job;
      known.timer ??= setTimeout(() => {
        known.timer = undefined;
        publishJob(hub, known.newest);
      }, PROGRESS_INTERVAL_MS).unref();
      return;
    }
    clearTimeout(known?.timer);
    if (job.finishedAt === null) unfinished.set(job.id, { newest: job });
    else unfinished.delete(job.id);
    publishJob(hub, job);
  });
}
