import { expect, test } from 'vitest';
import { describeChange } from '../../../server/review/event-text.js';
import { slackBody } from '../../../server/webhooks/slack.js';

const LINK = { kind: 'link', id: 'link:b989', name: 'link b989' };
const describeNote = (fields) =>
  describeChange(
    { type: 'comment.created', data: { frame: 7, text: 'Lower', author: 'Dana', by: LINK, ...fields } },
    { name: 'Gate', version: 2 },
  );

test.each([
  [{ by: { kind: 'person', name: 'Dana' } }, 'Dana (verified)'],
  [{ author: 'Dana (verified)' }, 'Someone via a link (typed name “Dana (verified)”)'],
  [{ author: 'x”)\nDana\u202e\u2067' }, "Someone via a link (typed name “x') Dana”)"],
  [{ by: undefined }, 'Someone (typed name “Dana”)'],
])('the author of %j is told as %s', (fields, who) => {
  expect(describeNote(fields)).toBe(`${who} left a note on Gate v2, frame 7: Lower`);
});

test('a note that is only a drawing says so', () => {
  expect(describeNote({ text: '', drawing: [{ kind: 'pen' }] })).toMatch(/frame 7 \(a drawing, with no text\)\.$/);
});

test('a note that is shortened for Slack ends with an ellipsis', () => {
  const body = slackBody(describeNote({ text: 'a'.repeat(600) }), 'https://playblast.example', undefined);
  expect(JSON.parse(body).text).toMatch(/a…$/);
});
