const LONGEST_COMPARED = 40;
const LONGEST_LIST = 20;

/** Edits that turn one text into the other, counting a swap of neighbours as one. */
function editDistance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], twoBack[j - 2] + 1);
    }
    [twoBack, previous] = [previous, row];
  }
  return previous[b.length];
}

/**
 * A clause to end a message with: the known name that is spelled most like `name`, and, if that is no mere typo away
 * and they are few, all of them. Empty if none is known.
 */
export function nearestName(name: string, known: Iterable<string>): string {
  const simplify = (text: string): string => text.slice(0, LONGEST_COMPARED).toLowerCase();
  let nearest = '';
  let least = Infinity;
  const names = [...known];
  for (const candidate of names) {
    const distance = editDistance(simplify(name), simplify(candidate));
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  if (least === Infinity) return '';
  const isListed = least > 1 && names.length > 1 && names.length <= LONGEST_LIST;
  return `; the nearest is ${JSON.stringify(nearest)}${isListed ? `, out of ${names.join(', ')}` : ''}`;
}
