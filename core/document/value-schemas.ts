/** The schemas of the single values that objects, tracks and keys are made of. */
import * as z from 'zod';
import { MAX_FRAME, MAX_VALUE, type NumberRange } from '../tables/number-range.js';

export const value = z.number().min(-MAX_VALUE).max(MAX_VALUE);
export const frame = z.number().min(-MAX_FRAME).max(MAX_FRAME);
export const id = z
  .string()
  .min(1)
  .max(256)
  .refine((text) => text !== '__proto__', 'any other id');
export const name = z.string().max(1024);
export const asset = name.min(1).describe("An asset's id, or the name of a file in the same upload.");
export const libraryName = name.min(1);
export const color = z.string().regex(/^#([0-9a-fA-F]{3}){1,2}$/, 'an sRGB colour such as "#d9480f"');
export const language = z
  .string()
  .max(35)
  .regex(/^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*$/, 'a language tag such as "en" or "pt-BR"')
  .refine((tag) => tag.toLowerCase() !== 'off', 'a language tag other than "off"');
export const vector = z.tuple([value, value, value]);
export const quaternion = z
  .tuple([value, value, value, value])
  .refine((parts) => Math.hypot(...parts) > 1e-20, 'a quaternion [x, y, z, w] with some length, such as [0, 0, 0, 1]')
  .meta({ title: 'a quaternion [x, y, z, w] (for degrees, use the euler channel)' });

/** A number in a range. A range that is open on either side is also held within `MAX_VALUE`. */
export function numberIn({ min, max, above, below }: NumberRange = {}): z.ZodNumber {
  const hasBothBounds = (min ?? above) !== undefined && (max ?? below) !== undefined;
  let schema = hasBothBounds ? z.number() : value;
  if (min !== undefined) schema = schema.min(min);
  if (above !== undefined) schema = schema.gt(above);
  if (max !== undefined) schema = schema.max(max);
  if (below !== undefined) schema = schema.lt(below);
  return schema;
}

export function described(schema: z.ZodType, description: string | undefined): z.ZodType {
  return description === undefined ? schema : schema.describe(description);
}
