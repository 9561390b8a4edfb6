import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyCommand, compile, evaluate, Player, recompile } from '../../../core/index.js';
import { fromHex } from '../../../core/math/color.js';
import { arbitraryCutscene, framesOf, JOINTS } from '../../support/arbitrary-document.js';
import { arbitraryEdit } from '../../support/arbitrary-edit.js';
import { expectClose, expectSameRotation } from '../../support/expect.js';
import { Flattened, naiveWorld } from '../../support/naive-constraints.js';
import { unroll } from '../../support/naive-evaluator.js';

const compiled = (document) => compile(document, { joints: JOINTS });
const seeks = fc.array(
  fc.integer({ min: -4, max: 128 }).map((n) => n / 4),
  { minLength: 5, maxLength: 20 },
);

function expectNear(found, expected, label) {
  expectClose(found, expected, 1e-4 * Math.max(1, ...[expected].flat().map(Math.abs)), label);
}

function expectSameAsNaive(state, naive) {
  const { frame, view, fade = { color: '#000', opacity: 0 }, subtitles = [] } = state;
  expect(subtitles, `subtitles on ${frame}`).toEqual(naive.subtitles(frame));
  const faded = fromHex(fade.color).map((part) => part * fade.opacity + 0.5 * (1 - fade.opacity));
  expectClose(faded, naive.faded(frame, 0.5), 1 / 255, `fade on ${frame}`);
  const expected = naive.view(frame);
  expectNear(view.translation, expected.position.toArray(), `view on ${frame}`);
  expectSameRotation(view.rotation, expected.rotation.toArray(), 1e-4, `view on ${frame}`);
  expectNear(view.fov, expected.fov, `lens on ${frame}`);
  if (!view.blend) expectNear(view.focusDistance ?? 10, expected.focusDistance, `focus on ${frame}`);
  for (const [id, { world }] of Object.entries(state.objects)) {
    expectNear(world, naive.place(id, frame).world.matrix.elements, `${id} on ${frame}`);
  }
}

describe('on random cutscenes', () => {
  test('places, the view, fades and subtitles equal the naive ones', () => {
    let compared = 0;
    let flattened = 0;
    const property = fc.property(arbitraryCutscene, (document) => {
      const player = new Player(compiled(document));
      const naive = naiveWorld(document, unroll(document));
      for (const frame of framesOf(document)) {
        player.seek(frame);
        try {
          expectSameAsNaive(player.state(), naive);
          compared++;
        } catch (error) {
          if (!(error instanceof Flattened)) throw error;
          flattened++;
        }
      }
    });
    fc.assert(property);
    expect(flattened).toBeLessThan(compared / 5);
  });

  test('any order of frames gives the same states and explanations, with an origin too', () => {
    const origin = { translation: [3, 0, -2], rotation: [0, 0.6, 0, 0.8] };
    const property = fc.property(
      arbitraryCutscene,
      seeks,
      fc.constantFrom(undefined, origin),
      (document, frames, transformOrigin) => {
        const options = { instanceData: { transformOrigin } };
        const player = new Player(compiled(document), options);
        for (const frame of frames) {
          const fresh = new Player(compiled(document), options);
          player.seek(frame);
          fresh.seek(frame);
          expect([player.state(), player.explain()]).toEqual([fresh.state(), fresh.explain()]);
        }
      },
    );
    fc.assert(property);
  });

  test('partial compilation equals full compilation', () => {
    const edits = fc.array(fc.tuple(arbitraryEdit, seeks), { minLength: 1, maxLength: 3 });
    const property = fc.property(arbitraryCutscene, edits, (first, list) => {
      const player = new Player(compiled(first));
      let document = first;
      for (const [edit, frames] of list) {
        for (const frame of frames) player.seek(frame);
        document = applyCommand(document, edit(document)).document;
        player.template = recompile(player.template, document);
        const full = compiled(document);
        for (const frame of frames.toReversed()) {
          player.seek(frame);
          expect(player.state()).toEqual(evaluate(full, frame));
        }
      }
    });
    fc.assert(property);
  });
});
