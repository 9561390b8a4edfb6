import { encodeUtf8 } from '../text-encoding.js';

const FNV_OFFSET = 0xcbf2_9ce4_8422_2325n;
const FNV_PRIME = 0x100_0000_01b3n;

/**
 * The id of the instance under these sub-sequence sections, innermost first; 0 for none, the root. It is 64-bit
 * FNV-1a over each id's UTF-8 and a zero byte, with the top 11 bits folded into the bottom by exclusive or. A hash
 * of 0 becomes 1.
 */
export function sequenceId(sectionIds: readonly string[]): number {
  if (sectionIds.length === 0) return 0;
  let hash = FNV_OFFSET;
  for (const id of sectionIds) {
    for (const byte of encodeUtf8(`${id}\0`)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * FNV_PRIME);
  }
  return Number(BigInt.asUintN(53, hash) ^ (hash >> 53n)) || 1;
}
