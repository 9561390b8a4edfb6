import { DUMP_LAYOUTS, type DumpSettings } from '../../document/dump-settings.js';
import type { Vector3 } from '../../math/vector.js';

export const RECORD_SIZE = 48;

/** One key, in the engine's own axes, units and quaternion order. */
export interface DumpRecord {
  readonly frame: number;
  readonly isHold: boolean;
  readonly translation: Vector3;
  readonly scale: Vector3;
  readonly rotation: readonly [number, number, number, number];
}

export interface Dump {
  readonly frameCount: number;
  readonly fps: number;
  readonly loop: boolean;
  /** Sorted by frame. */
  readonly records: readonly DumpRecord[];
}

export interface Layout {
  readonly name: DumpSettings['layout'];
  /** In the order of the file: the key count, the settings, the keys. */
  readonly parts: readonly ('c' | 's' | 'k')[];
  /** 0 where there is no count. */
  readonly countSize: number;
  readonly settingsSize: number;
}

export const LAYOUTS: readonly Layout[] = DUMP_LAYOUTS.map((name) => ({
  name,
  parts: [...name.split('-')[0]] as Layout['parts'],
  countSize: Number(/count(\d)/.exec(name)?.[1] ?? 0),
  settingsSize: 8 + Number(name.at(-1)),
}));
