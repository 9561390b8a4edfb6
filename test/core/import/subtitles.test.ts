import { describe, expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../core/document/limits.js';
import { importFiles } from '../../../core/gltf.js';
import { Drop } from '../../../core/import/drop/drop.js';
import { compile, encode, evaluate, parseDocument } from '../../../core/index.js';

const srt = (text, second = 1) => Buffer.from(`1\n00:00:0${second},000 --> 00:00:0${second},400\n${text}\n`);
const base = parseDocument({
  fps: 25,
  frameCount: 100,
  objects: [{ id: 'crate', kind: 'box' }],
  tracks: [
    { kind: 'subtitle', sections: [{ text: 'Hello' }] },
    { kind: 'subsequence', sections: [{ sequence: 'shot', start: 20, end: 70 }] },
  ],
  sequences: {
    shot: { frameCount: 50, tracks: [{ kind: 'subtitle', language: 'fr', sections: [{ text: 'Salut' }] }] },
  },
});
const shownAt = ({ document }, frame) =>
  (evaluate(compile(document), frame).subtitles ?? []).map(({ language, text }) => `${language} ${text}`).sort();
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const merge = (name, bytes, options = {}) => importFiles([{ part: 'timeline', name, bytes }], options, { base });

describe('an upload', () => {
  test('of subtitles alone makes a timeline that ends with them', async () => {
    const read = await importFiles([{ part: 'timeline', name: 'a.de.srt', bytes: srt('Hallo') }], { fps: 30 });
    expect([read.format, read.document.frameCount, read.warnings]).toEqual(['srt', 42, []]);
    expect(shownAt(read, 30)).toEqual(['de Hallo']);
  });

  test("adds those beside a timeline, at the timeline's rate", async () => {
    const read = await importFiles([
      { part: 'timeline', bytes: encode(base).bytes },
      { part: 'asset', name: 'a.de.srt', bytes: srt('Hallo') },
      { part: 'asset', name: 'a.vtt', bytes: Buffer.from('WEBVTT\nLanguage: it\n\n00:01.000 --> 00:01.040\nCiao') },
    ]);
    expect([shownAt(read, 25), read.warnings]).toEqual([['de Hallo', 'en Hello', 'fr Salut', 'it Ciao'], []]);
  });

  test('is refused if two files have one language', async () => {
    const files = ['a.srt', 'b.srt'].map((name) => ({ part: 'asset', name, bytes: srt(name) }));
    await expect(importFiles(files, {}, { base })).rejects.toThrow('"a.srt" and "b.srt" are both in "en"');
  });
});

describe('a merge', () => {
  test('replaces one language, in the shots too, and keeps all else', async () => {
    const merged = await merge('a.de.srt', srt('Bonjour'), { language: 'fr' });
    expect([shownAt(merged, 25), shownAt(merged, 40)]).toEqual([['en Hello', 'fr Bonjour'], ['en Hello']]);
    expect([merged.document.objects, codesOf(merged)]).toEqual([
      base.objects,
      ['replaced-subtitles', 'moved-subtitles'],
    ]);
  });

  test('of an unchanged export changes nothing', async () => {
    expect((await merge('a.fr.srt', encode(base, 'srt', { language: 'fr' }).bytes)).document).toEqual(base);
  });

  test('says which language it assumed, and which subtitles come too late', async () => {
    const merged = await merge('a.srt', srt('Late', 5));
    expect([merged.assumed, codesOf(merged)]).toEqual([
      { language: 'en' },
      ['late-subtitles', 'replaced-subtitles', 'assumed-options'],
    ]);
  });
});

describe('a drop in an open shot', () => {
  const scene = { document: base, title: '', frame: 30, shot: { sequence: 'shot', frame: 10, localIdOf: (id) => id } };
  const drop = (bytes) => new Drop([{ name: 'a.fr.srt', bytes }], DEFAULT_LIMITS).read(scene);

  test("counts from the shot's start", async () => {
    const result = await drop(srt('Bonjour'));
    expect(shownAt(result, 45)).toEqual(['en Hello', 'fr Bonjour']);
    expect([result.document.tracks, result.effects]).toEqual([base.tracks, ['Replaces the subtitles in "fr".']]);
  });

  test('goes into the root if it outlasts the shot', async () => {
    expect(shownAt(await drop(srt('Bonjour', 3)), 75)).toEqual(['en Hello', 'fr Bonjour']);
  });
});
