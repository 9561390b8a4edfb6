import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { languageInName } from '../../../core/format/subtitles/language.js';
import { compile, decode, encode, evaluate, parseDocument } from '../../../core/index.js';

const track = (sections, language = 'en') => ({ kind: 'subtitle', language, sections });
const documentOf = (sections, fields = {}) =>
  parseDocument({ fps: 24, frameCount: 100, tracks: [track(sections)], ...fields });
const write = (...args) => Buffer.from(encode(...args).bytes).toString();
const read = (file, options = {}) => decode(file, options).document.tracks[0].sections.map(({ id: _, ...cue }) => cue);

const CUES = [
  { start: 24, end: 60, text: 'Café & tea?\nOr not.', speaker: 'Mara' },
  { start: 72, end: 96, text: 'NOTE: 1 < 2' },
];
const SRT =
  '1\n00:00:01,000 --> 00:00:02,500\n<b>Mara:</b> Café & tea?\nOr not.\n\n2\n00:00:03,000 --> 00:00:04,000\nNOTE: 1 < 2\n\n';
const VTT =
  'WEBVTT\nLanguage: en\n\n00:00:01.000 --> 00:00:02.500\n<v Mara>Café &amp; tea?\nOr not.\n\n' +
  '00:00:03.000 --> 00:00:04.000\nNOTE: 1 &lt; 2\n\n';

describe('writing', () => {
  test('gives SRT and WebVTT', () => {
    expect([write(documentOf(CUES), 'srt'), write(documentOf(CUES), 'vtt')]).toEqual([SRT, VTT]);
  });

  test.each([24, 25, '24000/1001', '30000/1001', 240])('at %s frames a second keeps every frame', (fps) => {
    const frames = Array.from({ length: 1001 }, (_, index) => 89_000 + index);
    const cues = frames.map((start) => ({ start, end: start + 1, text: 'x' }));
    expect(read(write(documentOf(cues, { fps, frameCount: 91_000 }), 'srt'), { fps })).toEqual(cues);
  });

  test('gives what states show, through loops, time scales and bias', () => {
    const document = documentOf([], {
      tracks: [
        track([{ start: 5, end: 90, text: 'root' }]),
        track([{ text: 'racine' }], 'fr'),
        { kind: 'subsequence', sections: [{ sequence: 'shot', start: 20, end: 70, loop: true, timeScale: 1.5 }] },
      ],
      sequences: { shot: { frameCount: 20, tracks: [track([{ start: 4, end: 11, text: 'shot' }])] } },
    });
    const [original, flat] = [compile(document), compile(decode(write(document, 'vtt')).document)];
    const english = (template, frame) =>
      (evaluate(template, frame).subtitles ?? []).filter(({ language }) => language === 'en');
    for (let frame = 0; frame < 100; frame++) expect(english(flat, frame)).toEqual(english(original, frame));
    expect(read(write(document, 'srt'))).toHaveLength(9);
    expect(read(write(document, 'srt', { language: 'FR' }))).toEqual([{ start: 0, end: 100, text: 'racine' }]);
  });

  test.each(['srt', 'vtt'])('keeps any text and speaker in %s', (format) => {
    const words = [
      '<i>',
      '</b>',
      '<b>',
      '<v A>',
      '<br>',
      '&amp;',
      '&',
      '<',
      '>',
      ':',
      ' x',
      '{\\an8}',
      '{',
      '1',
      '\n2',
      '-->',
    ];
    const text = fc
      .array(fc.constantFrom(...words, '\n00:00:01,000 --> 00:00:02,000', '\nNOTE', '\nWEBVTT'), { minLength: 1 })
      .map((parts) => parts.join('').trim());
    fc.assert(
      fc.property(text, text, fc.boolean(), (words, name, hasSpeaker) => {
        const cue = { start: 0, end: 9, text: words, ...(hasSpeaker && { speaker: name.replaceAll('\n', ' ') }) };
        expect(read(write(documentOf([cue, CUES[1]]), format))).toEqual([cue, CUES[1]]);
      }),
    );
  });

  test('names the languages that there are', () => {
    expect(() => write(documentOf(CUES), 'srt', { language: 'de' })).toThrow('no subtitles in "de"; expected en');
    expect(() => write(documentOf([], { tracks: [] }), 'vtt')).toThrow('the timeline has no subtitles');
  });
});

describe('reading', () => {
  test.each([
    ['a byte-order mark and CRLF', `\ufeff${SRT.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${SRT}`, 'utf16le')],
    ['Windows-1252', Buffer.from(SRT, 'latin1')],
    ['no indices', SRT.replace(/^\d\n/gm, '')],
    ['no blank lines', SRT.replaceAll('\n\n', '\n').trim()],
    ['doubled line breaks', SRT.replaceAll('\n', '\n\n')],
    ['a title', `Scene one\n\n${SRT}`],
    ['dots and short times', SRT.replace('00:00:02,500', '0:00:02.5')],
    ['styles', SRT.replace('Or not.', '{\\an8}<i>Or</i> <font color="#fff">not&#46;</font>')],
    ['WebVTT', VTT],
    ['notes and styles', VTT.replace('\n\n', '\n\nSTYLE\n::cue { color: red }\n\nNOTE a\nb\n\nintro\n')],
    [
      'settings and classes',
      VTT.replace('00:00:02.500', '00:02.500 line:0').replace('<v ', '<v.loud ').replace('Or', '<c.a>Or</c>'),
    ],
  ])('a file with %s gives the same cues', (_, file) => {
    expect(read(file)).toEqual(CUES);
  });

  test('two voices in a cue are two subtitles', () => {
    expect(read('WEBVTT\n\n00:00.000 --> 00:01.000\n<v A>Hi</v>\n<v B>Bye</v>')).toEqual([
      { start: 0, end: 24, text: 'Hi', speaker: 'A' },
      { start: 0, end: 24, text: 'Bye', speaker: 'B' },
    ]);
  });

  test.each([
    [SRT.replace('03,000', '0x,000'), 'line 7: expected a time such as 00:01:02,500, found "00:00:0x,000"'],
    [SRT.replace('04,000', '02,000'), 'line 7: this ends at 00:00:02,000, before its start'],
    [SRT.replace('03,000 -->', '03,000'), 'line 7: expected "-->" between two times'],
    [SRT.replace(/00:00:03.*\n/, ''), 'line 7: expected times such as'],
    [SRT.replace('00:00:01', 'O0:00:01'), 'line 2: expected times such as'],
    [SRT.replace('Or not.', 'x'.repeat(2000)), 'line 2: this subtitle has 2012 characters'],
    [`${VTT}stray`, 'line 11: expected times such as'],
    ['WEBVTT\n', 'the file holds no subtitles'],
  ])('a damaged file is refused (%#)', (file, message) => {
    expect(() => decode(file)).toThrow(message);
  });

  test.each([
    ['scene.fr.srt', 'fr'],
    ['a/scene.pt_BR.forced.vtt', 'pt-BR'],
    ['scene.ger (2).srt', 'de'],
    ['scene_de.srt', 'de'],
    ['scene-pt_BR.srt', 'pt-BR'],
    ['lets_go.srt', undefined],
    ['scene.old.srt', undefined],
    ['scene.v2.srt', undefined],
    ['scene.srt', undefined],
  ])('the name %s gives the language %s', (name, language) => {
    expect(languageInName(name)).toBe(language);
  });
});
