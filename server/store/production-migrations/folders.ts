/** Timelines lie in folders. */
export const FOLDERS = `
  ALTER TABLE timelines ADD COLUMN folder TEXT NOT NULL DEFAULT '';
`;
