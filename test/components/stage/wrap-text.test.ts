import { expect, test } from 'vitest';
import { wrapText } from '../../../components/stage/wrap-text.js';

const wrap = (text, maxWidth) => wrapText(text, maxWidth, (part) => [...part].length);

test('lines are made about equally long', () => {
  expect(wrap('one two three four five six', 24)).toEqual(['one two three', 'four five six']);
});

test('a word that is too wide is split', () => {
  expect(wrap('abcdefgh', 4)).toEqual(['abcd', 'efgh']);
});

test('Japanese is wrapped, with its punctuation beside its words', () => {
  const text = '彼は「こんにちは」と言って、門の前で待った。';
  for (const maxWidth of [7, 9, 12]) {
    const lines = wrap(text, maxWidth);
    expect(lines.join('')).toBe(text);
    expect(lines.filter((line) => line.length > maxWidth || /^[」、。]|「$/.test(line))).toEqual([]);
  }
});

test('a blank paragraph has no lines', () => {
  expect(wrap('  ', 10)).toEqual([]);
});
