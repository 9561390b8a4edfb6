/** The stable names of what can be wrong with a file, a document, an option or a command. */
export type ErrorCode =
  | 'empty-file'
  | 'unknown-format'
  | 'invalid-json'
  | 'invalid-chan'
  | 'invalid-subtitles'
  | 'invalid-dump'
  | 'invalid-model'
  | 'invalid-sound'
  | 'missing-file'
  | 'merge-conflict'
  | 'ambiguous-dump'
  | 'corrupt-timeline'
  | 'unsupported-version'
  | 'invalid-document'
  | 'unknown-field'
  | 'unknown-reference'
  | 'cycle'
  | 'limit-exceeded'
  | 'invalid-option'
  | 'invalid-command';

/** Where a fault lies: at a path in a document, such as `tracks[0].object`, or at a byte of a file. */
export interface ErrorPlace {
  readonly path?: string;
  readonly offset?: number;
}

/** The only error that bad input causes. Its message names the place, the value and what is allowed. */
export class PlayblastError extends Error implements ErrorPlace {
  override readonly name = 'PlayblastError';
  readonly code: ErrorCode;
  /** What is wrong, without the path that `message` starts with. */
  readonly reason: string;
  readonly path?: string;
  readonly offset?: number;

  constructor(code: ErrorCode, message: string, place: ErrorPlace = {}) {
    super(place.path ? `${place.path}: ${message}` : message);
    this.code = code;
    this.reason = message;
    if (place.path) this.path = place.path;
    if (place.offset !== undefined) this.offset = place.offset;
  }
}

/** An import or export option that a warning names, with the value that it suggests or reports. */
export interface OptionMention {
  readonly option: string;
  readonly value?: string | number;
}

export type WarningPart = string | OptionMention;

/** Something that an import or export dropped, assumed or approximated. `code` is stable; `message` is not. */
export interface Warning {
  readonly code: string;
  readonly message: string;
  /** If the message names options: its text and those options in order, so that a form can word them its own way. */
  readonly parts?: readonly WarningPart[];
}

const QUOTE_LENGTH = 60;

/** A short rendering of any value, safe to put in a message. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) {
    const isShort = value.length <= 6 && value.every((item) => typeof item !== 'object');
    return isShort ? `[${value.map(quote).join(', ')}]` : `a list of ${value.length}`;
  }
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > QUOTE_LENGTH ? `${value.slice(0, QUOTE_LENGTH)}…` : value);
}
