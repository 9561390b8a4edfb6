import { BINARY_MEDIA_TYPE, type SyncFormat } from '../file-format.js';
import { exportCutscene } from './export.js';

export const cutsceneFormat = {
  label: 'Baked cutscene',
  noun: 'a baked cutscene',
  endings: ['.cutscene'],
  mediaType: BINARY_MEDIA_TYPE,
  holds: 'timeline',
  isBaked: true,
  assets: 'none',
  write: exportCutscene,
} satisfies SyncFormat;
