/** Makes one timeline of all the files of an upload. The server and the command line come through here. */

import { shortLibraryName } from '../assets/library-names.js';
import { type Assets, assetsOf } from '../assets/references.js';
import { sniffAsset } from '../assets/sniff.js';
import { actionOf, withAction } from '../document/cut.js';
import { type ImportOptions, readImportOptions } from '../document/format-options.js';
import { DEFAULT_LIMITS, type Limits } from '../document/limits.js';
import { asDocument } from '../document/parse.js';
import type { TimelineDocument } from '../document/types.js';
import { PlayblastError, quote, type Warning } from '../error.js';
import { type Decoded, finishImport } from '../format/decode.js';
import { isDump } from '../format/dump/read.js';
import { assetId } from '../format/gltf/asset-id.js';
import { fovOption, SUBJECT_ID } from '../format/subject/staging.js';
import type { ReadableFormat } from '../format/table.js';
import { soundCues } from '../sound/cues.js';
import { makeCutscene } from './cutscene.js';
import { addExtraAssets } from './extra-assets.js';
import { withFileNames } from './file-names.js';
import { addFollowCamera, updateFollowCamera } from './follow-camera.js';
import { lineUp } from './line-up.js';
import { constraintWarnings } from './lineage/baked-constraints.js';
import type { MergeContext } from './lineage/export-records.js';
import type { LinkTools } from './link-assets.js';
import { resolveStored, withLibraryNames } from './link-library.js';
import { mergeScene } from './merge-document.js';
import { mergeDumps } from './merge-dumps.js';
import { missingJointWarnings } from './missing-joints.js';
import { checkModelUse, unmatchedJointWarnings } from './model-use.js';
import { type NamedDump, readNamedDump } from './named-dump.js';
import { readScene } from './read-scene.js';
import { followReplacedModels } from './rebind/replace-asset.js';
import { inFile, labelOf, readPartName, Upload, type UploadFile } from './upload.js';
import { playClipFiles, playTimelineFile, takeClipFiles } from './upload-clips.js';
import {
  addUploadedSubtitles,
  findSubtitles,
  timelineForSubtitles,
  type UploadedSubtitles,
} from './upload-subtitles.js';

export interface ImportContext extends Partial<LinkTools>, MergeContext {
  readonly limits?: Partial<Limits>;
  /** The timeline to merge into. */
  readonly base?: TimelineDocument;
  /** Stored assets, each an id or `library:NAME`, to use as if they were `asset` parts. */
  readonly stored?: readonly string[];
}

export interface ImportedFiles extends Omit<Decoded, 'format'> {
  /** Of the `timeline` part; `dump` if there are only named dumps. */
  readonly format: ReadableFormat;
  /** The files of the upload that the document names, by id. A `.gltf` has been packed into a `.glb`. */
  readonly assets: Assets;
}

/** An import under way. */
interface ImportState {
  document: TimelineDocument | undefined;
  format: ImportedFiles['format'];
  used: ImportOptions;
  readonly warnings: Warning[];
  readonly upload: Upload;
  readonly options: ImportOptions;
  readonly limits: Limits;
}

const ACTION_WARNING: Warning = {
  code: 'merged-into-action',
  message:
    'The timeline has been re-cut, and these keys went into its uncut action. ' +
    'If the file came from an export as cut, it is now cut twice: export with uncut=true instead.',
};

function checkParts(files: readonly UploadFile[]): void {
  const seen = new Set<string>();
  for (const { part } of files) {
    const { purpose, id } = readPartName(part) ?? {};
    const slot = purpose === 'camera' || purpose === 'actor' ? `dump ${id}` : part;
    if (!purpose)
      throw new PlayblastError(
        'invalid-option',
        `expected timeline, asset, camera.NAME, actor.NAME or model.NAME, found ${quote(part)}`,
        { path: 'part' },
      );
    if (seen.has(slot) && purpose !== 'asset')
      throw new PlayblastError('invalid-option', `${quote(id ?? part)} is given twice`, { path: 'part' });
    seen.add(slot);
  }
}

/** Gives `after` with the parts of each replaced model on that model's new file. */
function followModels(state: ImportState, before: TimelineDocument, after: TimelineDocument): TimelineDocument {
  const { document, warnings } = followReplacedModels(before, after, (id) => state.upload.known(id));
  state.warnings.push(...warnings);
  return document;
}

async function readTimelinePart(state: ImportState, file: UploadFile): Promise<void> {
  const scene = await readScene(file, state.upload, state.options, state.limits);
  const { document, warnings } = state.document
    ? lineUp(state.document, { ...scene, document: actionOf(scene.document) })
    : scene;
  state.format = scene.format;
  const base = state.document;
  const merged = base && mergeScene(base, document, scene.format, (id) => state.upload.known(id));
  state.document = base && merged ? followModels(state, base, merged) : document;
  state.used = scene.used;
  state.warnings.push(...warnings);
}

/**
 * Cameras stay in their order, since the first is the one looked through. Actors are sorted, so that sending them in
 * another order makes no new version.
 */
function inCutsceneOrder(files: readonly UploadFile[]): UploadFile[] {
  const cameras = files.filter(({ part }) => !part.startsWith('actor.'));
  const actors = files.filter(({ part }) => part.startsWith('actor.'));
  return [...cameras, ...actors.sort((a, b) => (a.part < b.part ? -1 : 1))];
}

async function readDumps(state: ImportState, files: readonly UploadFile[], context: MergeContext): Promise<void> {
  const { options, limits } = state;
  const dumps: NamedDump[] = [];
  for (const file of inCutsceneOrder(files)) {
    const { purpose, id = SUBJECT_ID } = readPartName(file.part) ?? {};
    const own = purpose === 'timeline' ? options : { ...options, subject: purpose as 'camera' | 'actor' };
    const read = await inFile(labelOf(file), () => readNamedDump(id, file.bytes, own, state.document, limits));
    dumps.push(read);
    state.warnings.push(...read.warnings.map(({ code, message }) => ({ code, message: `${id}: ${message}` })));
  }
  const { fov, used } = fovOption(options);
  const { subject, ...settings } = dumps[0].settings;
  state.used = { ...state.used, ...settings, ...used };
  if (files[0].part === 'timeline') state.used = { ...state.used, subject };
  const merged = state.document && mergeDumps(state.document, dumps, fov, context);
  state.document = merged?.document ?? makeCutscene(dumps, fov);
  state.warnings.push(...(merged?.warnings ?? []));
}

/** For an upload with no other timeline. Unless the subtitles are merged into one, they get an empty one. */
function takeSubtitlesAsTimeline(state: ImportState, subtitles: UploadedSubtitles): void {
  if (subtitles.size === 0) return;
  const [, { format }] = [...subtitles].find(([{ part }]) => part === 'timeline') ?? [...subtitles][0];
  state.format = format;
  if (state.document) return;
  const { document, used } = timelineForSubtitles(subtitles, state.options, state.limits);
  state.document = document;
  state.used = used;
}

/** Adds the models, sounds and clips that the timeline does not name. Clips come last, since they need their models. */
async function addUnnamedFiles(
  state: ImportState,
  own: TimelineDocument,
  stored: readonly string[],
): Promise<TimelineDocument> {
  const { upload, options, limits } = state;
  const { ids, libraryNames } = await resolveStored(upload, stored);
  const clipFiles = await takeClipFiles(upload, ids);
  const others = ids.filter((id) => !clipFiles.some(({ info }) => info.id === id));
  const objectNames = new Map([...libraryNames].map(([id, name]) => [id, shortLibraryName(name)]));
  const extras = await addExtraAssets(own, upload, others, options, limits, objectNames);
  const dressed = followModels(state, own, extras.document);
  const timeline = upload.files.find(({ part }) => part === 'timeline');
  const animated = timeline && (await playTimelineFile(dressed, own, timeline, upload, options));
  const played = playClipFiles(animated?.document ?? dressed, clipFiles, upload);
  state.used = { ...state.used, ...extras.used };
  state.warnings.push(...upload.warnings, ...extras.warnings, ...(animated?.warnings ?? []), ...played.warnings);
  state.warnings.push(...unmatchedJointWarnings(played.document, (id) => upload.known(id)));
  return withLibraryNames(played.document, libraryNames);
}

/** It comes last, since any other file of the upload may have brought a camera. */
function followSubject(state: ImportState, document: TimelineDocument, isMerge: boolean): TimelineDocument {
  const { upload, limits } = state;
  if (!upload.files.some(({ part, bytes }) => part === 'timeline' && sniffAsset(bytes))) return document;
  const checked = asDocument(document, limits);
  if (isMerge) return updateFollowCamera(checked, (id) => upload.known(id));
  const followed = addFollowCamera(checked, (id) => upload.known(id));
  state.warnings.push(...followed.warnings);
  return followed.document;
}

/**
 * Reads a timeline of any format, glTF too, with its models, sounds and subtitles; or makes a cutscene of named dumps.
 *
 * @throws PlayblastError naming the file and the cause.
 */
export async function importFiles(
  allFiles: readonly UploadFile[],
  importOptions: ImportOptions = {},
  context: ImportContext = {},
): Promise<ImportedFiles> {
  checkParts(allFiles);
  const options = readImportOptions(importOptions);
  const limits = { ...DEFAULT_LIMITS, ...context.limits };
  const subtitles = await findSubtitles(allFiles, limits);
  const files = allFiles.filter((file) => !subtitles.has(file));
  const upload = new Upload(files, { hash: assetId, ...context }, limits);
  const state: ImportState = {
    document: context.base && actionOf(context.base),
    format: 'dump',
    used: {},
    warnings: [],
    upload,
    options,
    limits,
  };
  // Models come first: that claims their own files, and lets a document name a file by its id.
  for (const file of files) if (file.part === 'asset' && sniffAsset(file.bytes)) await upload.assetOf(file);
  const timeline = files.find(({ part }) => part === 'timeline');
  const mergesAsDump = timeline && context.base && isDump(timeline.bytes, limits);
  if (timeline && !mergesAsDump) await readTimelinePart(state, timeline);
  const dumps = files.filter((file) => /^(camera|actor)\./.test(file.part) || (mergesAsDump && file === timeline));
  if (dumps.length > 0) await readDumps(state, dumps, { ...context, timeline: context.base });
  if (!timeline && dumps.length === 0) takeSubtitlesAsTimeline(state, subtitles);
  if (!state.document)
    throw new PlayblastError('invalid-option', 'expected a part named timeline, camera.NAME or actor.NAME', {
      path: 'part',
    });
  const whole = await addUnnamedFiles(state, state.document, context.stored ?? []);
  const followed = followSubject(state, whole, context.base !== undefined);
  const recut = context.base ? withAction(context.base, followed) : followed;
  const subtitled = addUploadedSubtitles(recut, subtitles, options, limits);
  const named = withFileNames(subtitled.document, upload, () => context.base ?? context.openEarlier?.());
  const data = asDocument(named, limits);
  state.warnings.push(...subtitled.warnings, ...missingJointWarnings(data, (id) => upload.known(id)));
  const mayBeBaked = dumps.length > 0 || (state.format !== 'json' && state.format !== 'timeline');
  if (context.base && mayBeBaked) state.warnings.push(...constraintWarnings(asDocument(context.base, limits), data));
  if (context.base?.cut && ['glb', 'fbx', 'chan'].includes(state.format)) state.warnings.push(ACTION_WARNING);
  const used = { ...state.used, ...subtitled.used };
  const decoded = finishImport({ data, used, warnings: state.warnings }, options, limits);
  checkModelUse(decoded.document, (id) => upload.known(id));
  soundCues(decoded.document, limits.maxSounds);
  const needed = new Set(assetsOf(decoded.document));
  const assets = new Map([...upload.assets].filter(([id]) => needed.has(id)));
  // These warnings are stored and sent as they are, and the API shows a warning as a code and a message.
  const warnings = decoded.warnings.map(({ code, message }) => ({ code, message }));
  return { ...decoded, format: state.format, assets, warnings };
}
