import { MEDIA_TYPES } from '../../core/assets/sniff.js';
import { quote, type Warning } from '../../core/error.js';
import { drawnHullWarnings, droppedFeatureWarnings } from '../../core/format/gltf/model-setup.js';
import { isClipFile } from '../../core/import/clip-files.js';
import type { AssetInfo } from '../../core/import/upload.js';
import type { AssetRepository } from '../assets/repository.js';
import type { ReceiveFiles, UploadArea } from '../assets/uploads.js';
import { type Caller, requireAccess, requireLiveCredential } from '../auth/caller.js';
import type { Clock } from '../clock.js';
import type { Documents } from '../documents/documents.js';
import { ServiceError } from '../service-error.js';
import type { Database } from '../store/database.js';
import type { ListPage, PageRequest } from '../timelines/list-page.js';
import { checkedName, findVersion } from './find-version.js';
import type { LibraryKind, LibraryUser, LibraryVersion } from './library.js';
import type { LibraryRepository } from './repository.js';

export interface LibraryServiceDependencies {
  readonly database: Pick<Database, 'transaction'>;
  readonly library: LibraryRepository;
  readonly assets: AssetRepository;
  readonly uploadArea: UploadArea;
  readonly documents: Pick<Documents, 'run'>;
  readonly clock: Clock;
}

export interface PublishRequest {
  readonly receive: ReceiveFiles;
  readonly message?: string;
  readonly signal?: AbortSignal;
}

export interface Published {
  readonly version: LibraryVersion;
  /** Whether this call gave the library the name. */
  readonly isNew: boolean;
  readonly warnings: readonly Warning[];
}

export interface LibraryEntry {
  readonly latest: LibraryVersion;
  /** The oldest is first. */
  readonly versions: readonly LibraryVersion[];
  readonly usedBy: readonly LibraryUser[];
}

const LISTED_USERS = 5;

function kindOf({ model }: AssetInfo): LibraryKind {
  if (!model) return 'sound';
  return isClipFile(model) ? 'clips' : 'model';
}

function modelWarnings({ model }: AssetInfo, name: string): Warning[] {
  return model ? [...droppedFeatureWarnings(model, name), ...drawnHullWarnings(model, name)] : [];
}

/** Timelines could not follow a name from a model to a sound. */
function checkSameKind(latest: LibraryVersion, kind: LibraryKind): void {
  if ((latest.kind === 'sound') === (kind === 'sound')) return;
  const [stored, sent] = kind === 'sound' ? ['model', 'sound'] : ['sound', 'model'];
  throw new ServiceError('conflict', `${quote(latest.name)} is a ${stored}, and this is a ${sent}. Use another name.`);
}

/** Publishes, lists and removes named assets. The library is the whole studio's, so no link may use it. */
export class LibraryService {
  constructor(private readonly dependencies: LibraryServiceDependencies) {}

  /** A file that equals the latest version makes no new one, and repairs the stored file. */
  async publish(caller: Caller, nameText: string, { receive, message, signal }: PublishRequest): Promise<Published> {
    const { database, library, assets, uploadArea, documents, clock } = this.dependencies;
    requireAccess(caller, 'member');
    const name = checkedName(nameText);
    return uploadArea.withFiles(receive, async (parts, environment) => {
      const { info, size, newAssets, ...read } = await documents.run('ingestAsset', [environment, parts], signal);
      const warnings = [...read.warnings, ...modelWarnings(info, name)];
      return database.transaction(() => {
        requireLiveCredential(caller);
        const latest = library.find(name);
        if (latest) checkSameKind(latest, kindOf(info));
        assets.add(newAssets);
        if (latest?.assetId === info.id) return { version: latest, isNew: false, warnings };
        const version: LibraryVersion = {
          name,
          version: (latest?.version ?? 0) + 1,
          assetId: info.id,
          kind: kindOf(info),
          mediaType: MEDIA_TYPES[info.type],
          size,
          clips: info.model?.clips ?? [],
          message: message ?? null,
          savedBy: caller.name,
          savedAt: clock.now(),
        };
        library.add(version);
        return { version, isNew: latest === undefined, warnings };
      });
    });
  }

  /** Lists latest versions, in the order of their names. Every word of `search` must be found. */
  list(caller: Caller, request: PageRequest & { search?: string; kind?: LibraryKind }): ListPage<LibraryVersion> {
    const { search = '', kind = null, limit, cursor = '' } = request;
    requireAccess(caller, 'member');
    const words = search.split(/\s+/).filter(Boolean);
    const after = Buffer.from(cursor, 'base64url').toString();
    const found = this.dependencies.library.list({ words, kind, after, limit: limit + 1 });
    const next = found.length > limit ? Buffer.from(found[limit - 1].name).toString('base64url') : null;
    return { items: found.slice(0, limit), next };
  }

  get(caller: Caller, name: string): LibraryEntry {
    const { library } = this.dependencies;
    requireAccess(caller, 'member');
    const latest = findVersion(library, name);
    return { latest, versions: library.versions(latest.name), usedBy: library.usersOf(latest.name) };
  }

  /** Forgets a name that no timeline uses. Its files stay for as long as an old version of a timeline holds them. */
  remove(caller: Caller, nameText: string): void {
    const { database, library } = this.dependencies;
    requireAccess(caller, 'admin');
    database.transaction(() => {
      const { name } = findVersion(library, nameText);
      const ids = library.usersOf(name).map(({ timelineId }) => timelineId);
      if (ids.length > 0) {
        const more = ids.length > LISTED_USERS ? ` and ${ids.length - LISTED_USERS} more` : '';
        const listed = ids.slice(0, LISTED_USERS).join(', ');
        throw new ServiceError('conflict', `${quote(name)} is still used by ${listed}${more}.`);
      }
      library.remove(name);
    });
  }
}
