/** A decision may be about one shot. */
export const SHOT_DECISIONS = `
  ALTER TABLE decisions ADD COLUMN shot TEXT;
`;
