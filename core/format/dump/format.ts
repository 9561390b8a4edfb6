import { BINARY_MEDIA_TYPE, type SyncFormat } from '../file-format.js';
import type { Encoded, Imported } from '../result.js';
import { exportDump } from './export.js';
import { importDump } from './import.js';
import { fittingLayouts } from './read.js';

export const dumpFormat = {
  label: 'Engine dump',
  noun: 'an engine dump',
  endings: ['.bin', '.dump'],
  mediaType: BINARY_MEDIA_TYPE,
  holds: 'object',
  assets: 'none',
  reader: {
    recognisedBy: 'binary-layout',
    recognises: ({ bytes, options, limits }): boolean => fittingLayouts(bytes, limits, options.layout).length > 0,
    read: ({ bytes, options, limits }): Imported => importDump(bytes, options, limits),
  },
  write: (document, { options, limits, joints }): Encoded => exportDump(document, options, limits, joints),
} satisfies SyncFormat;
