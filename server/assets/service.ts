import { MEDIA_TYPES } from '../../core/assets/sniff.js';
import { quote, type Warning } from '../../core/error.js';
import { type Caller, requireAccess, requireLiveCredential, requireScope } from '../auth/caller.js';
import type { Documents } from '../documents/documents.js';
import { ServiceError } from '../service-error.js';
import { assetTypeOf } from '../store/asset-files.js';
import type { Database } from '../store/database.js';
import type { AssetRepository } from './repository.js';
import type { ReceiveFiles, UploadArea } from './uploads.js';

export interface AssetServiceDependencies {
  readonly database: Pick<Database, 'transaction'>;
  readonly assets: AssetRepository;
  readonly uploadArea: UploadArea;
  readonly documents: Pick<Documents, 'run'>;
}

export interface AssetView {
  readonly id: string;
  /** The media type. */
  readonly type: string;
  /** In bytes. */
  readonly size: number;
  /** A model's animations. */
  readonly clips: readonly (string | number)[] | undefined;
  /** It is left out if there are none. */
  readonly warnings?: readonly Warning[];
}

/** Stores and finds models and sounds. */
export class AssetService {
  constructor(private readonly dependencies: AssetServiceDependencies) {}

  async create(caller: Caller, receive: ReceiveFiles, signal?: AbortSignal): Promise<AssetView> {
    const { database, assets, uploadArea, documents } = this.dependencies;
    requireAccess(caller, 'edit');
    return uploadArea.withFiles(receive, async (parts, environment) => {
      const { info, size, warnings, newAssets } = await documents.run('ingestAsset', [environment, parts], signal);
      database.transaction(() => {
        requireLiveCredential(caller);
        assets.add(newAssets);
        if (caller.link) assets.recordUpload(caller.link, info.id);
      });
      const asset = { id: info.id, type: MEDIA_TYPES[info.type], size, clips: info.model?.clips };
      return warnings.length > 0 ? { ...asset, warnings } : asset;
    });
  }

  /** A link may have only the assets that its timelines name. */
  fileOf(caller: Caller, assetId: string): { path: string; mediaType: string } {
    const { assets } = this.dependencies;
    const { link } = caller;
    requireAccess(caller, 'view');
    if (link) {
      const timelineId = assets.findLinkedUser(link, assetId);
      const target = link.folder === null ? 'timeline' : 'folder';
      if (!timelineId) throw new ServiceError('forbidden', `This link's ${target} does not use that asset.`);
      requireScope(caller, timelineId);
    }
    if (!assets.has(assetId)) throw new ServiceError('not-found', `There is no asset ${quote(assetId)}.`);
    const path = assets.pathOf(assetId);
    return { path, mediaType: MEDIA_TYPES[assetTypeOf(path)] };
  }
}
