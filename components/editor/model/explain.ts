/**
 * In a shot's handle, a sequence that is used twice plays as a copy with an id of its own. These give the id that the
 * document has, so that the section can be found and edited.
 */
import type { TimelineDocument } from '../../../core/document/types.js';
import type { Explanations } from '../../../core/evaluate/explain.js';
import type { Player } from '../../../core/evaluate/player.js';
import type { SectionSource } from '../../../core/evaluate/section-source.js';
import { findFocus } from './focus.js';

export function inDocument<Source extends SectionSource>(document: TimelineDocument, source: Source): Source {
  if (source.sequence === null || Object.hasOwn(document.sequences, source.sequence)) return source;
  return { ...source, sequence: findFocus(document, ({ id }) => id === source.sequenceId)?.address.sequence ?? null };
}

/** The sections behind each value of an object, on the frame that a player of `document` shows. */
export function explainObject(player: Player, document: TimelineDocument, id: string): Explanations {
  const entries = Object.entries(player.explain().objects[id] ?? {}).map(([name, why]) => {
    const kept = why.kept.map((source) => inDocument(document, source));
    return [name, { ...why, kept, contributors: why.contributors.map((source) => inDocument(document, source)) }];
  });
  return Object.fromEntries(entries);
}
