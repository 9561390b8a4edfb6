import { expect, test } from 'vitest';
import { compile, evaluate, parseDocument } from '../../../core/index.js';
import { expectClose } from '../../support/expect.js';
import { fixturesIn, jsonFixture } from '../../support/fixtures.js';

test.each(fixturesIn('semantics'))('%s gives its expected values', (name) => {
  const { document, expectedX } = jsonFixture(`semantics/${name}`);
  const template = compile(parseDocument(document));
  expect(Object.keys(expectedX)).not.toEqual([]);
  for (const [id, byFrame] of Object.entries(expectedX)) {
    for (const [frame, x] of Object.entries(byFrame)) {
      expectClose(evaluate(template, Number(frame)).objects[id].translation[0], x, 1e-6, `${id} on ${frame}`);
    }
  }
});

test("curves and their five extrapolations agree with Blender's F-curves", () => {
  const template = compile(parseDocument(jsonFixture('curves/curves.json')));
  const { frames } = jsonFixture('curves/curves.expected.json');
  expect(frames.length).toBeGreaterThan(90);
  for (const { frame, values } of frames) {
    const { objects } = evaluate(template, frame);
    for (const [id, y] of Object.entries(values)) expectClose(objects[id].translation[1], y, 1e-3, `${id} on ${frame}`);
  }
});
