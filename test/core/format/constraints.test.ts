import { describe, expect, test } from 'vitest';
import { writeFormat } from '../../../core/format/table.js';
import { importFiles, readJoints } from '../../../core/gltf.js';
import { compile, decode, encode, evaluate, parseDocument } from '../../../core/index.js';
import { compose } from '../../../core/math/matrix.js';
import { dialogueFiles } from '../../support/dialogue-files.js';
import { expectClose } from '../../support/expect.js';

const { document, assets } = await importFiles(dialogueFiles());
const joints = await readJoints(assets);

const statesOf = (source, options = {}) => {
  const template = compile(source, options);
  return Array.from({ length: source.frameCount }, (_, frame) => evaluate(template, frame));
};
const STATES = statesOf(document, { joints });
const worldOfView = ({ translation, rotation }) => compose(translation, rotation, [1, 1, 1]);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

describe.each(['dump', 'chan'])('a %s', (format) => {
  test.each(['wide', 'close', 'cup'])('puts %s where the states do', async (object) => {
    const { bytes } = await writeFormat(document, format, { object, assets });
    const read = statesOf(decode(bytes, { subject: object === 'cup' ? 'actor' : 'camera' }).document);
    for (const [frame, { objects }] of STATES.entries()) {
      expectClose(read[frame].objects.subject.world, objects[object].world, 1e-4, `frame ${frame}`);
    }
  });

  test('of the cut follows the blend', async () => {
    const read = statesOf(decode((await writeFormat(document, format, { assets })).bytes).document);
    for (const [frame, { view }] of STATES.entries()) {
      expectClose(read[frame].objects.subject.world, worldOfView(view), 1e-4, `frame ${frame}`);
      if (format === 'chan') expectClose(read[frame].view.fov, view.fov, 1e-4);
    }
  });

  test('follows a blend between two shots of one camera', () => {
    const shot = (x) => ({ channels: { 'translation.x': [{ frame: 0, value: x }] } });
    const single = parseDocument({
      fps: 24,
      frameCount: 8,
      objects: [{ id: 'cam', kind: 'camera' }],
      tracks: [
        {
          kind: 'keys',
          object: 'cam',
          sections: [
            { end: 2, ...shot(2) },
            { start: 2, ...shot(6) },
          ],
        },
        {
          kind: 'cameraCut',
          sections: [
            { end: 2, camera: 'cam' },
            { start: 2, camera: 'cam', blendIn: 4 },
          ],
        },
      ],
    });
    expectClose(statesOf(decode(encode(single, format).bytes).document)[4].view.translation, [4, 0, 0], 1e-5);
  });

  test('warns if it has no joints, and of what it cannot hold', () => {
    expect(codesOf(encode(document, format))).toContain('unknown-joints');
    const written = encode(document, format, { joints });
    expect(codesOf(written)).not.toContain('unknown-joints');
    expect(written.warnings).toContainEqual({
      code: 'dropped-look',
      message: 'This format has no place for: focus, the atmosphere, fades, subtitles.',
    });
  });
});

test("a dump's warning gives a focal length as a field of view", () => {
  const { message } = encode(document, 'dump', { object: 'wide' }).warnings.find(({ code }) => code === 'dropped-lens');
  expect(message).toContain(`fov=${STATES[0].view.fov.toFixed(2)}`);
});

test('a .glb has every object, and the view, where the states do', async () => {
  const written = await writeFormat(document, 'glb', { assets });
  expect(codesOf(written)).toContain('dropped-look');
  const read = statesOf((await importFiles([{ part: 'timeline', bytes: written.bytes }])).document);
  for (const [frame, { objects, view }] of STATES.entries()) {
    for (const id of ['wide', 'close', 'cup']) expectClose(read[frame].objects[id].world, objects[id].world, 1e-4, id);
    expectClose(read[frame].objects.Cut.world, worldOfView(view), 1e-4, `frame ${frame}`);
    expectClose(read[frame].objects.Cut.fov, view.fov, 1e-3);
  }
});

test.each(['timeline', 'json'])('%s holds everything', (format) => {
  expect(decode(encode(document, format).bytes).document).toEqual(document);
});
