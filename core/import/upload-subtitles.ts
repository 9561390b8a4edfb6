/** The files of subtitles in an upload, which are added once the rest has made a timeline. */
import type { ImportOptions } from '../document/format-options.js';
import type { Limits } from '../document/limits.js';
import { asDocument } from '../document/parse.js';
import type { TimelineDocument } from '../document/types.js';
import { PlayblastError, quote, type Warning } from '../error.js';
import { cuesInFrames, DEFAULT_SUBTITLE_FPS, lastEndOf } from '../format/subtitles/import.js';
import { languageFor, mergeSubtitles, type NamedSubtitles, readSubtitles } from './merge-subtitles.js';
import { inFile, labelOf, type UploadFile } from './upload.js';

export type UploadedSubtitles = ReadonlyMap<UploadFile, NamedSubtitles>;

interface WithSubtitles {
  readonly document: TimelineDocument;
  readonly used: ImportOptions;
  readonly warnings: readonly Warning[];
}

export async function findSubtitles(files: readonly UploadFile[], limits: Limits): Promise<UploadedSubtitles> {
  const found = new Map<UploadFile, NamedSubtitles>();
  for (const file of files.filter(({ part }) => part === 'timeline' || part === 'asset')) {
    const subtitles = await inFile(file.name, () => readSubtitles(file, limits));
    if (subtitles) found.set(file, subtitles);
  }
  return found;
}

/** An empty timeline that lasts as long as the subtitles do. */
export function timelineForSubtitles(
  subtitles: UploadedSubtitles,
  { fps = DEFAULT_SUBTITLE_FPS }: ImportOptions,
  limits: Limits,
): Omit<WithSubtitles, 'warnings'> {
  const frameCount = lastEndOf([...subtitles.values()].flatMap((file) => cuesInFrames(file, fps)));
  return { document: asDocument({ fps, frameCount, objects: [], tracks: [], sequences: {} }, limits), used: { fps } };
}

/** @throws PlayblastError if two files have one language, since the second would replace the first. */
export function addUploadedSubtitles(
  base: TimelineDocument,
  subtitles: UploadedSubtitles,
  options: ImportOptions,
  limits: Limits,
): WithSubtitles {
  let document = base;
  let used: ImportOptions = {};
  const warnings: Warning[] = [];
  const labels = new Map<string, string>();
  for (const [file, content] of subtitles) {
    const language = languageFor(document, content, options);
    if (labels.has(language)) {
      const both = `${quote(labels.get(language))} and ${quote(labelOf(file))} are both in ${quote(language)}`;
      const message = `${both}; name each file for its own language, such as scene.fr.srt`;
      throw new PlayblastError('invalid-option', message, { path: 'language' });
    }
    labels.set(language, labelOf(file));
    if (options.language !== undefined || content.language === undefined) used = { language };
    const merged = mergeSubtitles(document, language, cuesInFrames(content, document.fps), limits);
    document = merged.document;
    warnings.push(...content.warnings, ...merged.warnings);
  }
  return { document, used, warnings };
}
