import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyCommand, compile, diff, evaluate } from '../../../core/index.js';
import { framesIn } from '../../../core/math/range.js';
import { drawStateOf } from '../../../core/picture/draw-state.js';
import { planLighting } from '../../../core/picture/lighting.js';
import { Scripter, staticSceneOf } from '../../../core/picture/scripter.js';
import { arbitraryDocument } from '../../support/arbitrary-document.js';
import { arbitraryEdit } from '../../support/arbitrary-edit.js';
import { arbitraryScenePair } from '../../support/arbitrary-scene.js';
import { documentWith, keys, keysTrack } from '../../support/documents.js';

const CAM = { id: 'cam', kind: 'camera', translation: [0, 1, 9] };
const IDLE = { id: 'idle', kind: 'camera' };
const BOX = { id: 'box', kind: 'box' };
const WHOLE = [{ start: 0, end: 100 }];
const DIP = [{ start: 11, end: 30 }];
const MODEL_SIZE = { box: { min: [-1, 0, -1], max: [1, 2, 1] }, nodeBoxes: [] };

const scene = (objects, ...tracks) => documentWith({ objects, tracks });
const dip = (object, depth) => keysTrack(object, { 'translation.y': keys([10, 0], [20, -depth], [30, 0]) });
const played = (base, next) => diff(base, next).playRanges;
const playedByDip = (id, objects, ...tracks) =>
  played(scene(objects, dip(id, 0), ...tracks), scene(objects, dip(id, 1), ...tracks));

describe('the frames to play', () => {
  test('include those on which a prop is attached to a camera that moves and is not live', () => {
    const attach = { kind: 'attach', object: 'box', sections: [{ parent: 'idle', start: 15, end: 50 }] };
    expect(playedByDip('idle', [CAM, IDLE, BOX], attach)).toEqual([{ start: 15, end: 30 }]);
  });

  test("include all when a keyed light's rest intensity changes the exposure, and that is said", () => {
    const lit = (intensity) =>
      scene([CAM, BOX, { id: 'sun', kind: 'light', intensity }], keysTrack('sun', { intensity: keys([0, 2]) }));
    expect(diff(lit(2), lit(4))).toMatchObject({
      playRanges: WHOLE,
      changes: [{ message: "The exposure is lower, since it follows the lights' rest intensities" }],
    });
  });

  test('include all when a hidden light takes the place of the default sun', () => {
    const light = { id: 'sun', kind: 'light', visible: false };
    expect(played(scene([CAM, BOX]), scene([CAM, BOX, light]))).toEqual(WHOLE);
  });

  test('include all when a move changes the automatic framing, or a drawn path', () => {
    expect(playedByDip('box', [BOX])).toEqual(WHOLE);
    expect(playedByDip('box', [CAM, { ...BOX, showPath: true }])).toEqual(WHOLE);
  });

  test('include those on which an object behind the camera moves, since its shadow may show', () => {
    expect(playedByDip('box', [CAM, { ...BOX, translation: [0, 0, 12] }])).toEqual(DIP);
  });

  test('include those on which a hidden node moves, only if its model may have a skin', () => {
    const model = { id: 'actor', kind: 'model', asset: 'a' };
    const objects = [CAM, model, { ...model, id: 'joint', node: 1, visible: false }];
    const [base, next] = [0, 1].map((depth) => scene(objects, dip('joint', depth)));
    const playedIf = (isSkinned) => diff(base, next, undefined, () => ({ ...MODEL_SIZE, isSkinned })).playRanges;
    expect([playedIf(true), playedIf(false)]).toEqual([DIP, []]);
  });

  test('include a new object only while it is spawned', () => {
    const spawn = { kind: 'spawn', object: 'box', sections: [{ start: 5, end: 9 }] };
    expect(played(scene([CAM]), scene([CAM, { ...BOX, spawnable: true }], spawn))).toEqual([{ start: 5, end: 9 }]);
  });

  test("include a camera's clipping planes only while it is live", () => {
    const cut = { kind: 'cameraCut', sections: [{ camera: 'idle', start: 40, end: 60 }] };
    expect(played(scene([CAM, IDLE], cut), scene([CAM, { ...IDLE, far: 5 }], cut))).toEqual([{ start: 40, end: 60 }]);
  });

  test('leave out the removal of an unused camera', () => {
    expect(played(scene([CAM, IDLE, BOX]), scene([CAM, BOX]))).toEqual([]);
  });

  test('leave out what moves under a hidden parent', () => {
    const objects = [CAM, { id: 'group', kind: 'empty', visible: false }, { ...BOX, parent: 'group' }];
    expect([playedByDip('group', objects), playedByDip('box', objects)]).toEqual([[], []]);
  });

  test('leave out the order of objects, unless they lie in one place', () => {
    const reordered = (other) => played(scene([CAM, BOX, other]), scene([CAM, other, BOX]));
    const red = { id: 'red', kind: 'box', color: '#ff0000' };
    expect([reordered({ ...red, translation: [3, 0, 0] }), reordered(red)]).toEqual([[], WHOLE]);
  });
});

describe('against the rendered scripts', () => {
  const modelOf = () => MODEL_SIZE;
  const rounded = (_, value) => (typeof value === 'number' ? Math.round(value * 99_991) + 0 : value);

  /** All that a stage would be given for each frame, as text. The diff also counts what is out of view. */
  function picturesOf(document) {
    const template = compile(document);
    const scripter = new Scripter(document, template, modelOf);
    const staticScene = staticSceneOf(document, template);
    return framesIn({ start: 0, end: document.frameCount }).map((frame) => {
      const [{ view }] = scripter.script([frame], { width: 1280, height: 720, quality: 'full' }).frames;
      const { objects, fade, subtitles = [] } = evaluate(template, frame);
      const overlay = [fade, subtitles.toSorted((a, b) => a.language.localeCompare(b.language))];
      if (fade?.opacity === 1) return JSON.stringify(overlay);
      const drawStates = Object.fromEntries(
        staticScene.objects.map((object) => [object.id, drawStateOf(object, objects[object.id])]),
      );
      const { sun, exposure, ambient } = planLighting(staticScene.objects);
      const models = staticScene.objects.filter(({ kind }) => kind === 'model');
      const showsModel = models.some(({ id }) => drawStates[id].shown);
      const drawn = staticScene.objects.filter(({ id, kind }) =>
        kind === 'model' ? showsModel : drawStates[id].shown && drawStates[id].intensity !== 0,
      );
      const placeOf = ({ id }) => `${drawStates[id].world.slice(12)}`;
      const surfaces = drawn.filter(({ kind }) => kind !== 'light');
      const items = drawn.map((object) => {
        if (object.kind === 'light') return [object.id, drawStates[object.id], object.type, object === sun, exposure];
        const inSamePlace = surfaces.filter((other) => placeOf(other) === placeOf(object));
        return [object.id, drawStates[object.id], object, inSamePlace.indexOf(object)];
      });
      const { background, ground = true, groundHeight = 0 } = staticScene.environment;
      const rotation = view.rotation.map((part) => part * Math.sign(view.rotation[3]));
      const everywhere = [
        overlay,
        background,
        ground && groundHeight,
        ambient,
        staticScene.paths,
        { ...view, rotation },
      ];
      return JSON.stringify([everywhere, items.sort(([a], [b]) => a.localeCompare(b))], rounded);
    });
  }

  function expectExactFrames(base, next) {
    const [before, after] = [base, next].map(picturesOf);
    const different = after.flatMap((picture, frame) => (picture === before[frame] ? [] : [frame]));
    expect(diff(base, next, undefined, modelOf).playRanges.flatMap(framesIn)).toEqual(different);
  }

  test('the frames that are marked are exactly those that are drawn differently, in dressed scenes', () => {
    fc.assert(fc.property(arbitraryScenePair, ([base, next]) => expectExactFrames(base, next)));
  });

  test('the same holds after any edit of nested sequences', () => {
    fc.assert(
      fc.property(arbitraryDocument, arbitraryEdit, (base, edit) =>
        expectExactFrames(base, applyCommand(base, edit(base)).document),
      ),
    );
  });
});
