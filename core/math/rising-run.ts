import { countPassing } from './range.js';

/** The indices, in order, of a longest subsequence in which no value is less than the one before. */
export function longestRisingRun(values: readonly number[]): number[] {
  const lastOfLength: number[] = [];
  const previous: (number | undefined)[] = [];
  for (const [index, value] of values.entries()) {
    const length = countPassing(lastOfLength.length, (i) => values[lastOfLength[i]] <= value);
    previous.push(lastOfLength[length - 1]);
    lastOfLength[length] = index;
  }
  const indices: number[] = [];
  for (let index = lastOfLength.at(-1); index !== undefined; index = previous[index]) indices.push(index);
  return indices.reverse();
}
