/** Adds fades and subtitles. */

import { DEFAULT_LANGUAGE } from '../../../core/document/defaults.js';
import type { BuiltInTrack, TimelineDocument, TrackOf } from '../../../core/document/types.js';
import { SUBTITLES_OFF, subtitleLanguagesOf } from '../../../core/picture/overlay.js';
import type { Outcome } from './change.js';
import { newId } from './new-id.js';
import {
  framesIn,
  gapAround,
  placeSection,
  sectionsOn,
  shotRange,
  shownWindow,
  startFrame,
  tracksOfKind,
} from './place-section.js';
import type { Session } from './session.js';
import { holdsFrame } from './time-map.js';

const FADE_SECONDS = 1;
const SUBTITLE_SECONDS = 2;

export const languageOf = (track: BuiltInTrack): string => (track as TrackOf<'subtitle'>).language ?? DEFAULT_LANGUAGE;

/** The language that the user chose, while the document has it, and otherwise its first. `off` stands for none. */
export function shownLanguage(document: TimelineDocument, chosen: string | undefined): string {
  const choices = [...subtitleLanguagesOf(document), SUBTITLES_OFF];
  return choices.find((language) => language === chosen) ?? choices[0];
}

/** Fades in at the start of the shot under the playhead, or out at its end. */
export function addFade(session: Session, direction: 'in' | 'out'): Outcome {
  const whole = shownWindow(session) ?? shotRange(session);
  // An open shot may play only a part of its sequence.
  const played = session.focus.time.played.find((range) => holdsFrame(range, session.localFrame)) ?? whole;
  const shot = { start: Math.max(whole.start, played.start), end: Math.min(whole.end, played.end) };
  const frames = Math.min(framesIn(session, FADE_SECONDS), shot.end - shot.start);
  const start = direction === 'in' ? shot.start : shot.end - frames;
  const end = start + frames;
  if (sectionsOn(session, 'fade').some((other) => other.start === start && other.end === end)) {
    return new Error('There is already a fade on those frames.');
  }
  // A section does not play its `end`, so a fade out must be complete one frame before that.
  const ease = direction === 'in' ? { easeOut: frames } : { easeIn: Math.max(0, frames - 1) };
  const own = shotRange(session);
  const isInHandle = session.focus.id === 0 && (start < own.start || end > own.end);
  const notice = isInHandle
    ? 'This fade lies beyond its shot’s own frames, so any other shot that shows them fades too.'
    : undefined;
  return placeSection(session, { kind: 'fade', start, end, fields: { name: `Fade ${direction}`, ...ease }, notice });
}

/** Adds a line at the playhead, in the language of the selected subtitle track, or else of the first. */
export function addSubtitle(session: Session): Outcome {
  const all = tracksOfKind(session, 'subtitle');
  const language = all.length > 0 ? languageOf(all[0]) : (subtitleLanguagesOf(session.shown)[0] ?? DEFAULT_LANGUAGE);
  const tracks = all.filter((track) => languageOf(track) === language);
  const others = sectionsOn(session, 'subtitle').filter(({ address }) => tracks.some(({ id }) => id === address.track));
  const start = startFrame(session);
  const { end } = gapAround(session, others, { start, end: start + framesIn(session, SUBTITLE_SECONDS) });
  const line = { kind: 'subtitle', start, end, fields: { text: 'New line' }, trackFields: { language } } as const;
  return placeSection(session, line, tracks);
}

/** A copy of a subtitle track in another language, whose lines are then ready to be translated. */
export function copyForLanguage({ focus, selection }: Session, track: TrackOf<'subtitle'>, language: string): Outcome {
  if (language === languageOf(track)) return new Error(`This track is already in ${language}.`);
  const sections = track.sections.map((section) => ({ ...section, id: newId() }));
  const copy = { kind: 'subtitle', id: newId(), language, sections } as const;
  return {
    command: { type: 'insertTrack', ...focus.address, value: copy },
    selection: { object: selection.object, track: copy.id, isTrack: true },
  };
}
