/** Breaks text into lines, in any script. */

/** Gives the width of a text, in any unit. */
export type MeasureText = (text: string) => number;

/** Chinese, Japanese, Thai and their neighbours put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const OPENING_PUNCTUATION = /[\p{Ps}\p{Pi}]$/u;
const BALANCING_STEPS = 5;

function segmentsOf(text: string, granularity: 'word' | 'grapheme'): Intl.SegmentData[] {
  return [...new Intl.Segmenter('en', { granularity }).segment(text)];
}

/** Splits a run with no spaces into its words. Punctuation stays with the word that it belongs to. */
function unspacedWordsOf(run: string): string[] {
  const words: string[] = [];
  for (const { segment, isWordLike } of segmentsOf(run, 'word')) {
    const mayStartLine = isWordLike || OPENING_PUNCTUATION.test(segment);
    const last = words.at(-1);
    if (last === undefined || (mayStartLine && !OPENING_PUNCTUATION.test(last))) words.push(segment);
    else words[words.length - 1] += segment;
  }
  return words;
}

/** The pieces between which a line may break, each with the space after it. A word that is too wide is split. */
function piecesOf(paragraph: string, maxWidth: number, measure: MeasureText): string[] {
  const runs = paragraph.match(/[^ \t]+[ \t]*/g) ?? [];
  const words = runs.flatMap((run) => (UNSPACED.test(run) ? unspacedWordsOf(run) : [run]));
  return words.flatMap((word) =>
    measure(word.trimEnd()) > maxWidth ? segmentsOf(word, 'grapheme').map(({ segment }) => segment) : [word],
  );
}

function fillLines(pieces: readonly string[], maxWidth: number, measure: MeasureText): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last === undefined || measure((last + piece).trimEnd()) > maxWidth) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trimEnd());
}

/**
 * The fewest lines that hold a paragraph within `maxWidth`. They are about equally long, so that no word is left alone on
 * the last. An empty paragraph has none.
 */
export function wrapText(paragraph: string, maxWidth: number, measure: MeasureText): string[] {
  const pieces = piecesOf(paragraph, maxWidth, measure);
  let lines = fillLines(pieces, maxWidth, measure);
  let tooNarrow = maxWidth / 2;
  let wideEnough = maxWidth;
  for (let step = 0; lines.length > 1 && step < BALANCING_STEPS; step++) {
    const width = (tooNarrow + wideEnough) / 2;
    const narrower = fillLines(pieces, width, measure);
    if (narrower.length > lines.length) {
      tooNarrow = width;
    } else {
      wideEnough = width;
      lines = narrower;
    }
  }
  return lines;
}
