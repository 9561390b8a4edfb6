/** Finds where JSON goes wrong. Engines differ in whether `JSON.parse` says, and none names the usual causes. */
import { quote } from '../error.js';

export interface SyntaxFault {
  /** An index into the text. */
  readonly index: number;
  readonly message: string;
}

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string
const STRING_PART = /[^"\\\u0000-\u001f]+|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}/y;
const WORD = /[\w.+-]{1,30}|[\s\S]/uy;

function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
}

function unexpected(text: string, index: number, expected: string): SyntaxFault {
  const found = matchAt(WORD, text, index);
  if (!found) return { index, message: `the file ends where ${expected} should be` };
  const isAfterComma = /[\]}]/.test(found) && text.slice(0, index).trimEnd().endsWith(',');
  const hint = isAfterComma
    ? '; JSON allows no comma after the last item'
    : /[/#]/.test(found)
      ? '; JSON has no comments'
      : /['‘’“”]/.test(found)
        ? '; JSON takes only straight double quotes'
        : '';
  return { index, message: `expected ${expected}, found ${quote(found)}${hint}` };
}

/** The first fault in a text, or undefined if it is JSON. */
export function findSyntaxFault(text: string): SyntaxFault | undefined {
  const closers: string[] = [];
  let want: 'value' | 'name' | 'colon' | 'comma' = 'value';
  let mayClose = false;
  for (let index = 0; ; ) {
    index += matchAt(SPACE, text, index).length;
    const next = text[index];
    const closer = closers.at(-1);
    if (want === 'comma' && !closer)
      return next === undefined ? undefined : unexpected(text, index, 'the end of the file');
    const canClose = mayClose || want === 'comma';
    mayClose = false;
    if (canClose && next === closer) {
      closers.pop();
      want = 'comma';
    } else if (want === 'comma') {
      if (next !== ',') return unexpected(text, index, `a comma or ${closer}`);
      want = closer === '}' ? 'name' : 'value';
    } else if (want === 'colon') {
      if (next !== ':') return unexpected(text, index, 'a colon');
      want = 'value';
    } else if (next === '"') {
      index++;
      for (let part = '.'; part; index += part.length) part = matchAt(STRING_PART, text, index);
      if (text[index] !== '"') return unexpected(text, index, 'a closing quote or a valid escape');
      want = want === 'name' ? 'colon' : 'comma';
    } else if (want === 'name') {
      return unexpected(text, index, 'a name in double quotes');
    } else if (next === '{' || next === '[') {
      closers.push(next === '{' ? '}' : ']');
      want = next === '{' ? 'name' : 'value';
      mayClose = true;
    } else {
      const scalar = matchAt(SCALAR, text, index);
      if (!scalar) return unexpected(text, index, 'a value');
      index += scalar.length - 1;
      want = 'comma';
    }
    index++;
  }
}
