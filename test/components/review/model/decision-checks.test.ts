import { expect, test } from 'vitest';
import { hasSeenEnough, othersRequests } from '../../../../components/review/model/decision-checks.js';

const request = (shot, author, version = 2) => ({ shot, author, version, status: 'changesRequested' });
const approval = (shot) => ({ shot, author: 'Bo', version: 2, status: 'approved' });
const BY_ANA = { version: 2, author: 'Ana' };

test.each([
  ['of someone else', [request('a', 'Bo'), request('b', 'Ana')], ['a (Bo)']],
  ['that an approval of the shot has ended', [request('a', 'Bo'), approval('a')], []],
  ['that an approval of the version has ended', [request('a', 'Bo'), approval(undefined)], []],
  ['on another version', [request('a', 'Bo', 1)], []],
])('a request %s', (_, decisions, expected) => {
  expect(othersRequests(decisions, undefined, BY_ANA)).toEqual(expected);
});

test('a request that stands from an earlier version is named', () => {
  const shots = [{ id: 'a', status: 'changesRequested' }];
  expect(othersRequests([request('a', 'Bo', 1)], shots, BY_ANA)).toEqual(['a (Bo)']);
});

test('three seconds are enough to decide on, and so is all of a shorter cutscene', () => {
  expect([hasSeenEnough(20, 900, 0.8), hasSeenEnough(72, 900, 3), hasSeenEnough(11, 12, 0.5)]).toEqual([
    false,
    true,
    true,
  ]);
});
