/** Merges the markers one by one. */
import type { Marker } from '../../document/types.js';
import { isEqual } from '../difference.js';
import type { Place, Versions } from './clash.js';
import { contentKey } from './content.js';
import type { MergedCut } from './cut.js';
import type { Decisions } from './decisions.js';
import { mergeFields } from './fields.js';
import { alignLists, byKey, type Identity } from './matching.js';
import { mergeOrder } from './order.js';

const unchanged = byKey<Marker>(contentKey);
const MARKER_IDENTITY: Identity<Marker> = {
  toBase: [unchanged, byKey<Marker>(({ name, frame }) => name ?? frame), byKey<Marker>(({ frame }) => frame)],
  added: [unchanged],
};

/** Each side's markers first follow their pictures into the merged cut. */
export function mergeMarkers(
  decisions: Decisions,
  parent: Place,
  given: Versions<readonly Marker[] | undefined>,
  cut: MergedCut | undefined,
): readonly Marker[] | undefined {
  const placed = (version: keyof Versions<unknown>): Marker[] =>
    (given[version] ?? []).flatMap((marker) => {
      const frame = cut ? cut.follow(version, marker.frame) : marker.frame;
      return frame === undefined ? [] : [{ ...marker, frame }];
    });
  const lists = { base: placed('base'), mine: placed('mine'), theirs: placed('theirs') };
  if (isEqual(lists.base, lists.mine)) return given.theirs && lists.theirs;
  if (isEqual(lists.base, lists.theirs)) return given.mine && lists.mine;
  const rows = alignLists(lists, MARKER_IDENTITY);
  return mergeOrder(decisions, parent, { ...rows, base: [] }, () => '').flatMap((row, index) => {
    const { name, frame } = (row.base ?? row.theirs ?? row.mine) as Marker;
    const place = parent.child(`${index}`, name ?? `marker on frame ${parent.describeFrame(frame)}`);
    if (row.mine && row.theirs) return mergeFields<Marker>(decisions, place, row);
    return (
      decisions.take(place, row, (marker) => (marker ? `on frame ${place.describeFrame(marker.frame)}` : 'deleted')) ??
      []
    );
  });
}
