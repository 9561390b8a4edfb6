/** A decision may be about one shot. Notes and decisions record who really made them, as JSON in `madeBy`. */
export const SHOT_DECISIONS = `
  ALTER TABLE decisions ADD COLUMN shot TEXT;
  ALTER TABLE decisions ADD COLUMN madeBy TEXT;
  ALTER TABLE comments ADD COLUMN madeBy TEXT;
`;
