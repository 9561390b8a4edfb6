import { DEFAULT_FOV } from '../../document/defaults.js';
import { DEFAULT_DUMP_SETTINGS, type DumpSettings } from '../../document/dump-settings.js';
import type { ImportOptions } from '../../document/format-options.js';
import type { Warning } from '../../error.js';
import { verticalFov } from '../../math/lens.js';
import { doubtsAbout } from './doubts.js';
import type { Dump } from './layout.js';
import { toDocumentSpace } from './space.js';
import { stageDump } from './staging.js';

export interface DumpImport {
  /** The data of a document, yet to be checked by `parseDocument`. */
  readonly data: unknown;
  readonly warnings: readonly Warning[];
  readonly assumed: ImportOptions;
}

export function importDump(dump: Dump, layout: DumpSettings['layout'], options: ImportOptions): DumpImport {
  const { fov: givenFov, horizontalFov, ...given } = options;
  const settings: DumpSettings = { ...DEFAULT_DUMP_SETTINGS, ...given, layout };
  const fov = givenFov ?? (horizontalFov === undefined ? DEFAULT_FOV : verticalFov(horizontalFov, 16 / 9));
  const assumed = Object.entries({ ...settings, ...(horizontalFov === undefined && { fov }) }).filter(
    ([name]) => !(name in options),
  );
  const keys = dump.records.map((record) => toDocumentSpace(record, settings));
  const { objects, tracks, groundHeight } = stageDump(keys, settings, fov);
  const { frameCount, fps, loop } = dump;
  const message = `A dump does not record these, so they were assumed: ${assumed.map((entry) => entry.join('=')).join(', ')}.`;
  return {
    data: { fps, frameCount, loop, ...(groundHeight !== 0 && { environment: { groundHeight } }), objects, tracks },
    warnings: [...doubtsAbout(dump, settings), ...(assumed.length > 0 ? [{ code: 'assumed-options', message }] : [])],
    assumed: Object.fromEntries(assumed),
  };
}
