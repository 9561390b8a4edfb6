/** Names a document's assets by id. */
import { isLibraryReference } from '../assets/library-names.js';
import { type AssetReference, type AssetUse, assetReferences, mapAssets } from '../assets/references.js';
import { isAssetId } from '../assets/sniff.js';
import { nearestName } from '../document/nearest-name.js';
import type { TimelineDocument } from '../document/types.js';
import { PlayblastError, quote } from '../error.js';
import { resolveLibraryReference } from './link-library.js';
import { bindNodeNames } from './rebind/node-names.js';
import type { AssetInfo, AssetTools, Upload } from './upload.js';

export interface LinkTools extends AssetTools {
  /** Opens the version that the upload is saved over, which tells what the index of a node meant. */
  readonly openEarlier?: () => TimelineDocument;
}

async function resolve(upload: Upload, asset: string, path: string): Promise<AssetInfo | undefined> {
  const file = upload.find(asset);
  const info = file ? await upload.assetOf(file) : upload.known(asset);
  if (info || (upload.tools.trustsIds && isAssetId(asset))) return info;
  const names = upload.files.flatMap(({ name, part }) => (name && part === 'asset' ? [name] : []));
  const message = isAssetId(asset)
    ? `the asset ${asset} is not stored here, and is none of the files given`
    : `none of the files given is named ${quote(asset)}${nearestName(asset, names)}`;
  throw new PlayblastError('missing-file', message, { path });
}

function checkKind(info: AssetInfo, { asset, kind, path }: AssetReference): void {
  if ((kind === 'model') === (info.type === 'glb')) return;
  const message = `expected a ${kind}, but ${quote(asset)} is a ${info.model ? 'model' : 'sound'}`;
  throw new PlayblastError('invalid-document', message, { path });
}

/** The result names each asset by its id, and each node by its index. It has yet to be checked. */
export async function linkAssets(document: TimelineDocument, upload: Upload): Promise<TimelineDocument> {
  const infos = new Map<string, AssetInfo | undefined>();
  /** What takes the place of each file name and each `library:NAME`. A file of the upload has no name in the library. */
  const uses = new Map<string, AssetUse>();
  for (const reference of assetReferences(document)) {
    const { asset, path } = reference;
    if (!infos.has(asset)) {
      const named = isLibraryReference(asset) ? await resolveLibraryReference(upload, asset, path) : undefined;
      const found = named ? upload.known(named.asset) : await resolve(upload, asset, path);
      infos.set(asset, found);
      if (named) uses.set(asset, named);
      else if (found && found.id !== asset) uses.set(asset, { asset: found.id });
    }
    const info = infos.get(asset);
    if (!info) continue;
    upload.want(info.id);
    checkKind(info, reference);
  }
  const linked = uses.size > 0 ? mapAssets(document, ({ asset }) => uses.get(asset)) : document;
  const fromLibrary = document.objects.filter((object) => object.kind === 'model' && isLibraryReference(object.asset));
  const ids = new Set(fromLibrary.map(({ id }) => id));
  const { openEarlier }: LinkTools = upload.tools;
  return bindNodeNames(linked, (id) => upload.known(id), ids, openEarlier);
}
