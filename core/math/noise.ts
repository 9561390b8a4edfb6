/** Smooth noise. It uses only integer and basic arithmetic, so every machine gives the same numbers. */

/** The finaliser of MurmurHash3. */
function scramble(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85eb_ca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2_ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** A number from −1 to 1 that depends on nothing but these whole numbers. */
function randomPoint(seed: number, channel: number, index: number): number {
  return scramble(scramble(scramble(seed) + channel + 1) + index) / 2 ** 31 - 1;
}

/** One cycle of a wave has a crest and a trough. */
const POINTS_PER_CYCLE = 2;

/** A uniform cubic B-spline over random points. It stays from −1 to 1, and its speed and acceleration never jump. */
export function noiseAt(seed: number, channel: number, cycles: number): number {
  const position = cycles * POINTS_PER_CYCLE;
  const index = Math.floor(position);
  const u = position - index;
  const v = 1 - u;
  const weights = [v * v * v, 4 - 3 * u * u * (1 + v), 4 - 3 * v * v * (1 + u), u * u * u];
  return weights.reduce((sum, weight, i) => sum + weight * randomPoint(seed, channel, index + i - 1), 0) / 6;
}
