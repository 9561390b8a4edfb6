import { describe, expect, test } from 'vitest';
import { compile, parseDocument } from '../../../core/index.js';
import { changesPixels, changesScene } from '../../../core/picture/frame-change.js';
import { Scripter } from '../../../core/picture/scripter.js';

const PICTURE = { width: 320, height: 180, quality: 'full' };
const FRAMES = [0, 1, 2, 3, 4, 5];
const CAMERA = { id: 'a', kind: 'camera' };

function scriptOf({ objects = [CAMERA], tracks = [] }, picture = {}, frames = FRAMES) {
  const document = parseDocument({ fps: 24, frameCount: 6, objects, tracks });
  return new Scripter(document, compile(document)).script(frames, { ...PICTURE, ...picture });
}

describe('the view', () => {
  const blend = {
    objects: [
      { ...CAMERA, fov: 20, far: 5000 },
      { id: 'b', kind: 'camera', fov: 40, translation: [8, 0, 0] },
    ],
    tracks: [
      {
        kind: 'cameraCut',
        sections: [
          { camera: 'a', start: 0, end: 1 },
          { camera: 'b', start: 1, end: 6, blendIn: 4 },
        ],
      },
    ],
  };

  test('is blended, with the clipping planes of both cameras and its own lens in the burn-in', () => {
    const [{ view, burnIn }] = scriptOf(blend, { burnIn: true }, [3]).frames;
    expect(view).toMatchObject({ translation: [4, 0, 0], fov: 30, far: 5000 });
    expect(burnIn.lens).toBe('b · 37.8 mm');
  });

  test('of a forced camera is never blended', () => {
    expect(scriptOf(blend, { camera: 'b' }, [3]).frames[0].view).toMatchObject({ translation: [8, 0, 0], fov: 40 });
  });

  test('has a focus only where that blurs', () => {
    const textOf = (fields, quality) => JSON.stringify(scriptOf({ objects: [{ ...CAMERA, ...fields }] }, { quality }));
    expect(textOf({ fStop: 2 }, 'full')).not.toBe(textOf({}, 'full'));
    expect(textOf({ fStop: 2 }, 'draft')).toBe(textOf({}, 'draft'));
    expect(textOf({ focusDistance: 2 }, 'full')).toBe(textOf({}, 'full'));
  });
});

describe('overlays', () => {
  const tracks = [
    { kind: 'subtitle', language: 'pt-BR', sections: [{ start: 1, end: 3, text: 'Olá', speaker: 'Ana' }] },
    { kind: 'subtitle', sections: [{ start: 1, end: 3, text: 'Hello' }] },
    { kind: 'fade', sections: [{ start: 5, end: 6, weight: 0.5 }] },
  ];
  const subtitlesOf = (subtitles) => scriptOf({ tracks }, { subtitles }, [1]).frames[0].overlay?.subtitles;

  test('change the pixels, and never the scene', () => {
    const { frames } = scriptOf({ tracks });
    expect(frames.map(changesPixels)).toEqual([true, true, false, true, false, true]);
    expect(frames.map(changesScene)).toEqual([true, false, false, false, false, false]);
    expect(frames[3].overlay).toEqual({});
    expect(frames[5].overlay).toEqual({ fade: { color: '#000000', opacity: 0.5 } });
  });

  test('leave the script of frames that have none as it was', () => {
    expect(JSON.stringify(scriptOf({ tracks }, {}, [3, 4]))).toBe(JSON.stringify(scriptOf({}, {}, [3, 4])));
  });

  test('are in the first language, in the one that is asked for, or off', () => {
    expect(subtitlesOf(undefined)).toEqual([{ text: 'Olá', speaker: 'Ana' }]);
    expect(subtitlesOf('pt_br')).toEqual(subtitlesOf(undefined));
    expect(subtitlesOf('en')).toEqual([{ text: 'Hello' }]);
    expect(subtitlesOf('off')).toBeUndefined();
  });

  test('refuse an unknown language, and list the known ones', () => {
    expect(() => subtitlesOf('de')).toThrow('no subtitles in "de"; choose from "pt-BR", "en", "off"');
  });
});
