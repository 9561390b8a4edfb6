import { FOLDERS } from './production-migrations/folders.js';
import { SESSIONS } from './production-migrations/sessions.js';
import { SHOT_DECISIONS } from './production-migrations/shot-decisions.js';

/**
 * Migration n brings the database to `user_version` n. Add to the end, and never change one that has been released.
 * Times are milliseconds since 1970.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE timelines (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    latest INTEGER NOT NULL,
    createdAt INTEGER NOT NULL,
    deletedAt INTEGER
  ) STRICT;

  CREATE TABLE versions (
    timelineId TEXT NOT NULL REFERENCES timelines (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    documentHash TEXT NOT NULL,
    uploadHash TEXT NOT NULL,
    uploadFormat TEXT NOT NULL,
    name TEXT NOT NULL,
    fps TEXT NOT NULL,
    frameCount INTEGER NOT NULL,
    cameras TEXT NOT NULL,
    warnings TEXT NOT NULL,
    message TEXT,
    savedBy TEXT NOT NULL,
    savedAt INTEGER NOT NULL,
    PRIMARY KEY (timelineId, version)
  ) STRICT;
  CREATE INDEX versionsByDocument ON versions (documentHash);
  CREATE INDEX versionsByUpload ON versions (uploadHash);

  CREATE TABLE tokens (
    name TEXT PRIMARY KEY,
    role TEXT NOT NULL,
    hash TEXT NOT NULL UNIQUE,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE links (
    id TEXT PRIMARY KEY,
    timelineId TEXT NOT NULL REFERENCES timelines (id) ON DELETE CASCADE,
    role TEXT NOT NULL,
    label TEXT,
    version INTEGER,
    expiresAt INTEGER,
    passphraseHash TEXT,
    createdBy TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    revokedAt INTEGER
  ) STRICT;
  CREATE INDEX linksByTimeline ON links (timelineId);

  CREATE TABLE renders (
    id TEXT PRIMARY KEY,
    timelineId TEXT REFERENCES timelines (id) ON DELETE CASCADE,
    version INTEGER,
    spec TEXT NOT NULL,
    owner TEXT NOT NULL,
    idempotencyKey TEXT,
    requestHash TEXT NOT NULL,
    webhook TEXT,
    status TEXT NOT NULL,
    starts INTEGER NOT NULL,
    framesDrawn INTEGER NOT NULL,
    framesReused INTEGER NOT NULL,
    videoKey TEXT,
    error TEXT,
    createdAt INTEGER NOT NULL,
    finishedAt INTEGER,
    UNIQUE (owner, idempotencyKey)
  ) STRICT;
  CREATE INDEX rendersByTimeline ON renders (timelineId, version);
  CREATE INDEX unfinishedRenders ON renders (createdAt) WHERE finishedAt IS NULL;

  CREATE TABLE deliveries (
    id TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    body TEXT NOT NULL,
    status TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    lastError TEXT,
    dueAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX pendingDeliveries ON deliveries (dueAt) WHERE status = 'pending';
  `,
  `
  ALTER TABLE versions ADD COLUMN assets TEXT NOT NULL DEFAULT '[]';

  CREATE TABLE handovers (
    timelineId TEXT NOT NULL REFERENCES timelines (id) ON DELETE CASCADE,
    object TEXT NOT NULL,
    imported TEXT NOT NULL,
    keys TEXT NOT NULL,
    exported TEXT NOT NULL,
    keyCount INTEGER NOT NULL,
    PRIMARY KEY (timelineId, object, imported, keys, exported)
  ) STRICT;
  `,
  `
  ALTER TABLE timelines ADD COLUMN webhook TEXT;

  CREATE TABLE comments (
    id TEXT PRIMARY KEY,
    timelineId TEXT NOT NULL REFERENCES timelines (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    frame INTEGER NOT NULL,
    endFrame INTEGER,
    shot TEXT NOT NULL,
    replyTo TEXT REFERENCES comments (id) ON DELETE CASCADE,
    text TEXT NOT NULL,
    author TEXT NOT NULL,
    drawing TEXT NOT NULL,
    angle TEXT NOT NULL,
    owner TEXT NOT NULL,
    idempotencyKey TEXT,
    resolvedAt INTEGER,
    createdAt INTEGER NOT NULL,
    editedAt INTEGER,
    UNIQUE (timelineId, owner, idempotencyKey)
  ) STRICT;
  CREATE INDEX commentsByVersion ON comments (timelineId, version);
  CREATE INDEX commentsByThread ON comments (replyTo);

  CREATE TABLE decisions (
    id TEXT PRIMARY KEY,
    timelineId TEXT NOT NULL REFERENCES timelines (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    status TEXT NOT NULL,
    author TEXT NOT NULL,
    owner TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX decisionsByVersion ON decisions (timelineId, version);
  `,
  `
  CREATE TABLE drafts (
    timelineId TEXT NOT NULL REFERENCES timelines (id) ON DELETE CASCADE,
    owner TEXT NOT NULL,
    id TEXT NOT NULL,
    content BLOB NOT NULL,
    savedAt INTEGER NOT NULL,
    heldUntil INTEGER NOT NULL,
    PRIMARY KEY (timelineId, owner, id)
  ) STRICT;
  `,
  `
  CREATE TABLE dumpKeys (
    timelineId TEXT NOT NULL REFERENCES timelines (id) ON DELETE CASCADE,
    object TEXT NOT NULL,
    imported TEXT NOT NULL,
    checksum TEXT NOT NULL,
    usedAt INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (timelineId, object, imported, checksum)
  ) STRICT;
  `,
  `
  CREATE TABLE linkUploads (
    linkId TEXT NOT NULL REFERENCES links (id) ON DELETE CASCADE,
    assetId TEXT NOT NULL,
    PRIMARY KEY (linkId, assetId)
  ) STRICT;
  `,
  `
  ALTER TABLE versions ADD COLUMN startFrame INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE versions ADD COLUMN aspect REAL;
  `,
  `
  CREATE TABLE libraryVersions (
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    assetId TEXT NOT NULL,
    kind TEXT NOT NULL,
    mediaType TEXT NOT NULL,
    size INTEGER NOT NULL,
    clips TEXT NOT NULL,
    message TEXT,
    savedBy TEXT NOT NULL,
    savedAt INTEGER NOT NULL,
    PRIMARY KEY (name, version)
  ) STRICT;

  CREATE TABLE libraryUses (
    timelineId TEXT NOT NULL REFERENCES timelines (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    assetId TEXT NOT NULL,
    PRIMARY KEY (timelineId, name, assetId)
  ) STRICT;
  CREATE INDEX libraryUsesByName ON libraryUses (name);
  `,
  SHOT_DECISIONS,
  FOLDERS,
  SESSIONS,
];
