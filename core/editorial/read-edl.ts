/** Reads the video track of a CMX 3600 edit decision list. */
import { PlayblastError, quote } from '../error.js';
import type { FrameRate } from '../math/frame-rate.js';
import { type EdlEvent, readEdlEvents } from './edl-events.js';
import {
  checkRate,
  gapWarning,
  type IncomingCut,
  type IncomingTrack,
  rateError,
  SOUND_WARNING,
  speedWarning,
  transitionWarning,
} from './incoming-cut.js';
import { frameOfLabel, hasDropFrame, labelsPerSecond } from './source-time.js';
import { BLACK_REEL } from './write-edl.js';

const USUAL_RATES = [24, 25, 30, 48, 50, 60];
const TRANSITIONS: Readonly<Record<string, string>> = { D: 'dissolve', W: 'wipe', K: 'key' };

function framesOf({ times }: EdlEvent, perSecond: number): number[] {
  return times.map(({ label, isDropFrame }) => frameOfLabel(label, perSecond, isDropFrame));
}

function keepsLength(event: EdlEvent, perSecond: number): boolean {
  const [sourceIn, sourceOut, recordIn, recordOut] = framesOf(event, perSecond);
  return sourceOut - sourceIn === recordOut - recordIn;
}

/** An EDL does not say its rate, but its timecodes may rule the timeline's out. */
function checkTimecodes(events: readonly EdlEvent[], rate: FrameRate): void {
  const perSecond = labelsPerSecond(rate);
  for (const { times, line } of events) {
    const highest = Math.max(...times.map(({ label }) => label[3]));
    if (highest >= perSecond) throw rateError(`has frame ${highest} of a second on line ${line}`, rate);
    if (!hasDropFrame(rate) && times.some(({ isDropFrame }) => isDropFrame)) {
      throw rateError('has drop-frame timecode', rate);
    }
  }
  const plain = events.filter(({ hasSpeed }) => !hasSpeed);
  const fits = (candidate: number): boolean => plain.every((event) => keepsLength(event, candidate));
  const other = fits(perSecond) ? undefined : USUAL_RATES.find(fits);
  if (other) throw rateError(`has lengths that add up only at ${other} frames a second`, rate);
}

/** A reel that is only the start of the clip's name may have been cut short, and so says nothing more. */
function mediaOf({ name, file, reel }: EdlEvent): string | undefined {
  const isShortened = name?.toLowerCase().startsWith(reel.toLowerCase());
  return file || (isShortened ? undefined : reel);
}

function readTrack(events: readonly EdlEvent[], perSecond: number): IncomingTrack {
  const track: IncomingTrack = { name: 'V', clips: [], markers: [], warnings: [] };
  const inOrder = events.toSorted((a, b) => framesOf(a, perSecond)[2] - framesOf(b, perSecond)[2]);
  let end: number | undefined;
  for (const event of inOrder) {
    const [sourceStart, , recordIn, recordOut] = framesOf(event, perSecond);
    const names = [event.name, event.file, event.reel].flatMap((name) => name || []);
    if (recordOut < recordIn) {
      throw new PlayblastError('invalid-document', `line ${event.line}: this event ends before it starts`);
    }
    if (event.transition !== 'C') track.warnings.push(transitionWarning(TRANSITIONS[event.transition], names[0]));
    end ??= recordIn;
    if (recordOut === recordIn || BLACK_REEL.test(event.reel)) continue;
    if (recordIn < end) {
      const message = `${quote(names[0])} on line ${event.line} lies over another clip, and was left out.`;
      track.warnings.push({ code: 'dropped-track', message });
      continue;
    }
    if (recordIn > end) track.warnings.push(gapWarning(recordIn - end, names[0]));
    if (event.hasSpeed || !keepsLength(event, perSecond)) track.warnings.push(speedWarning(names[0]));
    track.clips.push({
      names,
      media: mediaOf(event),
      sourceStart,
      recordStart: recordIn,
      length: recordOut - recordIn,
    });
    end = recordOut;
  }
  return track;
}

/** @throws PlayblastError if the text has no events or a damaged one, or is at another rate. */
export function readEdl(text: string, rate: FrameRate): IncomingCut {
  const { events, locators, fps } = readEdlEvents(text);
  if (events.length === 0) {
    const message = `expected OTIO or a CMX 3600 EDL, found text with no events: ${quote(text.trim())}`;
    throw new PlayblastError('unknown-format', message);
  }
  if (fps !== undefined) checkRate(fps, rate);
  const video = events.filter(({ isVideo }) => isVideo);
  checkTimecodes(video, rate);
  const perSecond = labelsPerSecond(rate);
  const markers = locators.map(({ time, ...fields }) => ({
    ...fields,
    frame: frameOfLabel(time.label, perSecond, time.isDropFrame),
  }));
  return {
    tracks: [{ ...readTrack(video, perSecond), markers }],
    warnings: video.length < events.length ? [SOUND_WARNING] : [],
  };
}
