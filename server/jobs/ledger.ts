import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { publish } from '../store/atomic-file.js';
import type { Job } from '../store/renders.js';
import type { Store } from '../store/store.js';
import type { DocumentFile } from './document-tasks.js';
import { jobView } from './job-view.js';

/** The id of a job's one webhook event. */
export function deliveryIdOf({ id }: Job): string {
  return `msg_${id}`;
}

/** The durable side of the queue: what must be on disk for a job to outlive the server. */
export class JobLedger {
  constructor(private readonly store: Store) {}

  /** The jobs that the last server left unfinished. It also clears documents that none of them needs. */
  recover(): Job[] {
    const { folder, renders } = this.store;
    const jobs = renders.unfinished();
    const needed = new Set(jobs.map(({ id }) => id));
    for (const name of readdirSync(folder.pending))
      if (!needed.has(name)) rmSync(join(folder.pending, name), { force: true });
    return jobs;
  }

  documentOf({ id, timelineId, spec }: Job): DocumentFile {
    const { folder } = this.store;
    return {
      hash: spec.documentHash,
      path: timelineId === null ? join(folder.pending, id) : folder.blobPath(spec.documentHash),
    };
  }

  /** Takes over the flushed file of a one-off job's document, and records the job if it is to be durable. */
  admit(job: Job, documentPath: string | undefined, isDurable: boolean): void {
    if (documentPath) publish(documentPath, this.documentOf(job).path);
    try {
      if (isDurable) this.store.renders.add(job);
    } catch (error) {
      this.discardDocument(job);
      throw error;
    }
  }

  /** A job's end and its webhook are recorded together, so there is never one without the other. */
  record(job: Job): void {
    const { database, renders, deliveries } = this.store;
    database.transaction(() => {
      renders.update(job);
      if (job.finishedAt === null || job.webhook === null) return;
      const data = jobView(job, job.spec.baseUrl);
      deliveries.add(
        deliveryIdOf(job),
        job.webhook,
        JSON.stringify({ type: `render.${job.status}`, timestamp: data.finishedAt, data }),
      );
    });
  }

  discardDocument(job: Job): void {
    if (job.timelineId === null) rmSync(this.documentOf(job).path, { force: true });
  }

  find(id: string): Job | undefined {
    return this.store.renders.find(id);
  }

  findByKey(owner: string, key: string): Job | undefined {
    return this.store.renders.findByKey(owner, key);
  }
}
