/** The environment variables that Playblast reads, with their rules and defaults. */
import * as z from 'zod';
import { DEFAULT_LIMITS } from '../core/document/limits.js';
import { isAllowEntry } from './destination.js';
import { signInSettingsSchema } from './sign-in-settings.js';

export const MIB = 2 ** 20;
const UNITS: Readonly<Record<string, number>> = { '': 1, kib: 2 ** 10, mib: MIB, gib: 2 ** 30, tib: 2 ** 40 };

function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): z.ZodType<number, string> {
  const expected =
    max === Number.MAX_SAFE_INTEGER ? `a whole number from ${min} up` : `a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, expected).transform(Number).pipe(z.number().min(min, expected).max(max, expected));
}

const bytes = z
  .string()
  .regex(/^\d+ ?([KMGT]iB)?$/i, 'a number of bytes, or a size such as 128MiB')
  .transform((text) => Number.parseInt(text, 10) * UNITS[text.replace(/[\d ]/g, '').toLowerCase()]);

const onOff = z.stringbool({ error: 'on or off' });

const PUBLIC_URL = 'an http or https address with no query, such as https://tools.example/playblast';
const publicUrl = z
  .url({ protocol: /^https?$/, error: PUBLIC_URL })
  .refine((text) => !/[?#@]/.test(text), PUBLIC_URL)
  .transform((text) => new URL(text).href.replace(/\/+$/, ''));

const redisUrl = z.url({ protocol: /^rediss?$/, error: 'an address such as redis://redis.internal:6379' });

const allowList = z
  .string()
  .transform((text) =>
    text
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  )
  .refine(
    (entries) => entries.every(isAllowEntry),
    'a list of host names, addresses or ranges, such as ci.internal,10.0.0.0/8',
  );

export const settingsSchema = z.object({
  PORT: wholeNumber(0, 65_535).default(3000),
  HOST: z.string().default('127.0.0.1'),
  PLAYBLAST_DATA: z.string().default('data'),
  PLAYBLAST_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, 'visible ASCII characters with no spaces')
    .optional(),
  PLAYBLAST_PUBLIC_URL: publicUrl.optional(),
  PLAYBLAST_TRUST_PROXY: onOff.default(false),
  ...signInSettingsSchema.shape,
  PLAYBLAST_WEBHOOK_URL: z.url({ protocol: /^https?$/, error: 'an http or https address' }).optional(),
  PLAYBLAST_WEBHOOK_FORMAT: z.enum(['json', 'slack'], 'json or slack').default('json'),
  PLAYBLAST_WEBHOOK_ALLOW: allowList.default([]),
  PLAYBLAST_WEBHOOK_SECRET: z
    .string()
    .regex(
      /^(whsec_)?([A-Za-z0-9+/]{4}){8,}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
      'whsec_ and then at least 24 bytes in base64, as from `openssl rand -base64 32`',
    )
    .optional(),
  PLAYBLAST_REDIS_URL: redisUrl.optional(),
  PLAYBLAST_SERVER_URL: publicUrl.optional(),
  PLAYBLAST_RENDER_AHEAD: onOff.default(true),
  PLAYBLAST_DRAIN_SECONDS: wholeNumber(0, 86_400).default(25),
  PLAYBLAST_IDLE_TIMEOUT_SECONDS: wholeNumber(1, 86_400).default(60),
  PLAYBLAST_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'debug, info, warn, error or silent')
    .default('info'),
  PLAYBLAST_CHROMIUM: z.string().optional(),
  PLAYBLAST_CHROMIUM_SANDBOX: onOff.default(true),
  PLAYBLAST_FFMPEG: z.string().optional(),
  PLAYBLAST_BACKEND: z.enum(['gpu', 'mesa', 'swiftshader'], 'gpu, mesa or swiftshader').optional(),
  PLAYBLAST_RENDER_SLOTS: wholeNumber(0, 256).optional(),
  PLAYBLAST_CHUNK_TIMEOUT_SECONDS: wholeNumber(1, 86_400).default(300),
  PLAYBLAST_CHUNKS_PER_BROWSER: wholeNumber(1).default(500),
  PLAYBLAST_CACHE_BYTES: bytes.default(2048 * MIB),
  PLAYBLAST_MAX_TIMELINE_BYTES: bytes.default(128 * MIB),
  PLAYBLAST_MAX_ASSET_BYTES: bytes.default(512 * MIB),
  PLAYBLAST_MAX_UPLOAD_BYTES: bytes.default(1024 * MIB),
  PLAYBLAST_MAX_VERTICES: wholeNumber(1).default(DEFAULT_LIMITS.maxVertices),
  PLAYBLAST_MAX_TEXTURE_PIXELS: wholeNumber(0).default(DEFAULT_LIMITS.maxTexturePixels),
  PLAYBLAST_MAX_SOUNDS: wholeNumber(0).default(DEFAULT_LIMITS.maxSounds),
  PLAYBLAST_MAX_SOUND_SECONDS: wholeNumber(1).default(7200),
  PLAYBLAST_MAX_KEYS: wholeNumber(1).default(DEFAULT_LIMITS.maxKeys),
  PLAYBLAST_MAX_OBJECTS: wholeNumber(1).default(DEFAULT_LIMITS.maxObjects),
  PLAYBLAST_MAX_NESTING: wholeNumber(0, 256).default(DEFAULT_LIMITS.maxNesting),
  PLAYBLAST_MAX_INSTANCES: wholeNumber(0).default(DEFAULT_LIMITS.maxInstances),
  PLAYBLAST_MAX_SECTIONS: wholeNumber(1).default(DEFAULT_LIMITS.maxSections),
  PLAYBLAST_MAX_EVENTS: wholeNumber(0).default(DEFAULT_LIMITS.maxEvents),
  PLAYBLAST_MAX_PIXELS_PER_SIDE: wholeNumber(2, 8192).default(4096),
  PLAYBLAST_MAX_RENDER_FRAMES: wholeNumber(1).default(216_000),
  PLAYBLAST_MAX_SYNC_FRAMES: wholeNumber(1).default(3600),
  PLAYBLAST_MAX_QUEUED_JOBS: wholeNumber(1).default(100),
});

export const SETTING_NAMES: readonly string[] = Object.keys(settingsSchema.shape);
