/** Turns the settings into the configuration. No other module reads the environment. */
import { availableParallelism, homedir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import type { Limits } from '../core/document/limits.js';
import { nearestName } from '../core/document/nearest-name.js';
import { quote } from '../core/error.js';
import { ServiceError } from './service-error.js';
import { MIB, SETTING_NAMES, settingsSchema } from './settings.js';
import { readSignInConfig, type SignInConfig } from './sign-in-config.js';
import type { Approver } from './sign-in-settings.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** What is needed to find and run Chromium and ffmpeg. */
export interface ProgramConfig {
  readonly chromium: string | undefined;
  readonly ffmpeg: string | undefined;
  /** Where a downloaded Chromium is kept. */
  readonly downloadFolder: string;
  /** What children inherit: the environment without the service's own settings, which hold its secrets. */
  readonly childEnvironment: Environment;
}

export interface RendererConfig extends ProgramConfig {
  readonly sandbox: boolean;
  /** Undefined tries each, the fastest first. */
  readonly backend: 'gpu' | 'mesa' | 'swiftshader' | undefined;
  /** How many browsers draw at once: `PLAYBLAST_RENDER_SLOTS`. */
  readonly slots: number;
  readonly chunkTimeoutMs: number;
  readonly chunksPerBrowser: number;
}

export interface ServiceLimits extends Limits {
  readonly maxTimelineBytes: number;
  readonly maxAssetBytes: number;
  readonly maxUploadBytes: number;
  readonly maxSoundSeconds: number;
  readonly maxPixelsPerSide: number;
  readonly maxRenderFrames: number;
  readonly maxSyncFrames: number;
  readonly maxQueuedJobs: number;
}

/** Make one with `readConfig`. Its fields may change in any release. */
export interface Config {
  readonly port: number;
  readonly host: string;
  readonly dataFolder: string;
  readonly token: string | undefined;
  /** The address that users reach the server at, with no slash at the end. */
  readonly publicUrl: string | undefined;
  readonly trustProxy: boolean;
  /** Undefined if nobody can sign in. */
  readonly signIn: SignInConfig | undefined;
  /** With undefined, everyone whose role allows it may approve. */
  readonly approvers: readonly Approver[] | undefined;
  /** The webhook that is told of every timeline. */
  readonly webhookUrl: string | undefined;
  readonly webhookFormat: 'json' | 'slack';
  readonly webhookAllow: readonly string[];
  readonly webhookSecret: string | undefined;
  /** With this, a server hands its drawing to a farm. */
  readonly redisUrl: string | undefined;
  /** Where a worker finds its server, with no slash at the end. */
  readonly serverUrl: string | undefined;
  /** Whether a shared timeline is rendered before anyone opens it. */
  readonly rendersAhead: boolean;
  readonly drainMs: number;
  /** How long an upload or a download may stand still. */
  readonly idleTimeoutMs: number;
  readonly logLevel: string;
  readonly cacheBytes: number;
  readonly renderer: RendererConfig;
  readonly limits: ServiceLimits;
  /** Warnings about variables that look like settings and are not. */
  readonly warnings: readonly string[];
}

/** One software renderer keeps three or four cores busy, and may need this much memory. */
const CORES_PER_BROWSER = 3;
const BYTES_PER_BROWSER = 1024 * MIB;

function browserCountForMachine(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(1, Math.floor(Math.min(256, availableParallelism() / CORES_PER_BROWSER, memory / BYTES_PER_BROWSER)));
}

/** The value is left out if it may hold a secret. */
function describeFault(name: string, expected: string, environment: Environment): string {
  const value = environment[name];
  const maybeSecret = /TOKEN|SECRET|REDIS|WEBHOOK_URL/.test(name) || value?.includes('@');
  return maybeSecret ? `${name}: expected ${expected}` : `${name}: expected ${expected}, found ${quote(value)}`;
}

/**
 * Reads and checks the settings. An empty variable counts as unset.
 *
 * @throws ServiceError naming each bad one.
 */
export function readConfig(environment: Environment = process.env): Config {
  const given = Object.entries(environment).filter(([, value]) => value !== undefined && value !== '');
  const isOurs = ([name]: [string, unknown]): boolean => name.startsWith('PLAYBLAST_');
  const { data: settings, error } = settingsSchema.safeParse(Object.fromEntries(given));
  if (error) {
    const faults = error.issues.map(({ path, message }) => describeFault(String(path[0]), message, environment));
    throw new ServiceError('invalid-setting', faults.join('\n'));
  }
  return {
    port: settings.PORT,
    host: settings.HOST,
    dataFolder: resolve(settings.PLAYBLAST_DATA),
    token: settings.PLAYBLAST_TOKEN,
    publicUrl: settings.PLAYBLAST_PUBLIC_URL,
    trustProxy: settings.PLAYBLAST_TRUST_PROXY,
    signIn: readSignInConfig(settings),
    approvers: settings.PLAYBLAST_APPROVERS,
    webhookUrl: settings.PLAYBLAST_WEBHOOK_URL,
    webhookFormat: settings.PLAYBLAST_WEBHOOK_FORMAT,
    webhookAllow: settings.PLAYBLAST_WEBHOOK_ALLOW,
    webhookSecret: settings.PLAYBLAST_WEBHOOK_SECRET,
    redisUrl: settings.PLAYBLAST_REDIS_URL,
    serverUrl: settings.PLAYBLAST_SERVER_URL,
    rendersAhead: settings.PLAYBLAST_RENDER_AHEAD,
    drainMs: settings.PLAYBLAST_DRAIN_SECONDS * 1000,
    idleTimeoutMs: settings.PLAYBLAST_IDLE_TIMEOUT_SECONDS * 1000,
    logLevel: settings.PLAYBLAST_LOG_LEVEL,
    cacheBytes: settings.PLAYBLAST_CACHE_BYTES,
    renderer: {
      chromium: settings.PLAYBLAST_CHROMIUM,
      ffmpeg: settings.PLAYBLAST_FFMPEG,
      downloadFolder: join(environment.XDG_CACHE_HOME || join(environment.HOME || homedir(), '.cache'), 'playblast'),
      childEnvironment: Object.fromEntries(given.filter((entry) => !isOurs(entry))),
      sandbox: settings.PLAYBLAST_CHROMIUM_SANDBOX && process.getuid?.() !== 0,
      backend: settings.PLAYBLAST_BACKEND,
      slots: settings.PLAYBLAST_RENDER_SLOTS ?? browserCountForMachine(),
      chunkTimeoutMs: settings.PLAYBLAST_CHUNK_TIMEOUT_SECONDS * 1000,
      chunksPerBrowser: settings.PLAYBLAST_CHUNKS_PER_BROWSER,
    },
    limits: {
      maxTimelineBytes: settings.PLAYBLAST_MAX_TIMELINE_BYTES,
      maxAssetBytes: settings.PLAYBLAST_MAX_ASSET_BYTES,
      maxUploadBytes: settings.PLAYBLAST_MAX_UPLOAD_BYTES,
      maxVertices: settings.PLAYBLAST_MAX_VERTICES,
      maxTexturePixels: settings.PLAYBLAST_MAX_TEXTURE_PIXELS,
      maxSounds: settings.PLAYBLAST_MAX_SOUNDS,
      maxSoundSeconds: settings.PLAYBLAST_MAX_SOUND_SECONDS,
      maxKeys: settings.PLAYBLAST_MAX_KEYS,
      maxObjects: settings.PLAYBLAST_MAX_OBJECTS,
      maxNesting: settings.PLAYBLAST_MAX_NESTING,
      maxInstances: settings.PLAYBLAST_MAX_INSTANCES,
      maxSections: settings.PLAYBLAST_MAX_SECTIONS,
      maxEvents: settings.PLAYBLAST_MAX_EVENTS,
      maxPixelsPerSide: settings.PLAYBLAST_MAX_PIXELS_PER_SIDE,
      maxRenderFrames: settings.PLAYBLAST_MAX_RENDER_FRAMES,
      maxSyncFrames: settings.PLAYBLAST_MAX_SYNC_FRAMES,
      maxQueuedJobs: settings.PLAYBLAST_MAX_QUEUED_JOBS,
    },
    warnings: given
      .filter((entry) => isOurs(entry) && !SETTING_NAMES.includes(entry[0]))
      .map(([name]) => `${name} is not a setting${nearestName(name, SETTING_NAMES)}`),
  };
}
