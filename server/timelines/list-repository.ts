/** The queries that list timelines and folders with the state of their review. */
import type { ReviewStatus } from '../../core/review/queue.js';
import { isWithinSql } from '../folder-path.js';
import type { Database } from '../store/database.js';
import type { Timeline } from './timeline.js';

export interface ListedTimeline extends Timeline {
  readonly status: ReviewStatus;
  /** How many notes are unresolved, on any version. Replies do not count. */
  readonly openNotes: number;
}

export interface ListQuery {
  readonly search: string;
  readonly isDeleted: boolean;
  /** Its subfolders are included. */
  readonly folder: string;
  /** Null lists every status. */
  readonly status: ReviewStatus | null;
  /** Only timelines whose position is under this are listed. */
  readonly below: number;
  readonly limit: number;
}

export interface StatusCount {
  readonly folder: string;
  readonly status: ReviewStatus;
  readonly count: number;
}

/**
 * The status of a timeline's latest version. A decision stands until a later one is made on the same shot or on the
 * whole version. Any standing request for changes decides the status. Only an approval of the whole version approves it.
 */
const STATUS = `coalesce(
  (SELECT decision.status FROM decisions AS decision
   WHERE decision.timelineId = timelines.id AND decision.version = timelines.latest
     AND (decision.shot IS NULL OR decision.status = 'changesRequested')
     AND NOT EXISTS (
       SELECT 1 FROM decisions AS later
       WHERE later.timelineId = decision.timelineId AND later.version = decision.version
         AND later.rowid > decision.rowid AND (later.shot IS NULL OR later.shot = decision.shot))
   ORDER BY decision.rowid DESC LIMIT 1),
  'awaitingReview')`;

const OPEN_NOTES = `(SELECT count(*) FROM comments INDEXED BY commentsByVersion
  WHERE timelineId = timelines.id AND replyTo IS NULL AND resolvedAt IS NULL)`;

/** SQLite's own `lower` is much faster than `fold`, and is enough for ASCII, such as an id. */
const FOLDED_NAME = 'iif(octet_length(name) = length(name), lower(name), fold(name))';

const MATCHES_SEARCH = `(@search = '' OR instr(lower(id), fold(@search)) = 1
  OR (SELECT instr(${FOLDED_NAME}, fold(@search)) FROM versions WHERE timelineId = timelines.id AND version = latest))`;

const IS_IN_FOLDER = isWithinSql('folder', '@folder');

export class TimelineListRepository {
  constructor(private readonly database: Database) {}

  /** The newest timeline comes first. */
  list(query: ListQuery): ListedTimeline[] {
    return this.database.all(
      `SELECT *, ${STATUS} AS status, ${OPEN_NOTES} AS openNotes FROM timelines
       WHERE position < @below AND (deletedAt IS NOT NULL) = @isDeleted AND ${IS_IN_FOLDER}
         AND ${MATCHES_SEARCH} AND (@status IS NULL OR ${STATUS} = @status)
       ORDER BY position DESC LIMIT @limit`,
      { ...query, isDeleted: Number(query.isDeleted) },
    );
  }

  /** Counts the timelines of each status that lie directly in `folder`, and in each folder under it. */
  countByStatus(folder: string): StatusCount[] {
    return this.database.all(
      `SELECT folder, ${STATUS} AS status, count(*) AS count FROM timelines
       WHERE deletedAt IS NULL AND ${IS_IN_FOLDER} GROUP BY 1, 2`,
      { folder },
    );
  }
}
