import type { DumpSettings } from '../../document/dump-settings.js';
import { listOf } from '../../document/expectation.js';
import { checkLimit, type Limits } from '../../document/limits.js';
import { PlayblastError } from '../../error.js';
import { ByteReader } from '../byte-reader.js';
import { type Fit, tryLayout } from './fit.js';
import { type Dump, type DumpRecord, LAYOUTS, RECORD_SIZE } from './layout.js';

/** A record becomes a key on each of translation, rotation and scale. */
const KEYS_PER_RECORD = 3;
/** A file this far from every layout is more likely something else than a damaged dump. */
const FOREIGN_DISTANCE = 3.5;

/** Every layout, or the one named, against a file: the nearest first. */
export function tryLayouts(bytes: Uint8Array, limits: Limits, only?: DumpSettings['layout']): Fit[] {
  return LAYOUTS.filter(({ name }) => !only || name === only)
    .flatMap((layout) => tryLayout(bytes, layout, limits.maxKeys / KEYS_PER_RECORD) ?? [])
    .sort((a, b) => a.distance - b.distance);
}

/** Says why no layout fits, by the faults of the nearest. */
export function misfitError(bytes: Uint8Array, [nearest]: readonly Fit[], isNamed: boolean): PlayblastError {
  if (!nearest) {
    return new PlayblastError(
      isNamed ? 'invalid-dump' : 'unknown-format',
      `${bytes.length} bytes is too short for a timeline`,
      { offset: bytes.length },
    );
  }
  const faults = nearest.faults.map(({ offset, message }) => `at byte ${offset}: ${message}`).join('. Also ');
  const { name } = nearest.layout;
  // curl's -d drops every zero byte and line end, and no real dump is without a zero byte.
  const hint = bytes.includes(0) ? '' : '. If you sent it with curl, use --data-binary, not -d';
  const place = { offset: nearest.faults[0].offset };
  if (isNamed) return new PlayblastError('invalid-dump', `the dump does not fit the layout ${name}: ${faults}`, place);
  return nearest.distance < FOREIGN_DISTANCE
    ? new PlayblastError('invalid-dump', `the dump fits no layout. In the nearest, ${name}, ${faults}${hint}`, place)
    : new PlayblastError(
        'unknown-format',
        `this is not a .timeline, JSON, a .chan or an engine dump. In the nearest dump layout, ${name}, ${faults}${hint}`,
        place,
      );
}

function readRecords(bytes: Uint8Array, { keysOffset, keyCount }: Fit): DumpRecord[] {
  const reader = new ByteReader(bytes, 'invalid-dump', keysOffset, keysOffset + keyCount * RECORD_SIZE);
  const f32 = (): number => reader.float(4);
  return Array.from(
    { length: keyCount },
    (): DumpRecord => ({
      frame: reader.u32(),
      isHold: reader.i32() === 0,
      translation: [f32(), f32(), f32()],
      scale: [f32(), f32(), f32()],
      rotation: [f32(), f32(), f32(), f32()],
    }),
  ).sort((a, b) => a.frame - b.frame);
}

/** Reads a dump by the layouts that fit it, of which there must be one or more. Refuses it if they disagree. */
export function readDump(bytes: Uint8Array, fits: readonly Fit[], limits: Limits): Dump {
  checkLimit(fits[0].keyCount * KEYS_PER_RECORD, limits.maxKeys, `keys, at ${KEYS_PER_RECORD} for each record`, '');
  const [dump, ...others] = fits.map(
    (fit): Dump => ({ frameCount: fit.frameCount, fps: fit.fps, loop: fit.loop, records: readRecords(bytes, fit) }),
  );
  if (others.every((other) => JSON.stringify(other) === JSON.stringify(dump))) return dump;
  const readings = fits.map(
    ({ layout, frameCount, fps }) => `${layout.name} (${frameCount} frames at ${fps} a second)`,
  );
  throw new PlayblastError(
    'ambiguous-dump',
    `the dump reads differently as ${listOf(readings)}; choose with the layout option`,
  );
}
