import type { DumpSettings } from '../../document/dump-settings.js';
import { ByteWriter } from '../byte-writer.js';
import { type Dump, LAYOUTS, type Layout } from './layout.js';

export function writeDump(dump: Dump, layoutName: DumpSettings['layout']): Uint8Array<ArrayBuffer> {
  const { parts, countSize, settingsSize } = LAYOUTS.find(({ name }) => name === layoutName) as Layout;
  const writer = new ByteWriter();
  const write = {
    c(): void {
      writer.u32(dump.records.length);
      if (countSize === 8) writer.u32(0);
    },
    s(): void {
      writer.u32(dump.frameCount);
      writer.u32(dump.fps);
      if (settingsSize === 9) writer.u8(Number(dump.loop));
      else writer.u32(Number(dump.loop));
    },
    k(): void {
      for (const { frame, isHold, translation, scale, rotation } of dump.records) {
        writer.u32(frame);
        writer.u32(isHold ? 0 : 1);
        for (const value of [...translation, ...scale, ...rotation]) writer.float(4, value + 0);
      }
    },
  };
  for (const part of parts) write[part]();
  return writer.written().slice();
}
