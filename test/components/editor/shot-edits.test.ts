import { expect, test } from 'vitest';
import { goToTyped } from '../../../components/editor/model/playhead.js';
import { addTake, openShot } from '../../../components/editor/model/shot-edits.js';
import { mergeDocuments } from '../../../core/edit/merge/merge-documents.js';
import { edited, LENGTHEN, threeShots } from '../../support/shot-scenes.js';
import { openSession } from './model-session.js';

const open = (fields = {}) => openSession(threeShots({ fps: 24, ...fields }));

test('a new take selects its camera, and names each piece that shows it', () => {
  const { session, notices } = open();
  session.apply({ type: 'splitShot', frame: 40 });
  session.seek(45);
  session.apply(addTake(session));
  expect(session.object.id).toBe('other.take2');
  expect(notices).toEqual([expect.stringContaining('sh020 and sh020b are pieces of one shot')]);
});

test('opening a plain shot selects its camera and its cut', () => {
  const { session } = open();
  const cuts = session.document.tracks.at(-1);
  session.seek(45);
  openShot(session);
  expect(session.selection).toEqual({ object: 'other', track: cuts.id, section: cuts.sections[1].id });
});

test('notes are placed in the cut that a drag shows, and other drags are not followed', () => {
  const { session } = open();
  session.preview({ command: LENGTHEN });
  expect(session.shownCut.frameCount).toBe(97);
  session.preview({ command: { type: 'setObject', object: 'other', set: { fov: 20 } } });
  expect(session.shownCut).toBe(session.document);
});

test.each([
  ['01:00:02:00', 0, 48, []],
  ['01:00:42:00', 1001, 7, []],
  ['01:00:02:00', 86_400, 48, []],
  ['00:00:02:00', 0, 48, []],
  ['01:00:05:00', 0, 89, ['Frame 120 is outside the timeline, which has frames 0 to 89.']],
  ['5', 1001, 0, ['Frame 5 is outside the timeline, which has frames 1001 to 1090.']],
])('typing %s where frames start at %s goes to %s', (text, startFrame, frame, messages) => {
  const { session, refusals } = open({ startFrame });
  goToTyped(session, text);
  expect([session.frame, refusals]).toEqual([frame, messages]);
});

test('a clash over a trim is headed in words', () => {
  const base = threeShots();
  const { clashes } = mergeDocuments(base, edited(base, LENGTHEN), edited(base, { ...LENGTHEN, end: 3 }));
  expect(clashes.map(({ subject }) => subject)).toEqual(['How sh020 is cut']);
});
