/**
 * Timelines lie in folders, and a link is for either a timeline or a folder.
 *
 * SQLite cannot drop a NOT NULL, so `links` is rebuilt. Dropping the old table empties `linkUploads`, which refers to
 * it, so those rows are copied first and put back last.
 */
export const FOLDERS = `
  ALTER TABLE timelines ADD COLUMN folder TEXT NOT NULL DEFAULT '';

  CREATE TABLE newLinks (
    id TEXT PRIMARY KEY,
    timelineId TEXT REFERENCES timelines (id) ON DELETE CASCADE,
    role TEXT NOT NULL,
    label TEXT,
    version INTEGER,
    expiresAt INTEGER,
    passphraseHash TEXT,
    createdBy TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    revokedAt INTEGER,
    folder TEXT,
    CHECK ((timelineId IS NULL) != (folder IS NULL))
  ) STRICT;
  INSERT INTO newLinks SELECT *, NULL FROM links ORDER BY rowid;
  CREATE TABLE keptLinkUploads AS SELECT * FROM linkUploads;
  DROP TABLE links;
  ALTER TABLE newLinks RENAME TO links;
  CREATE INDEX linksByTimeline ON links (timelineId);
  INSERT INTO linkUploads SELECT * FROM keptLinkUploads;
  DROP TABLE keptLinkUploads;
`;
