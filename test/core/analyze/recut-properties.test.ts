import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diff } from '../../../core/analyze/diff.js';
import { lint } from '../../../core/analyze/lint.js';
import { cutListOf, lengthOf } from '../../../core/edit/cut-list.js';
import { mergeDocuments } from '../../../core/edit/merge/merge-documents.js';
import { applyCommand, parseDocument } from '../../../core/index.js';
import { arbitraryCutscene } from '../../support/arbitrary-document.js';

const choice = fc.tuple(fc.nat(3), fc.nat(50), fc.integer({ min: -6, max: 6 }), fc.integer({ min: -6, max: 6 }));
const choices = fc.array(choice, { minLength: 1, maxLength: 3 });

function recut(document, [kind, pick, start, end]) {
  const list = cutListOf(document);
  const shot = pick % list.length;
  const length = lengthOf(list[shot]);
  const command = [
    length + end - start > 0 && { type: 'trimShot', shot, start, end },
    { type: 'moveShot', shot },
    list.length > 1 && { type: 'removeShot', shot },
    lengthOf(list[0]) > 1 && { type: 'splitShot', frame: 1 },
  ][kind];
  return command ? applyCommand(document, command).document : document;
}

test('a re-cut changes no frame that it keeps, and lint and a merge can read it', () => {
  fc.assert(
    fc.property(arbitraryCutscene, choices, choices, (given, mineChoices, theirChoices) => {
      const base = parseDocument(given);
      const mine = mineChoices.reduce(recut, base);
      const theirs = theirChoices.reduce(recut, base);
      const changed = diff(base, mine).changes.filter(({ property }) => !property.startsWith('shot'));
      expect(changed).toEqual([]);
      expect(lint(mine).filter(({ frame }) => frame < 0 || frame >= mine.frameCount)).toEqual([]);
      const { document, clashes } = mergeDocuments(base, mine, theirs);
      expect(clashes.map(({ id }) => id)).not.toContain('document');
      expect(cutListOf(document).reduce((sum, shot) => sum + lengthOf(shot), 0)).toBe(document.frameCount);
    }),
    { numRuns: 25, endOnFailure: true },
  );
});
