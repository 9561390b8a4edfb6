/** One page of a long list. */
import * as z from 'zod';

export interface PageRequest {
  readonly limit: number;
  /** The `next` of the page before. */
  readonly cursor?: string;
}

export interface ListPage<Item> {
  readonly items: Item[];
  /** The cursor of the next page, or null on the last. */
  readonly next: string | null;
}

export const nextField = z.string().nullable().describe('The `cursor` of the next page.');

export const cursorField = z
  .string()
  .regex(/^\d{1,15}$/, 'the `next` of the page before')
  .optional();

/** `found` was read with one row more than `limit`, which tells whether there is a next page. */
export function listPageOf<Item>(
  found: readonly Item[],
  limit: number,
  cursorOf: (item: Item) => number,
): ListPage<Item> {
  return { items: found.slice(0, limit), next: found.length > limit ? `${cursorOf(found[limit - 1])}` : null };
}
