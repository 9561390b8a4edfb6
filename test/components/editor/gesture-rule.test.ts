/** An action changes what the user pointed at, on the frame that they see, and nothing else. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addCut, addEvent, addSection } from '../../../components/editor/model/add-section.js';
import { applyAngle } from '../../../components/editor/model/camera-key.js';
import { copyKeys, pasteKeys } from '../../../components/editor/model/clipboard.js';
import { instancesFrom } from '../../../components/editor/model/focus.js';
import { shiftKeys } from '../../../components/editor/model/key-edits.js';
import { keySelectedObject } from '../../../components/editor/model/key-object.js';
import { KeyframeEditor } from '../../../components/editor/model/keyframe-editor.js';
import { reparent } from '../../../components/editor/model/reparent.js';
import { channelsOf, countOf, keysBetween, keysOfSet } from '../../../components/editor/model/selection.js';
import { duplicateSelected, nudgeSelected, removeSelected } from '../../../components/editor/model/selection-edits.js';
import { shotsOf } from '../../../core/analyze/shots.js';
import { compile } from '../../../core/compile/compile.js';
import { allSequences } from '../../../core/document/traverse.js';
import { fromEuler } from '../../../core/math/euler.js';
import { expectClose, expectSameRotation } from '../../support/expect.js';
import { boxes, expectSamePlace, openSession, shots, stateAt, track } from './model-session.js';

const whole = (min, max) => fc.integer({ min, max });
const pick = (list, number) => list[number % list.length];

const shotFields = fc.record({
  timeScale: fc.constantFrom(1, 2, 0.5, 0.7),
  offset: fc.constantFrom(0, 7),
  loop: fc.boolean(),
  easeIn: fc.constantFrom(0, 0, 12),
});

/** `walk` is used twice, the second time for another actor, and plays `bob` in its turn. */
const documents = fc
  .record({
    one: shotFields,
    two: shotFields,
    inner: shotFields,
    weight: fc.constantFrom(1, 0.6),
    hasOrigin: fc.boolean(),
  })
  .map(({ one, two, inner, weight, hasOrigin }) => ({
    ...(hasOrigin && { origin: { translation: [1, 0, 2], rotation: fromEuler([0, 30, 0], 'ZXY') } }),
    objects: [
      ...['cam', 'wide'].map((id) => ({ id, kind: 'camera', translation: [0, 1, 10] })),
      ...boxes('a', 'b'),
      { id: 'cart', kind: 'box', translation: [2, 0, 1], rotation: fromEuler([0, 50, 0], 'ZXY') },
      { id: 'wheel', kind: 'box', parent: 'cart' },
    ],
    tracks: [
      {
        kind: 'cameraCut',
        id: 'cuts',
        sections: ['cam', 'wide', 'cam'].map((camera, i) => ({
          id: `cut${i}`,
          camera,
          start: 34 * i,
          end: 34 * i + 34,
        })),
      },
      shots(
        { id: 'one', sequence: 'walk', start: 10, end: 40, ...one },
        { id: 'two', sequence: 'walk', start: 40, end: 90, bindings: { a: 'b' }, ...two },
      ),
      track(
        'a',
        { translation: { 0: [0, 0, 0], 20: [2, 0, 0], 21: [2, 1, 0] }, euler: { 0: [0, 0, 0], 60: [0, 90, 0] } },
        { weight },
      ),
      track(
        'a',
        { translation: { 0: [0, 1, 0], 50: [0, 2, 0] }, 'euler.x': { 0: 10 } },
        { id: 'layer', blend: 'additive' },
      ),
      track(
        'wheel',
        { 'euler.z': { 0: 0, 30: 360 }, 'translation.x': { 5: 1, 6: 2 } },
        { end: 60, whenFinished: 'keep' },
      ),
      track('wide', { translation: { 0: [0, 5, 20], 99: [9, 5, 20] } }, { easeIn: 50 }),
      {
        kind: 'event',
        id: 'events',
        sections: [{ keys: [20, 20, 20, 21].map((frame, i) => ({ frame, name: `e${i}` })) }],
      },
    ],
    sequences: {
      walk: {
        frameCount: 45,
        tracks: [
          track('a', { translation: { 0: [0, 0, 5], 20: [0, 0, 7], 44: [3, 0, 7] } }),
          shots({ id: 'inner', sequence: 'bob', start: 5, end: 35, ...inner }),
        ],
      },
      bob: { frameCount: 16, tracks: [track('a', { 'scale.y': { 0: 1, 8: 2 } }, { blend: 'relative' })] },
    },
  }));

const inventories = new WeakMap();

/** Everything in a document that an action could lose: objects, tracks, sections and keys, each with its content. */
function inventory(document) {
  if (inventories.has(document)) return inventories.get(document);
  const items = document.objects.map((object) => ({ kind: 'object', objectId: object.id, content: object }));
  for (const [sequence, { tracks }] of allSequences(document)) {
    for (const { sections, ...header } of tracks) {
      const place = { sequence, track: header.id, drives: header.object };
      items.push({ kind: 'track', ...place, content: header });
      for (const { channels = {}, keys = [], ...fields } of sections) {
        items.push({ kind: 'section', ...place, section: fields.id, content: fields });
        for (const [channel, list] of [...Object.entries(channels), ['events', keys]])
          items.push(...list.map((key) => ({ kind: 'key', ...place, section: fields.id, channel, content: key })));
      }
    }
  }
  for (const item of items) item.text = JSON.stringify(item);
  inventories.set(document, items);
  return items;
}

/** The items of `from` that are not in `others` just as they are. */
function missingFrom(others, from) {
  const counts = new Map();
  for (const { text } of others) counts.set(text, (counts.get(text) ?? 0) + 1);
  return from.filter(({ text }) => {
    counts.set(text, (counts.get(text) ?? 0) - 1);
    return counts.get(text) < 0;
  });
}

const tally = { done: 0, notDone: 0 };

/** Makes an edit, and reports what it changed. A refusal must say why, and change nothing. */
function perform({ session, refusals, notices }, edit) {
  const before = session.document;
  refusals.length = 0;
  notices.length = 0;
  const isDone = edit();
  const after = session.document;
  tally[isDone ? 'done' : 'notDone']++;
  if (!isDone) expect(after).toBe(before);
  if (isDone) expect(refusals).toEqual([]);
  if (after !== before) {
    const { path } = session.focus;
    const { selection } = session;
    session.undo();
    expect(session.document).toEqual(before);
    session.redo();
    session.enter(path);
    session.select(selection);
  }
  const lost = missingFrom(inventory(after), inventory(before));
  const gained = missingFrom(inventory(before), inventory(after));
  return { isDone, before, after, lost, gained, isTold: notices.length > 0, isExplained: refusals.length > 0 };
}

const applying = (user, outcome) => perform(user, () => user.session.apply(outcome));
const keyCount = (items) => items.filter(({ kind }) => kind === 'key').length;

/** Tests whether an item is one of the selected keys. */
function selectedKeyTest({ focus, selection }) {
  const chosen = new Set((selection.keys ?? []).flatMap((set) => keysOfSet(focus.sequence, set)));
  const texts = new Set([...chosen].map((key) => JSON.stringify(key)));
  return ({ kind, sequence, content }) =>
    kind === 'key' && sequence === focus.address.sequence && texts.has(JSON.stringify(content));
}

/** What holds for every edit of one object's pose. */
function expectOnlyPoseChanged(session, id, { before, lost, gained, isDone, isExplained }) {
  if (!isDone) expect(isExplained).toBe(true);
  if (!session.isFocusPlayed) expect(isDone).toBe(false);
  const uses = [...instancesFrom(session.document, session.focus)].filter(
    ({ time }) => time.toLocal(session.frame).isPlayed,
  );
  for (const item of [...lost, ...gained]) {
    if (item.kind === 'object') {
      expect([item.objectId, session.focus.id]).toEqual([id, 0]);
      continue;
    }
    const owners = uses.filter(
      ({ address, resolve }) => address.sequence === item.sequence && resolve(item.drives) === id,
    );
    expect(owners.length, 'it is in a sequence on show, and drives the object').toBeGreaterThan(0);
    const isOldChannel = inventory(before).some(
      (old) => old.section === item.section && old.sequence === item.sequence && old.channel === item.channel,
    );
    if (item.kind === 'key' && isOldChannel)
      expect(owners.map(({ time }) => time.toLocal(session.frame).frame)).toContainEqual(
        expect.closeTo(item.content.frame, 4),
      );
  }
  expect(lost.filter(({ kind }) => kind === 'track' || kind === 'section')).toEqual([]);
}

function pose(user, id, values) {
  const { session } = user;
  const result = applying(user, new KeyframeEditor(session, id).edit(values, true));
  expectOnlyPoseChanged(session, id, result);
  return result.isDone ? stateAt(session.document, session.frame, id) : undefined;
}

function shift(user, outcome) {
  const isSelected = selectedKeyTest(user.session);
  const { lost, gained } = applying(user, outcome);
  expect(lost.filter((item) => !isSelected(item))).toEqual([]);
  expect(keyCount(gained)).toBe(keyCount(lost));
}

const anyObject = ({ document }, number) => pick(document.objects, number);
const anyTrack = ({ focus }, number) => pick(focus.sequence.tracks, number);

/** Each takes two random numbers. Those that edit check the rule. */
const ACTIONS = {
  seek: ({ session }, n) => session.seek(n % 100),
  scrub: ({ session }, n) => session.seekLocal(n % 50),
  enter({ session }, n, m) {
    session.enter(pick([...instancesFrom(session.document)], n).path);
    session.seekLocal(m % 30);
  },
  selectObject: ({ session }, n) => session.select({ object: anyObject(session, n)?.id }),
  selectRow({ session }, n, m) {
    const row = anyTrack(session, n);
    if (!row) return;
    const channel = row.kind === 'keys' ? pick([undefined, ...row.sections.flatMap(channelsOf)], m) : undefined;
    session.select({
      object: row.object && session.focus.resolve(row.object),
      track: row.id,
      channel,
      isTrack: !channel,
    });
  },
  selectKey({ session }, n, m) {
    const row = anyTrack(session, n);
    const set = row && pick(keysBetween(row, undefined, -1000, 1000), m);
    if (!set) return;
    const i = (n + m) % set.frames.length;
    const keys = [{ ...set, frames: [set.frames[i]], indices: set.indices && [set.indices[i]] }];
    session.select({ object: row.object && session.focus.resolve(row.object), track: row.id, keys });
  },

  move(user, n, m) {
    const { id } = user.session.object ?? anyObject(user.session, n);
    const shown = user.session.state.objects[id].translation;
    const translation = shown.with(n % 3, shown[n % 3] + 1 + (m % 5));
    const state = pose(user, id, { translation });
    if (state) expectClose(state.translation, translation, 1e-3);
  },
  turn(user, n, m) {
    const { id } = user.session.object ?? anyObject(user.session, n);
    const rotation = fromEuler([(n % 60) - 30, m % 120, 0], 'ZXY');
    const state = pose(user, id, { rotation });
    if (state) expectSameRotation(state.rotation, rotation, 1e-3);
  },
  resize(user, n, m) {
    const { id } = user.session.object ?? anyObject(user.session, n);
    const scale = [1 + (m % 3), 1 + (n % 2), 1];
    const state = pose(user, id, { scale });
    if (state) expectClose(state.scale, scale, 1e-3);
  },
  key(user) {
    const { session } = user;
    if (!session.object) return;
    const { id } = session.object;
    const result = applying(user, keySelectedObject(session));
    expectOnlyPoseChanged(session, id, result);
    expectSamePlace(result.before, result.after, id, [session.frame]);
  },
  nudge: (user, n) => countOf(user.session.selection.keys) && shift(user, nudgeSelected(user.session, n % 2 ? 1 : -1)),
  dragKeys: (user, n) => shift(user, shiftKeys(user.session, (n % 41) - 20)),
  duplicate: (user) => expect(applying(user, duplicateSelected(user.session)).lost).toEqual([]),
  addEvent(user) {
    const { lost, gained } = applying(user, addEvent(user.session));
    expect([lost, keyCount(gained), countOf(user.session.selection.keys)]).toEqual([[], 1, 1]);
  },
  addSection(user, n) {
    const row = anyTrack(user.session, n);
    if (!row || row.kind === 'cameraCut') return;
    expect(applying(user, addSection(user.session, row.kind, row)).lost).toEqual([]);
  },
  addLayer(user) {
    const { session } = user;
    if (!session.object || !applying(user, addSection(session, 'keys', undefined)).isDone) return;
    const { track: trackId, section } = session.selection;
    session.apply({
      type: 'setSection',
      ...session.focus.address,
      track: trackId,
      section,
      set: { blend: 'additive' },
    });
  },
  cut(user) {
    const { lost, gained } = applying(user, addCut(user.session));
    expect(lost.length).toBeLessThanOrEqual(1);
    for (const { section } of lost) expect(gained.map((item) => item.section)).toContain(section);
  },
  copy(user) {
    if (countOf(user.session.selection.keys) > 0) user.copied = copyKeys(user.session);
  },
  paste(user) {
    const { focus, selection, localFrame } = user.session;
    const { lost, gained, isTold } = applying(user, pasteKeys(user.session, user.copied));
    if (lost.length > 0) expect([isTold, keyCount(lost)]).toEqual([true, lost.length]);
    const sources = new Set(user.copied.map(({ object }) => object));
    for (const { drives, kind, content } of gained.filter((item) => item.drives !== undefined)) {
      expect(sources.size === 1 && selection.object ? [selection.object] : [...sources]).toContain(
        focus.resolve(drives),
      );
      if (kind === 'key') expect(content.frame).toBeGreaterThanOrEqual(localFrame - 1e-6);
    }
  },
  remove(user) {
    const { selection, focus, document } = user.session;
    const isSelected = selectedKeyTest(user.session);
    const uses = [...instancesFrom(document)];
    const { lost, isTold } = applying(user, removeSelected(user.session));
    const isOnTrack = (item) => item.sequence === focus.address.sequence && item.track === selection.track;
    const isOfObject = (item) =>
      item.objectId === selection.object ||
      (item.drives &&
        uses.every((use) => use.address.sequence !== item.sequence || use.resolve(item.drives) === selection.object)) ||
      item.content.bindings !== undefined;
    let isPointedAt = (item) => isTold || isOfObject(item);
    if (selection.isTrack) isPointedAt = isOnTrack;
    if (selection.channel) isPointedAt = (item) => isOnTrack(item) && item.channel === selection.channel;
    if (selection.keys) isPointedAt = isSelected;
    if (selection.section && countOf(selection.keys) === 0) isPointedAt = (item) => item.section === selection.section;
    expect(lost.filter((item) => !isPointedAt(item))).toEqual([]);
    if (countOf(selection.keys) > 0) expect(lost).toHaveLength(countOf(selection.keys));
  },
  reparent(user, n, m) {
    const { session } = user;
    const object = anyObject(session, n);
    const parent = pick([undefined, ...session.document.objects], m)?.id;
    const { before, after, lost, gained } = applying(user, reparent(session, object, parent));
    expectSamePlace(before, after, object.id, [session.frame]);
    expect(keyCount(gained)).toBeGreaterThanOrEqual(keyCount(lost));
  },
  applyAngle(user, n, m) {
    const { session } = user;
    const frame = n % 100;
    const angle = { translation: [m % 7, 2, 5], rotation: fromEuler([-10, m % 90, 0], 'ZXY'), fov: 20 + (m % 30) };
    const cut = shotsOf(compile(session.document));
    const { camera } = cut.find(({ end }) => frame < end);
    const { isDone, before, after } = perform(user, () =>
      applyAngle(session, { angle, frame, notedOn: session.document }),
    );
    if (!isDone || camera === null) return;
    const { world, fov } = stateAt(after, frame, camera);
    expectClose([...world.slice(12, 15), fov], [...angle.translation, angle.fov], 1e-2);
    for (const shot of cut.filter(({ start, end }) => frame < start || frame >= end))
      expectSamePlace(before, after, shot.camera, [shot.start, (shot.start + shot.end) >> 1, shot.end - 1]);
  },
};

const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), whole(0, 999), whole(0, 999)), {
  minLength: 10,
  maxLength: 30,
  size: 'max',
});

test('random actions change what they point at, on the frame on show, and nothing else', () => {
  fc.assert(
    fc.property(documents, steps, (source, actions) => {
      const user = { ...openSession(source), copied: [] };
      for (const [name, n, m] of actions) if (user.session.document.objects.length > 0) ACTIONS[name](user, n, m);
    }),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 2) },
  );
  // Refusing everything would keep the rule too.
  expect(tally.done).toBeGreaterThan(2 * tally.notDone);
});
