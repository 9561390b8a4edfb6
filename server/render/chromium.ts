import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Browser, launch, type Page } from 'puppeteer-core';
import type { PageProfile, PixelFormat, RenderPageApi } from '../../core/picture/types.js';
import type { RendererConfig } from '../config.js';
import type { Backend } from './backends.js';

declare const playblast: RenderPageApi;

/** Each has its own page, so that a still is drawn between two frames of a video and not after them all. */
export type Lane = 'video' | 'still';

export interface LaunchOptions {
  readonly executable: string;
  readonly backend: Backend;
  readonly config: RendererConfig;
  readonly scratchFolder: string;
  readonly pageUrl: string;
}

const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  // A slow frame is not a hang, and each chunk has a deadline of its own.
  '--disable-gpu-watchdog',
  // Nothing is ever shown, so the compositor needs no GL context.
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
  '--js-flags=--expose-gc',
];

export function launchBrowser(
  { executable, backend, config }: Omit<LaunchOptions, 'pageUrl' | 'scratchFolder'>,
  profile: string,
  flags: readonly string[] = FLAGS,
): Promise<Browser> {
  return launch({
    executablePath: executable,
    headless: /headless.shell/.test(executable) ? 'shell' : true,
    // Chromium exits when its pipe closes, even if this process is killed outright.
    pipe: true,
    userDataDir: profile,
    args: [...flags, ...backend.args, ...(config.sandbox ? [] : ['--no-sandbox'])],
    env: { ...config.childEnvironment, ...backend.environment },
    networkEnabled: false,
    defaultViewport: { width: 16, height: 16 },
    protocolTimeout: 0,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
}

/** One running browser and its render pages. After any failure, dispose of it and launch another. */
export class Chromium {
  private readonly pages = new Map<Lane, Promise<Page>>();
  private readonly death: Promise<never>;
  private die: (reason: Error) => void = () => undefined;
  private disposal: Promise<void> | undefined;
  isAlive = true;

  private constructor(
    private readonly browser: Browser,
    private readonly options: LaunchOptions,
    private readonly profile: string,
  ) {
    this.death = new Promise((_, reject) => {
      this.die = reject;
    });
    this.death.catch(() => this.dispose());
    browser.on('disconnected', () => this.die(new Error('Chromium exited')));
    // A wrapper script that is killed leaves the browser under it running, and connected.
    browser.process()?.once('exit', () => this.die(new Error('Chromium exited')));
  }

  static async launch(options: LaunchOptions): Promise<Chromium> {
    const profile = await mkdtemp(join(options.scratchFolder, 'chromium-'));
    try {
      return new Chromium(await launchBrowser(options, profile), options, profile);
    } catch (error) {
      await rm(profile, { recursive: true, force: true });
      throw error;
    }
  }

  async describe(): Promise<{ version: string; glRenderer: string }> {
    const glRenderer = await this.inPage('video', (page) => page.evaluate(() => playblast.renderer()));
    return { version: await this.browser.version(), glRenderer };
  }

  run(lane: Lane, script: string, format: PixelFormat, url: string): Promise<PageProfile> {
    return this.inPage(lane, (page) => page.evaluate((...args) => playblast.run(...args), script, format, url));
  }

  /** Stops it, with all its children. Whatever it was drawing fails. */
  dispose(): Promise<void> {
    this.isAlive = false;
    this.die(new Error('Chromium was stopped'));
    this.disposal ??= this.stop();
    return this.disposal;
  }

  private async inPage<T>(lane: Lane, use: (page: Page) => Promise<T>): Promise<T> {
    const page = this.pages.get(lane) ?? this.open();
    this.pages.set(lane, page);
    return Promise.race([this.death, page.then(use)]);
  }

  private async open(): Promise<Page> {
    const page = (this.pages.size === 0 && (await this.browser.pages())[0]) || (await this.browser.newPage());
    page.on('error', () => this.die(new Error('the render page crashed')));
    await page.goto(this.options.pageUrl);
    return page;
  }

  private async stop(): Promise<void> {
    const child = this.browser.process();
    if (child?.pid) {
      const exited = child.exitCode === null && child.signalCode === null ? once(child, 'exit') : undefined;
      try {
        // Puppeteer starts it as the leader of a process group, except on Windows.
        process.kill(process.platform === 'win32' ? child.pid : -child.pid, 'SIGKILL');
      } catch {
        // The whole group has already gone.
      }
      await exited;
    }
    await rm(this.profile, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
  }
}
