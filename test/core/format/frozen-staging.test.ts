/** The frozen files of format version 1 that hold constraints, a look, a cut and takes. Never regenerate them. */

import { describe, expect, test } from 'vitest';
import { compile, decode, evaluate } from '../../../core/index.js';
import { fixture, jsonFixture } from '../../support/fixtures.js';

const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 6));

describe.each(['timeline', 'json'])('a staged and re-cut scene in a .%s file', (ending) => {
  const open = () => decode(fixture(`versions/1/staged.${ending}`));
  const stateAt = (frame) => evaluate(compile(open().document), frame);

  test('opens whole', () => {
    const { document, warnings } = open();
    expect([document, warnings]).toEqual([jsonFixture('versions/1/staged.json'), []]);
  });

  test('starts on the second take of the shot that was moved, which follows, aims and focuses', () => {
    expect(stateAt(0)).toMatchObject({
      shot: 'sh020',
      camera: 'close.take2',
      view: {
        translation: near(4.5, 1, 4),
        rotation: near(-0.1211715, 0.1178872, 0.0144947, 0.9854999),
        focusDistance: expect.closeTo(4.1280285, 6),
        fStop: 2,
      },
      subtitles: [{ language: 'en', speaker: 'Hero' }],
      objects: { flag: { translation: [0, 1, 0] }, air: { exposure: -1, fogDistance: 80 } },
    });
  });

  test('plays on into a handle, shakes and fades as it did when written', () => {
    expect(stateAt(10)).toMatchObject({ shot: 'sh020', objects: { cart: { translation: [-3, 0, 0] } } });
    expect(stateAt(15)).toMatchObject({ shot: 'sh010', view: { translation: near(0.0033263, 2.0396951, 9.0081307) } });
    expect(stateAt(27).fade).toEqual({ color: '#204080', opacity: 1 });
  });
});
