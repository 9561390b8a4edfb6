/** Says in a sentence what has happened. */
import { frameNumber } from '../../core/math/frame-number.js';
import { describeOrigin } from '../../core/review/origin.js';
import type { Version } from '../timelines/timeline.js';
import type { ReviewChange } from './events.js';

/** The caller who changed or deleted a note need not be its author, so those sentences name only the author. */
export function describeChange({ type, data }: ReviewChange, version: Version): string {
  const subject = `${version.name} v${version.version}`;
  const author = data.by ? `${data.author} (${describeOrigin(data.by)})` : data.author;
  if (type === 'decision.created' || type === 'shotDecision.created') {
    const verb = data.status === 'approved' ? 'approved' : 'requested changes to';
    return `${author} ${verb} ${data.shot === undefined ? '' : `shot ${data.shot} of `}${subject}.`;
  }
  const place = `${subject}, frame ${frameNumber(data.frame, version)}`;
  if (type === 'comment.deleted') return `A note by ${author} on ${place}, was deleted.`;
  const ending = data.text.trim() === '' ? '.' : `: ${data.text}`;
  if (type === 'comment.created') return `${author} ${data.replyTo ? 'replied' : 'left a note'} on ${place}${ending}`;
  return `A note by ${author} on ${place}, ${data.resolved ? 'is resolved' : 'was updated'}${ending}`;
}

export function describeVersion({ name, version, savedBy, message }: Version): string {
  return `${savedBy} saved ${name} v${version}${message ? `: ${message}` : '.'}`;
}
