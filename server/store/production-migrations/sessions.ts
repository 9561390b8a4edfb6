/** People who have signed in. */
export const SESSIONS = `
  CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    expiresAt INTEGER NOT NULL
  ) STRICT;
`;
