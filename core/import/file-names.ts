/** Remembers the files that assets came from, since a game knows its assets by name and not by hash. */
import { assetsOf, assetUsesOf } from '../assets/references.js';
import { isAssetId } from '../assets/sniff.js';
import type { TimelineDocument } from '../document/types.js';
import { isEqual } from '../edit/difference.js';
import { stepsOf } from './file-paths.js';
import type { Upload } from './upload.js';

const MAX_NAME_LENGTH = 255;

/**
 * Gives `fileNames` an entry for each asset that has a file name and no name in the library. An asset that the `earlier`
 * version had keeps the entry that it had there, or its lack of one, so that sending a file again makes no new version.
 */
export function withFileNames(
  document: TimelineDocument,
  upload: Upload,
  earlier: () => TimelineDocument | undefined,
): TimelineDocument {
  const unnamed = new Set(
    assetUsesOf(document).flatMap(({ asset, library }) => (library === undefined ? [asset] : [])),
  );
  const before = unnamed.size > 0 ? earlier() : undefined;
  const known = new Set(before && assetsOf(before));
  const entries = [...unnamed].sort().flatMap((id) => {
    const fileName = stepsOf(upload.fileNameOf(id) ?? '')
      .at(-1)
      ?.slice(0, MAX_NAME_LENGTH);
    // `convert` writes the assets of a JSON document to files that are named by their ids.
    const sent = fileName && !isAssetId(fileName.split('.')[0]) ? fileName : undefined;
    const name = document.fileNames?.[id] ?? (known.has(id) ? before?.fileNames?.[id] : sent);
    return name ? [[id, name]] : [];
  });
  const { fileNames: old = {}, ...fields } = document;
  const fileNames = Object.fromEntries(entries);
  if (isEqual(old, fileNames)) return document;
  return entries.length > 0 ? { ...fields, fileNames } : fields;
}
