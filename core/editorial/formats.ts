/** The formats that hold only a cut. They make no timeline by themselves, so they are not in the table of formats. */
import type { TimelineDocument } from '../document/types.js';
import { encodeUtf8 } from '../text-encoding.js';
import { type CutOptions, outgoingCut } from './outgoing-cut.js';
import { writeEdl } from './write-edl.js';
import { writeOtio } from './write-otio.js';

export const CUT_FORMATS = {
  otio: { mediaType: 'application/vnd.pixar.opentimelineio+json', write: writeOtio },
  edl: { mediaType: 'text/plain', write: writeEdl },
};

/** A format's name is also the ending of its files. */
export type CutFormat = keyof typeof CUT_FORMATS;

export const CUT_FORMAT_NAMES = ['otio', 'edl'] as const satisfies readonly CutFormat[];

export const isCutFormat = (name: string): name is CutFormat => Object.hasOwn(CUT_FORMATS, name);

export function writeCut(document: TimelineDocument, format: CutFormat, options: CutOptions = {}): Uint8Array {
  return encodeUtf8(CUT_FORMATS[format].write(outgoingCut(document, options)));
}
