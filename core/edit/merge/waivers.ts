/** Merges the waivers one by one. A waiver is known by what it applies to. */
import type { Waiver } from '../../document/types.js';
import { isEqual } from '../difference.js';
import type { Place, Versions } from './clash.js';
import type { Decisions } from './decisions.js';
import { mergeFields } from './fields.js';
import { alignLists, byKey } from './matching.js';
import { mergeOrder } from './order.js';

const byScope = byKey<Waiver>(({ rule, object, shot, path, frame }) =>
  JSON.stringify([rule, object, shot, path, frame]),
);

export function mergeWaivers(
  decisions: Decisions,
  parent: Place,
  { base, mine, theirs }: Versions<readonly Waiver[] | undefined>,
): readonly Waiver[] | undefined {
  if (isEqual(base, mine)) return theirs;
  if (isEqual(base, theirs)) return mine;
  const lists = { base: base ?? [], mine: mine ?? [], theirs: theirs ?? [] };
  const rows = alignLists(lists, { toBase: [byScope], added: [byScope] });
  return mergeOrder(decisions, parent, { ...rows, base: [] }, () => '').flatMap((row, index) => {
    const { rule } = (row.base ?? row.theirs ?? row.mine) as Waiver;
    const place = parent.child(`${index}`, `waiver of ${rule}`);
    if (row.mine && row.theirs) return mergeFields<Waiver>(decisions, place, row);
    return decisions.take(place, row, (waiver) => waiver?.reason ?? 'taken back') ?? [];
  });
}
