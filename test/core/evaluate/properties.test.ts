import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compile, EvaluationGroup, evaluate, eventsBetween, Player, parseDocument } from '../../../core/index.js';
import { arbitraryDocument, framesOf } from '../../support/arbitrary-document.js';
import { expectClose, expectSameRotation } from '../../support/expect.js';
import { isActive, naiveEvents, naiveState, unroll } from '../../support/naive-evaluator.js';

const holds = (...parts) => fc.assert(fc.property(arbitraryDocument, ...parts));
const seeks = fc.array(
  fc.integer({ min: -4, max: 128 }).map((n) => n / 4),
  { minLength: 5, maxLength: 30 },
);
const steps = fc.array(fc.constantFrom(0, 0.1, 0.25, 1 / 3, 1, 2.5, 7, 45), { minLength: 1, maxLength: 30 });

function eventsOf(template, play) {
  const fired = [];
  const player = new Player(template, { onEvent: (event) => fired.push(event) });
  player.loop = true;
  player.play();
  play(player);
  return fired;
}

describe('on random nested documents', () => {
  test('the compiled result equals the naive one', () => {
    holds((document) => {
      const player = new Player(compile(document));
      const uses = unroll(document);
      for (const frame of framesOf(document)) {
        player.seek(frame);
        const [state, expected] = [player.state(), naiveState(document, uses, frame)];
        expect(state.camera, `camera on ${frame}`).toBe(expected.camera);
        for (const { id, translation, rotation, scale, visible, parent } of expected.objects) {
          const [object, label] = [state.objects[id], `${id} on ${frame}`];
          const keyed = object.keyed ?? object;
          expectClose(keyed.translation, translation, 1e-6, label);
          expectClose(keyed.scale, scale, 1e-6 * Math.max(1, ...scale.map(Math.abs)), label);
          expectSameRotation(keyed.rotation, rotation, 1e-6, label);
          expect([object.visible, object.parent], label).toEqual([visible, parent]);
        }
      }
    });
  });

  test('any order of frames gives the same states, with an origin too', () => {
    const origin = { translation: [3, 0, -2], rotation: [0, 0.6, 0, 0.8] };
    holds(seeks, fc.constantFrom(undefined, origin), (document, frames, transformOrigin) => {
      const options = { instanceData: { transformOrigin } };
      const player = new Player(compile(document), options);
      for (const frame of frames) {
        player.seek(frame);
        expect(player.state()).toEqual(evaluate(compile(document), frame, options));
      }
    });
  });

  test('negating quaternion keys changes no pose, and rotations stay unit length', () => {
    holds(fc.constantFrom('linear', 'cubic'), fc.infiniteStream(fc.boolean()), (document, interpolation, flips) => {
      const variant = (flip) =>
        compile(
          parseDocument(
            JSON.parse(JSON.stringify(document), (_, key) =>
              key?.value?.length === 4
                ? { ...key, interpolation, value: flip() ? key.value.map((part) => -part) : key.value }
                : key,
            ),
          ),
        );
      const [plain, flipped] = [variant(() => false), variant(() => flips.next().value)];
      for (let frame = 0; frame < document.frameCount; frame += 2.5) {
        const state = evaluate(flipped, frame);
        expect(state).toEqual(evaluate(plain, frame));
        for (const { rotation } of Object.values(state.objects)) expectClose(Math.hypot(...rotation), 1, 1e-9);
      }
    });
  });

  test('every Begin has one End, and a section is begun exactly while it is active', () => {
    holds(seeks, (original, frames) => {
      const open = new Set();
      const probe = {
        kind: 'x-probe',
        group: EvaluationGroup.events,
        compile: ({ id }) => id,
        begin(id, context) {
          context.state = `${context.sequenceId} ${id}`;
          expect(open.has(context.state)).toBe(false);
          open.add(context.state);
        },
        evaluate: (_, context) => expect(open.has(context.state)).toBe(true),
        end: (_, context) => expect(open.delete(context.state)).toBe(true),
      };
      const document = parseDocument(
        JSON.parse(JSON.stringify(original).replaceAll('"kind":"keys"', '"kind":"x-probe"')),
      );
      const uses = unroll(document).filter(({ track }) => track.kind === 'x-probe');
      const player = new Player(compile(document, { kinds: [probe] }));
      for (const frame of frames) {
        player.seek(frame);
        expect(open.size).toBe(uses.filter((use) => isActive(use, frame)).length);
      }
      player.dispose();
      expect(open.size).toBe(0);
    });
  });

  test('the events are the naive ones', () => {
    holds((document) => {
      const [found, expected] = [
        eventsBetween(compile(document), 0, Infinity),
        naiveEvents(document, unroll(document)),
      ];
      expect(found.map(({ name }) => name)).toEqual(expected.map(({ name }) => name));
      expectClose(
        found.map(({ frame }) => frame),
        expected.map(({ frame }) => frame),
      );
    });
  });

  test('cutting a play interval anywhere leaves the events unchanged, forward and in reverse', () => {
    holds(steps, fc.constantFrom(1, -1), (document, cuts, rate) => {
      const template = compile(document);
      const total = cuts.reduce((sum, step) => sum + step, 0);
      const inPieces = eventsOf(template, (player) => {
        player.rate = rate;
        for (const step of cuts) {
          player.advance(step);
          player.pause();
          player.advance(3);
          player.play();
        }
      });
      expect(inPieces).toEqual(eventsOf(template, (player) => player.advance(total * rate)));
    });
  });

  test('N loops in one step fire each event N times, and reverse play fires them backward', () => {
    holds((document) => {
      const template = compile(document);
      const pass = eventsBetween(template, 0, document.frameCount);
      expect(eventsOf(template, (player) => player.advance(3 * document.frameCount))).toEqual([
        ...pass,
        ...pass,
        ...pass,
      ]);
      expect(eventsOf(template, (player) => player.advance(-document.frameCount))).toEqual(pass.toReversed());
    });
  });

  test('the shares of an explanation add up to its value', () => {
    holds(seeks, (document, frames) => {
      const player = new Player(compile(document));
      for (const frame of frames) {
        player.seek(frame);
        for (const [id, { 'translation.x': why }] of Object.entries(player.explain().objects)) {
          if (!why) continue;
          const rest = document.objects.find((object) => object.id === id).translation?.[0] ?? 0;
          const parts = why.contributors.map(
            ({ blend, value, share }) =>
              share * (value + { absolute: -why.base, relative: rest - why.base, additive: 0 }[blend]),
          );
          expectClose(
            parts.reduce((sum, part) => sum + part, why.base),
            (player.objectState(id).keyed ?? player.objectState(id)).translation[0],
          );
        }
      }
    });
  });
});
