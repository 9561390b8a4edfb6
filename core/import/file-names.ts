/** Remembers the files that assets came from, since a game knows its assets by name and not by hash. */
import { assetsOf, assetUsesOf } from '../assets/references.js';
import { isAssetId } from '../assets/sniff.js';
import type { TimelineDocument } from '../document/types.js';
import { isEqual } from '../edit/difference.js';
import { stepsOf } from './file-paths.js';
import type { Upload } from './upload.js';

const MAX_NAME_LENGTH = 255;
/** A client that has no name for a file sends one such as `blob`. */
const ASSET_ENDING = /\.(glb|gltf|fbx|wav|mp3|ogg|oga|opus|aac|m4a)$/i;

type OpenEarlier = () => TimelineDocument | undefined;

function sentName(upload: Upload, id: string): string | undefined {
  const name = stepsOf(upload.fileNameOf(id) ?? '').at(-1) ?? '';
  // `convert` writes the assets of a JSON document to files that are named by their ids.
  return ASSET_ENDING.test(name) && !isAssetId(name.split('.')[0]) ? name.slice(-MAX_NAME_LENGTH) : undefined;
}

/** A stored version may be damaged, and that must not stop the upload which repairs it. */
function openIfWhole(earlier: OpenEarlier): TimelineDocument | undefined {
  try {
    return earlier();
  } catch {
    return undefined;
  }
}

/**
 * Gives `fileNames` an entry for each asset that has a file name and no name in the library. An asset that the `earlier`
 * version had keeps the entry that it had there, or its lack of one, so that sending a file again makes no new version.
 */
export function withFileNames(document: TimelineDocument, upload: Upload, earlier: OpenEarlier): TimelineDocument {
  const unnamed = new Set(
    assetUsesOf(document).flatMap(({ asset, library }) => (library === undefined ? [asset] : [])),
  );
  const before = unnamed.size > 0 ? openIfWhole(earlier) : undefined;
  const known = new Set(before && assetsOf(before));
  const entries = [...unnamed].sort().flatMap((id) => {
    const name = document.fileNames?.[id] ?? (known.has(id) ? before?.fileNames?.[id] : sentName(upload, id));
    return name ? [[id, name]] : [];
  });
  const { fileNames: old = {}, ...fields } = document;
  const fileNames = Object.fromEntries(entries);
  if (isEqual(old, fileNames)) return document;
  return entries.length > 0 ? { ...fields, fileNames } : fields;
}
