/** Turns the marked-up text of a cue into plain text and speakers, and back. */
import type { Speech, SubtitleFormat } from './cue.js';

/** Only the tags that players know are markup, so that text such as "a < b" or "<unknown>" stays. */
const TAG = /<\/?(?:[ibusc]|v|font|span|lang|ruby|rt)(?:[.\s][^<>\n]*)?>|<\d[\d:.]{4,}>/gi;
/** Many SRT files have styles in braces, such as `{\an8}` and `{i}`. */
const BRACE_TAG = /\{\\[^{}\n]*\}|\{\/?[ibu]\}/g;
const LINE_BREAK = /<br\s*\/?>/gi;
const VOICE = /<v(?:\.[^\s<>]*)?[ \t]([^<>\n]*)>/i;
/** SRT has no speakers. A name in bold reads well in any player, and plain text such as "Note: …" is never taken for one. */
const BOLD_SPEAKER = /^<b>([^<>\n]+):<\/b>\s/;
const ENTITY = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|([a-z]+));/gi;
const LAST_CODE_POINT = 0x10ffff;

const NAMED_ENTITIES = new Map([
  ['amp', '&'],
  ['lt', '<'],
  ['gt', '>'],
  ['quot', '"'],
  ['apos', "'"],
  ['nbsp', '\u00a0'],
  ['lrm', '\u200e'],
  ['rlm', '\u200f'],
  ['hellip', '…'],
  ['ndash', '–'],
  ['mdash', '—'],
  ['lsquo', '‘'],
  ['rsquo', '’'],
  ['ldquo', '“'],
  ['rdquo', '”'],
]);

function decodeEntities(text: string): string {
  return text.replace(ENTITY, (whole, decimal?: string, hex?: string, name?: string): string => {
    if (name !== undefined) return NAMED_ENTITIES.get(name) ?? whole;
    const code = decimal === undefined ? Number.parseInt(hex as string, 16) : Number(decimal);
    return code > 0 && code <= LAST_CODE_POINT ? String.fromCodePoint(code) : whole;
  });
}

/** A blank line would end a cue, so neither format can hold one. */
function tidyLines(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  return lines.filter((line) => line !== '').join('\n');
}

/** The text and the speaker as a file can hold them. */
export function tidySpeech({ text, speaker = '' }: Speech): Speech {
  const name = tidyLines(speaker).replaceAll('\n', ' ');
  return { text: tidyLines(text), ...(name && { speaker: name }) };
}

/** One speech for each voice in a cue. Styles are dropped, and so is a voice that says nothing. */
export function readSpeeches(markup: string, format: SubtitleFormat): Speech[] {
  const voiced = format === 'srt' ? markup.replace(BRACE_TAG, '').replace(BOLD_SPEAKER, '<v $1>') : markup;
  // The split gives the text before any voice, and then each voice's name and text in turn.
  const parts = ['', ...voiced.split(VOICE)];
  const speeches: Speech[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const text = decodeEntities(parts[index + 1].replace(LINE_BREAK, '\n').replace(TAG, ''));
    speeches.push(tidySpeech({ text, speaker: decodeEntities(parts[index]) }));
  }
  return speeches.filter(({ text }) => text !== '');
}

function escapeAll(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Some SRT players show an entity as it is written, so only what would be misread is escaped. */
function escapeSrt(text: string): string {
  return text
    .replace(ENTITY, (entity) => (decodeEntities(entity) === entity ? entity : `&amp;${entity.slice(1)}`))
    .replace(TAG, escapeBrackets)
    .replace(LINE_BREAK, escapeBrackets)
    .replace(BRACE_TAG, (tag) => `&#123;${tag.slice(1)}`)
    .replace(/^\d(?=.*(?:>|:\d+:\d+[,.]\d))/gm, (digit) => `&#${digit.charCodeAt(0)};`);
}

function escapeBrackets(tag: string): string {
  return `&lt;${tag.slice(1, -1)}&gt;`;
}

/** `speech` must be tidy. */
export function writeSpeech({ text, speaker }: Speech, format: SubtitleFormat): string {
  if (format === 'vtt') return speaker ? `<v ${escapeAll(speaker)}>${escapeAll(text)}` : escapeAll(text);
  if (!speaker) return escapeSrt(text);
  const name = escapeSrt(speaker).replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return `<b>${name}:</b> ${escapeSrt(text)}`;
}
