import { DEFAULT_DUMP_SETTINGS, type DumpSettings } from '../../document/dump-settings.js';
import type { ImportOptions } from '../../document/format-options.js';
import type { Imported } from '../result.js';
import { fovOption, SUBJECT_ID, stageSubject, transformChannels } from '../subject/staging.js';
import { doubtsAbout } from './doubts.js';
import type { Dump } from './layout.js';
import { toDocumentSpace } from './space.js';

export function importDump(dump: Dump, layout: DumpSettings['layout'], options: ImportOptions): Imported {
  const { quaternion, axes, units, subject } = { ...DEFAULT_DUMP_SETTINGS, ...options };
  const settings: DumpSettings = { layout, quaternion, axes, units, subject };
  const { fov, used } = fovOption(options);
  const keys = dump.records.map((record) => toDocumentSpace(record, settings));
  // glTF and Blender models face +Z here. The left-handed engines' forward axes become −Z.
  const staging = stageSubject(keys, transformChannels(keys), { subject, fov, front: axes.startsWith('rh') ? 1 : -1 });
  const objects = staging.objects.map((object) => (object.id === SUBJECT_ID ? { ...object, dump: settings } : object));
  const { frameCount, fps, loop } = dump;
  return {
    data: { fps, frameCount, loop, ...staging, objects },
    warnings: doubtsAbout(dump, settings),
    used: { ...settings, ...used },
  };
}
