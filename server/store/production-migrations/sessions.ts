/** People who have signed in. `hash` is that of the cookie's value, and `person` is JSON. */
export const SESSIONS = `
  CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    person TEXT NOT NULL,
    expiresAt INTEGER NOT NULL
  ) STRICT;
`;
