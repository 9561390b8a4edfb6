import { describe, expect, test } from 'vitest';
import { keySelectedObject } from '../../../components/editor/model/key-object.js';
import { KeyframeEditor } from '../../../components/editor/model/keyframe-editor.js';
import { reparent } from '../../../components/editor/model/reparent.js';
import { removeSelected } from '../../../components/editor/model/selection-edits.js';
import { boxes, channelOf, openSession, selectKeys, track } from './model-session.js';

const KEYS = { 0: [0, 0, 0], 80: [8, 0, 0] };
const open = () => openSession({ objects: boxes('a', 'b'), tracks: [track('a', { translation: KEYS })] });
const heightOf = (session) => session.state.objects.a.translation[1];

/** Previews the object `a` at each height in turn, as a drag does. */
function dragTo(session, heights, isAutoKey = true) {
  const keyframes = new KeyframeEditor(session, 'a');
  for (const height of heights) session.preview(keyframes.edit({ translation: [0, height, 0] }, isAutoKey));
}

describe('a gesture', () => {
  test('shows its last move, and is not in the document until it is committed', () => {
    const { session } = open();
    dragTo(session, [1, 2]);
    expect(heightOf(session)).toBe(2);
    expect(channelOf(session.document, 'a')).toEqual(KEYS);
  });

  test('is one undo step, however many moves it had', () => {
    const { session } = open();
    dragTo(session, [1, 2, 3]);
    session.commit();
    session.undo();
    expect(channelOf(session.document, 'a')).toEqual(KEYS);
    expect(session.canUndo).toBe(false);
    session.redo();
    expect(channelOf(session.document, 'a')[0]).toEqual([0, 3, 0]);
  });

  test('is no undo step if it ends where it began', () => {
    const { session } = open();
    dragTo(session, [1, 0]);
    session.commit();
    expect(session.canUndo).toBe(false);
  });

  test('keeps its last move when the next is refused', () => {
    const { session } = open();
    dragTo(session, [1]);
    expect(session.preview(new Error('Too far.')).message).toBe('Too far.');
    expect(heightOf(session)).toBe(1);
  });

  test('leaves nothing behind when it is discarded', () => {
    const { session } = open();
    dragTo(session, [1]);
    session.preview({ command: { type: 'setObject', object: 'b', set: { name: 'B' } }, selection: { object: 'b' } });
    session.discard();
    expect(session.shown).toEqual(open().session.document);
    expect(session.selection.object).toBe('a');
    expect(session.canUndo).toBe(false);
  });
});

test('undo brings back the selection from before the step', () => {
  const { session } = open();
  selectKeys(session, 'a', 80);
  const before = session.selection;
  session.apply(removeSelected(session));
  session.select({ object: 'b' });
  session.undo();
  expect(session.selection).toEqual(before);
});

test('deleting an object takes its tracks, and an object that was put under it', () => {
  const { session } = openSession({
    objects: [{ id: 'cam', kind: 'camera' }, ...boxes('a', 'b')],
    tracks: [track('a', { translation: KEYS }), track('b', { translation: KEYS })],
  });
  session.apply(reparent(session, session.document.objects[0], 'b'));
  session.select({ object: 'b' });
  session.apply(removeSelected(session));
  const { objects, tracks } = session.document;
  expect([objects.map(({ id }) => id), tracks.length]).toEqual([['a'], 1]);
});

describe('an unkeyed pose', () => {
  function openPosed(...heights) {
    const { session } = open();
    for (const height of heights) {
      dragTo(session, [height], false);
      session.commit();
    }
    return session;
  }

  test('shows, and is in neither the document nor its history', () => {
    const session = openPosed(3);
    expect(heightOf(session)).toBe(3);
    expect(channelOf(session.document, 'a')).toEqual(KEYS);
    expect(session.canUndo).toBe(false);
  });

  test('is dropped when the frame changes', () => {
    const session = openPosed(3);
    session.seek(1);
    session.seek(0);
    expect(heightOf(session)).toBe(0);
  });

  test('is undone one move at a time', () => {
    const session = openPosed(3, 4);
    session.undo();
    expect(heightOf(session)).toBe(3);
  });

  test('goes into the document when the object is keyed', () => {
    const session = openPosed(3);
    session.apply(keySelectedObject(session));
    expect(channelOf(session.document, 'a')[0]).toEqual([0, 3, 0]);
    expect(session.unkeyedCommands).toEqual([]);
  });
});

describe('a read-only session', () => {
  test('refuses an edit, and says why', () => {
    const { session, refusals } = open();
    session.isReadOnly = true;
    expect(session.apply(removeSelected(session))).toBe(false);
    expect(session.document.objects).toHaveLength(2);
    expect(refusals).toEqual(['This timeline is open only for viewing.']);
  });

  test('does not undo an earlier edit', () => {
    const { session } = open();
    dragTo(session, [1]);
    session.commit();
    session.isReadOnly = true;
    session.undo();
    expect(heightOf(session)).toBe(1);
  });
});
