/** Reads SRT and WebVTT as people and programs save them. */
import { checkLimit } from '../../document/limits.js';
import { PlayblastError, quote } from '../../error.js';
import type { InputFile } from '../input-file.js';
import type { TextFile } from '../text.js';
import { type FileCue, type SubtitleFile, type SubtitleFormat, subtitleError } from './cue.js';
import { readSpeeches } from './cue-text.js';
import { isLanguage } from './language.js';

const SNIFFED_LENGTH = 16_384;
/** The most that a document allows in a section's text or speaker. */
const MAX_TEXT_LENGTH = 1024;
const ARROW = /(?:--?|[–—]) ?>/;
/** A line that is meant to give a cue's times, whether or not it does so correctly. */
const TIMING_LINE = /^-?\d+:\d.*(?:--?|[–—]) ?>|^\d+:\d+:\d+[,.]\d+\W+\d+:\d+:\d/;
const TIME = /^(?:(\d{1,4}):)?(\d{1,2}):([0-5]?\d)(?:[,.](\d{1,9}))?$/;
const VTT_HEADER = /^WEBVTT(?:\s|$)/;
const VTT_OTHER_BLOCK = /^(?:NOTE(?:\s|$)|(?:STYLE|REGION)$)/;

interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

interface RawCue {
  readonly timing: Line;
  readonly markup: string[];
}

/** Trimming also removes the byte-order marks that joining two files leaves. */
function linesOf(text: string): Line[] {
  return text.split(/\r*\n|\r/).map((line, index) => ({ number: index + 1, text: line.trim() }));
}

/** The format of a file of subtitles, even a damaged one. It is undefined for any other file. */
export function subtitleFormatOf(file: InputFile): SubtitleFormat | undefined {
  const opening = file.asText()?.text.trimStart().slice(0, SNIFFED_LENGTH) ?? '';
  if (VTT_HEADER.test(opening)) return 'vtt';
  return linesOf(opening).some(({ text }) => TIMING_LINE.test(text)) ? 'srt' : undefined;
}

function readMs(text: string, line: number): number {
  const match = TIME.exec(text);
  if (!match) throw subtitleError(line, `expected a time such as 00:01:02,500, found ${quote(text)}`);
  const [, hours = 0, minutes, seconds, fraction = 0] = match;
  const wholeSeconds = 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds);
  return 1000 * wholeSeconds + Math.round(1000 * Number(`0.${fraction}`));
}

/** Whatever follows the end is a setting, such as a position, and is ignored. */
function readTiming({ number, text }: Line): Pick<FileCue, 'startMs' | 'endMs' | 'line'> {
  const [start, rest] = text.split(ARROW).map((part) => part.trim());
  if (rest === undefined) throw subtitleError(number, `expected "-->" between two times, found ${quote(text)}`);
  const [end] = rest.split(/\s/);
  const startMs = readMs(start, number);
  const endMs = readMs(end, number);
  if (endMs < startMs) throw subtitleError(number, `this ends at ${end}, before its start at ${start}`);
  return { startMs, endMs, line: number };
}

/** The runs of lines between blank ones. */
function blocksOf(lines: readonly Line[]): Line[][] {
  const blocks: Line[][] = [[]];
  for (const line of lines) {
    if (line.text === '') blocks.push([]);
    else blocks[blocks.length - 1].push(line);
  }
  return blocks.filter((block) => block.length > 0);
}

const isTiming = (line: Line | undefined): boolean => line !== undefined && TIMING_LINE.test(line.text);
const isIndex = ({ text }: Line): boolean => /^\d+$/.test(text);

/** A block with no times. In SRT it is more text of the cue before, unless it looks like a damaged cue. */
function addStrayBlock(cues: RawCue[], block: readonly Line[], format: SubtitleFormat, next: Line | undefined): void {
  const [first, second] = block;
  // Some programs double every line break, which puts an index in a block of its own.
  if (isIndex(first) && !second && isTiming(next)) return;
  const isDamagedCue = format === 'vtt' || isIndex(first) || block.some(({ text }) => text.includes('-->'));
  if (isDamagedCue) {
    const { number, text } =
      block.find((line) => line.text.includes('-->')) ?? (isIndex(first) && second ? second : first);
    throw subtitleError(number, `expected times such as "00:00:01,000 --> 00:00:02,500", found ${quote(text)}`);
  }
  // Before the first cue, it is a title.
  for (const { text } of block) cues.at(-1)?.markup.push(text);
}

function rawCuesOf(blocks: readonly Line[][], format: SubtitleFormat): RawCue[] {
  const cues: RawCue[] = [];
  for (const [blockIndex, block] of blocks.entries()) {
    const firstTiming = block.findIndex(isTiming);
    const isVttHeader = format === 'vtt' && VTT_HEADER.test(block[0].text);
    if (format === 'vtt' && VTT_OTHER_BLOCK.test(block[0].text) && firstTiming !== 1) continue;
    if (firstTiming < 0) {
      if (!isVttHeader) addStrayBlock(cues, block, format, blocks[blockIndex + 1]?.[0]);
      continue;
    }
    // One line before the times is the cue's index or name. More are text that a stray blank line has cut off.
    if (firstTiming > 1 && !isVttHeader) {
      addStrayBlock(cues, block.slice(0, firstTiming - 1), format, undefined);
    }
    for (let index = firstTiming; index < block.length; index++) {
      const line = block[index];
      const isNextIndex = isIndex(line) && isTiming(block[index + 1]);
      if (isTiming(line)) cues.push({ timing: line, markup: [] });
      else if (!isNextIndex) cues[cues.length - 1].markup.push(line.text);
    }
  }
  return cues;
}

function toCues({ timing, markup }: RawCue, format: SubtitleFormat): FileCue[] {
  const times = readTiming(timing);
  return readSpeeches(markup.join('\n'), format).map((speech) => {
    const length = Math.max(speech.text.length, speech.speaker?.length ?? 0);
    if (length <= MAX_TEXT_LENGTH) return { ...times, ...speech };
    throw subtitleError(timing.number, `this subtitle has ${length} characters; the limit is ${MAX_TEXT_LENGTH}`);
  });
}

function headerLanguage(header: readonly Line[]): string | undefined {
  const end = header.findIndex(isTiming);
  const lines = end < 0 ? header : header.slice(0, end);
  return lines.map(({ text }) => /^Language:\s*(\S+)$/i.exec(text)?.[1] ?? '').find(isLanguage);
}

/**
 * The cues come in the order of their starts.
 *
 * @throws PlayblastError that names the line at fault, or that says that the file has no subtitles.
 */
export function readSubtitleFile(file: InputFile, format: SubtitleFormat): SubtitleFile {
  const { text, warnings } = file.asText() as TextFile;
  const blocks = blocksOf(linesOf(text));
  const rawCues = rawCuesOf(blocks, format);
  checkLimit(rawCues.length, file.limits.maxSections, 'subtitles', '');
  const cues = rawCues.flatMap((cue) => toCues(cue, format)).sort((a, b) => a.startMs - b.startMs);
  if (cues.length === 0) throw new PlayblastError('invalid-subtitles', 'the file holds no subtitles');
  return { cues, language: format === 'vtt' ? headerLanguage(blocks[0]) : undefined, warnings };
}
