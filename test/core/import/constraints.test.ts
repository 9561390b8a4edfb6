import { describe, expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../core/document/limits.js';
import { writeFormat } from '../../../core/format/table.js';
import { importFiles } from '../../../core/gltf.js';
import { Drop } from '../../../core/import/drop/drop.js';
import { applyCommand, compile, encode, evaluate, parseDocument } from '../../../core/index.js';
import { armWith, dialogueFiles } from '../../support/dialogue-files.js';

const { document: base, assets } = await importFiles(dialogueFiles());
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const edit = (document, command) => applyCommand(document, command).document;
const drop = (name, bytes) =>
  new Drop([{ name, bytes }], DEFAULT_LIMITS, async (id) => assets.get(id)).read({
    document: base,
    title: '',
    frame: 0,
  });

describe('a dump of a shaking camera that is sent back', () => {
  const send = (bytes, force = []) => importFiles([{ part: 'camera.wide', bytes }], {}, { base, force });
  const moved = edit(base, { type: 'setObject', object: 'wide', set: { translation: [0, 3, 9] } });
  const changedExport = encode(moved, 'dump', { object: 'wide' }).bytes;

  test.each([{ object: 'wide' }, {}])('changes nothing if it is the export %o', async (options) => {
    expect((await send(encode(base, 'dump', options).bytes)).document).toEqual(base);
  });

  test('is refused if it was changed, and still holds the shake', async () => {
    await expect(send(changedExport)).rejects.toMatchObject({
      code: 'merge-conflict',
      message: expect.stringContaining('"wide" was made from an export with its shake baked in'),
    });
  });

  test('gives a warning if it is forced', async () => {
    expect(codesOf(await send(changedExport, ['wide']))).toContain('still-constrained');
  });

  test('replaces the keys under the shake if it holds none of it', async () => {
    const still = parseDocument({
      fps: 24,
      frameCount: 24,
      objects: [{ id: 'c', kind: 'camera', translation: [5, 0, 0] }],
    });
    const merged = await send(encode(still, 'dump').bytes);
    expect(evaluate(compile(merged.document), 3).objects.wide.keyed.translation).toEqual([5, 0, 0]);
    expect(codesOf(merged)).toContain('still-constrained');
  });
});

test('a .glb that comes back keeps the keys of focus, and warns of the constraints', async () => {
  const sections = [
    { channels: { focusDistance: [{ frame: 0, value: 3 }], 'translation.x': [{ frame: 0, value: 1 }] } },
  ];
  const focused = edit(base, { type: 'insertTrack', value: { kind: 'keys', object: 'wide', sections } });
  const files = [{ part: 'timeline', bytes: (await writeFormat(focused, 'glb', { assets })).bytes }];
  const merged = await importFiles(files, {}, { base: focused });
  expect(evaluate(compile(merged.document), 0).objects.wide.focusDistance).toBe(3);
  expect(merged.warnings.map(({ message }) => message).join()).toContain('"wide" still have its shake');
  expect((await importFiles(files, {}, { base: merged.document })).document).toEqual(merged.document);
});

test('a .chan with a lens replaces a focal length and its keys', async () => {
  const { document, effects } = await drop('close.chan', Buffer.from('0 0 0 0 0 0 0 30\n1 1 0 0 0 0 0 30\n'));
  expect(document.objects[1]).not.toHaveProperty('focalLength');
  expect(evaluate(compile(document), 1).objects.close.fov).toBe(30);
  expect(effects).toContain('Changes the lens of "close".');
});

describe('a joint that its model lacks', () => {
  const WARNING = {
    code: 'missing-joint',
    message: '"hero" has no joint "Hand"; the nearest is "Hands". The object\'s origin is used instead.',
  };

  test('is named once in an upload', async () => {
    const { warnings } = await importFiles(dialogueFiles('Hands'));
    expect(warnings.filter(({ code }) => code === WARNING.code)).toEqual([WARNING]);
  });

  test('is found under a namespace', async () => {
    expect(codesOf(await importFiles(dialogueFiles('rig:hand')))).not.toContain(WARNING.code);
  });

  test('is named when the model is replaced', async () => {
    const merged = await importFiles([{ part: 'model.hero', bytes: armWith('Hands') }], {}, { base });
    expect(merged.warnings).toContainEqual(WARNING);
    expect((await drop('hero.glb', armWith('Hands'))).warnings).toContainEqual(WARNING);
  });
});
