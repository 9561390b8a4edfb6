import { BINARY_MEDIA_TYPE, type SyncFormat } from '../file-format.js';
import type { Encoded, Imported } from '../result.js';
import { exportChan } from './export.js';
import { importChan } from './import.js';
import { looksLikeChan } from './rows.js';

export const chanFormat = {
  label: '.chan',
  noun: 'a .chan',
  endings: ['.chan'],
  mediaType: BINARY_MEDIA_TYPE,
  holds: 'object',
  assets: 'none',
  reader: {
    recognisedBy: 'syntax',
    recognises: (file): boolean => looksLikeChan(file.asText()?.text ?? ''),
    read: (file): Imported => importChan(file.asText()?.text ?? '', file.options, file.limits),
  },
  write: (document, request): Encoded => exportChan(document, request),
} satisfies SyncFormat;
