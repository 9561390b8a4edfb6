import { Pool } from '../pool.js';
import type { Tasks } from './tasks.js';
import { ThreadPool } from './thread-pool.js';

export type TaskName = keyof Tasks;
export type ArgumentsOf<Task extends TaskName> = Parameters<Tasks[Task]>;
export type ResultOf<Task extends TaskName> = Awaited<ReturnType<Tasks[Task]>>;

const SAVES_AT_ONCE = 2;
const SCRIPTS_AT_ONCE = 3;
const SCRIPT_TASKS: readonly TaskName[] = ['cues', 'cuts', 'shotMovie', 'videoChunk'];
/** The reads that play a whole timeline, or open many versions. */
export const ANALYSIS_TASKS: readonly TaskName[] = [
  'diff',
  'lint',
  'encode',
  'writeCut',
  'importedKeys',
  'pictureKeys',
  'shotFingerprints',
];

/** Runs the methods of `Tasks` on worker threads, so that they stall no request. */
export class Documents {
  /** For saves and renders. A read never occupies one of these threads, stops it, or evicts its documents. */
  private readonly reservedThreads = new ThreadPool(1);
  private readonly readThreads = new ThreadPool(2);
  private readonly analysisThreads = new ThreadPool(1);
  private readonly savePermits = Pool.ofPermits(SAVES_AT_ONCE);
  private readonly scriptPermits = Pool.ofPermits(SCRIPTS_AT_ONCE);

  constructor() {
    this.reservedThreads.warmUp();
  }

  /**
   * Runs a step of a save or of a render, each of which has room of its own. An abort gives up a place in line, and
   * stops a render's step. A save's step that has started runs to its end, since it is writing files.
   */
  run<Task extends TaskName>(task: Task, args: ArgumentsOf<Task>, signal?: AbortSignal): Promise<ResultOf<Task>> {
    const result = SCRIPT_TASKS.includes(task)
      ? this.scriptPermits.use(() => this.reservedThreads.run({ task, args }, signal), signal)
      : this.savePermits.use(() => this.reservedThreads.run({ task, args }), signal);
    return result as Promise<ResultOf<Task>>;
  }

  /** Starts a read at once, so call it only from a slot of a scheduler. An abort stops it within a second. */
  read<Task extends TaskName>(task: Task, args: ArgumentsOf<Task>, signal: AbortSignal): Promise<ResultOf<Task>> {
    const threads = ANALYSIS_TASKS.includes(task) ? this.analysisThreads : this.readThreads;
    return threads.run({ task, args }, signal) as Promise<ResultOf<Task>>;
  }

  async dispose(): Promise<void> {
    await Promise.all([this.reservedThreads.dispose(), this.readThreads.dispose(), this.analysisThreads.dispose()]);
  }
}
