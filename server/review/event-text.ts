/** Says in a sentence what has happened. */
import { frameNumber } from '../../core/math/frame-number.js';
import type { Note } from '../../core/review/notes.js';
import { describeOrigin } from '../../core/review/origin.js';
import type { Version } from '../timelines/timeline.js';
import type { ReviewChange } from './events.js';

/** Users' text could otherwise reorder the words around it, or start a line that reads as another event. */
function asOneLine(text: string): string {
  return text.replace(/\p{Bidi_Control}/gu, '').replace(/[\s\p{Cc}]+/gu, ' ');
}

/** A typed name is quoted and never comes first, so that it cannot read as a verified one. */
function describeAuthor({ author, by }: Pick<Note, 'author' | 'by'>, someone: 'Someone' | 'someone'): string {
  if (by?.kind === 'person') return `${author} (${describeOrigin(by)})`;
  const origin = by ? ` ${describeOrigin(by)}` : '';
  return `${someone}${origin} (typed name “${author.replace(/[“”"]/g, "'")}”)`;
}

/** The caller who changed or deleted a note need not be its author, so those sentences name only the author. */
function wordChange({ type, data }: ReviewChange, version: Version): string {
  const subject = `${version.name} v${version.version}`;
  const author = describeAuthor(data, type.endsWith('.created') ? 'Someone' : 'someone');
  if (type === 'decision.created' || type === 'shotDecision.created') {
    const verb = data.status === 'approved' ? 'approved' : 'requested changes to';
    return `${author} ${verb} ${data.shot === undefined ? '' : `shot ${data.shot} of `}${subject}.`;
  }
  const place = `${subject}, frame ${frameNumber(data.frame, version)}`;
  if (type === 'comment.deleted') return `A note by ${author} on ${place}, was deleted.`;
  const wordlessEnding = data.drawing?.length ? ' (a drawing, with no text).' : '.';
  const ending = data.text.trim() === '' ? wordlessEnding : `: ${data.text}`;
  if (type === 'comment.created') return `${author} ${data.replyTo ? 'replied' : 'left a note'} on ${place}${ending}`;
  return `A note by ${author} on ${place}, ${data.resolved ? 'is resolved' : 'was updated'}${ending}`;
}

export function describeChange(change: ReviewChange, version: Version): string {
  return asOneLine(wordChange(change, version));
}

export function describeVersion({ name, version, savedBy, message }: Version): string {
  return asOneLine(`${savedBy} saved ${name} v${version}${message ? `: ${message}` : '.'}`);
}
