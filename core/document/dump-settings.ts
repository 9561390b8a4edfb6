import * as z from 'zod';

/** The letters give the order of the key count, the settings and the keys; the numbers are sizes in bytes. */
export const DUMP_LAYOUTS = [
  'cks-count8-bool1',
  'cks-count8-bool4',
  'cks-count4-bool1',
  'cks-count4-bool4',
  'csk-count8-bool1',
  'csk-count8-bool4',
  'csk-count4-bool1',
  'csk-count4-bool4',
  'sck-count8-bool1',
  'sck-count8-bool4',
  'sck-count4-bool1',
  'sck-count4-bool4',
  'sk-bool1',
  'sk-bool4',
] as const;

/** What an engine dump does not say about itself. */
export const dumpSettingsSchema = z.strictObject({
  layout: z.enum(DUMP_LAYOUTS).describe("The order and sizes of a dump's parts."),
  quaternion: z.enum(['wxyz', 'xyzw']).describe("The order of a dump's quaternions. wxyz by default."),
  axes: z
    .enum(['lh-y-up', 'rh-y-up', 'rh-z-up', 'lh-z-up'])
    .describe("A dump's handedness and up axis. lh-y-up by default."),
  units: z.enum(['cm', 'm']).describe('The unit of length. By default cm in a dump, and m in a .chan.'),
  subject: z.enum(['camera', 'actor']).describe('What a dump or a .chan moves. camera by default.'),
});

export type DumpSettings = Readonly<z.infer<typeof dumpSettingsSchema>>;

export const DEFAULT_DUMP_SETTINGS: DumpSettings = {
  layout: 'cks-count8-bool1',
  quaternion: 'wxyz',
  axes: 'lh-y-up',
  units: 'cm',
  subject: 'camera',
};
