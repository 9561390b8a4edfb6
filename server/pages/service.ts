import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { DEFAULT_LIMITS, type Limits } from '../../core/document/limits.js';
import { packageFile } from '../package-files.js';
import { ServiceError } from '../service-error.js';
import { sha256 } from '../sha256.js';
import { pageOf } from './layout.js';

/** A file that the build made for browsers. */
export interface Bundle {
  /** Its path under `dist/bundles`. */
  readonly path: string;
  readonly plain: Buffer;
  readonly gzipped: Buffer;
  readonly hash: string;
}

async function loadBundle(path: string): Promise<Bundle> {
  const plain = await readFile(packageFile(`dist/bundles/${path}`));
  const gzipped = await promisify(gzip)(plain);
  return { path, plain, gzipped, hash: sha256(plain).slice(0, 32) };
}

/** Gives the home page, and the files that pages load. All of them are public. */
export class PageService {
  private readonly bundles = new Map<string, Promise<Bundle>>();

  constructor(
    private readonly limits: Limits,
    /** Whether the server has a provider to sign in to. */
    private readonly hasSignIn: boolean,
  ) {}

  /** The page reads dropped files before it uploads them, so it is told to accept whatever this server does. */
  homePage(): string {
    const documentLimits = JSON.stringify(this.limits, Object.keys(DEFAULT_LIMITS));
    const body = `<script type="module" src="static/home.js"></script>
<playblast-home theme="auto" limits='${documentLimits}'${this.hasSignIn ? ' sign-in' : ''}></playblast-home>`;
    return pageOf('./', '<title>Playblast</title>', body);
  }

  /** Each bundle is read and compressed once. `path` is the program's own, never a user's. */
  bundle(path: string): Promise<Bundle> {
    const bundle = this.bundles.get(path) ?? loadBundle(path);
    this.bundles.set(path, bundle);
    return bundle;
  }

  /** `name` may come from a user. Only a file that lies in the static folder is given. */
  async staticFile(name: string): Promise<Bundle> {
    const path = `static/${name}`;
    if (this.bundles.has(path) || readdirSync(packageFile('dist/bundles/static')).includes(name)) {
      return this.bundle(path);
    }
    throw new ServiceError('not-found', 'There is no such file. If the server has been upgraded, reload the page.');
  }
}
