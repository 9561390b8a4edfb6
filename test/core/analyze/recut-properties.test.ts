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

/** Whether a change names an event that the re-cut has taken out, or has brought in with a new or repeated frame. */
function isEventOfRecutFrame({ property, start, message }, alignment) {
  if (property !== 'events' || !alignment) return false;
  const showings = (baseFrame) =>
    alignment.filter((range) => range.baseStart <= baseFrame && baseFrame < range.baseStart + range.end - range.start);
  const lost = message.match(/no longer fires, and was on frame (\S+)/);
  if (lost) return showings(Number(lost[1])).length === 0;
  const range = alignment.find((each) => each.start <= start && start < each.end);
  return !range || showings(range.baseStart + start - range.start).length > 1;
}

test('a re-cut changes no frame that it keeps, and lint and a merge can read it', () => {
  fc.assert(
    fc.property(arbitraryCutscene, choices, choices, (given, mineChoices, theirChoices) => {
      const base = parseDocument(given);
      const mine = mineChoices.reduce(recut, base);
      const theirs = theirChoices.reduce(recut, base);
      const { changes, alignment } = diff(base, mine);
      const others = changes.filter(({ property }) => !property.startsWith('shot'));
      expect(others.filter((change) => !isEventOfRecutFrame(change, alignment))).toEqual([]);
      expect(lint(mine).filter(({ frame }) => frame < 0 || frame >= mine.frameCount)).toEqual([]);
      const { document, clashes } = mergeDocuments(base, mine, theirs);
      expect(clashes.map(({ id }) => id)).not.toContain('document');
      expect(cutListOf(document).reduce((sum, shot) => sum + lengthOf(shot), 0)).toBe(document.frameCount);
    }),
    { numRuns: 25, endOnFailure: true },
  );
});
