/** All the work on documents, which may take seconds. It runs in worker threads, so that it stalls no request. */

import { existsSync, readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { describeField } from '../../core/analyze/describe-field.js';
import { diff } from '../../core/analyze/diff.js';
import { checkExportWork } from '../../core/analyze/export-work.js';
import { lintReport } from '../../core/analyze/lint.js';
import { sheetFrames } from '../../core/analyze/sheet-frames.js';
import { type Shot, shotsOf } from '../../core/analyze/shots.js';
import { WorkBudget } from '../../core/analyze/work-budget.js';
import { actionOf } from '../../core/document/cut.js';
import type { ExportOptions } from '../../core/document/format-options.js';
import { type Limits, NO_LIMITS } from '../../core/document/limits.js';
import type { Marker, TimelineDocument } from '../../core/document/types.js';
import type { Command } from '../../core/edit/command.js';
import { actionTemplateOf } from '../../core/edit/cut-list.js';
import { findTimeChanges, type TimeChange } from '../../core/edit/time-changes.js';
import { type Conformed, conform } from '../../core/editorial/conform.js';
import { type CutFormat, writeCut } from '../../core/editorial/formats.js';
import type { CutOptions } from '../../core/editorial/outgoing-cut.js';
import { findShotMovie } from '../../core/editorial/shot-movie.js';
import { PlayblastError } from '../../core/error.js';
import { eventsBetween } from '../../core/evaluate/events.js';
import { Player } from '../../core/evaluate/player.js';
import { decode } from '../../core/format/decode.js';
import type { ModelInfo } from '../../core/format/gltf/inspect.js';
import type { Encoded } from '../../core/format/result.js';
import { assetsToWrite, type WritableFormat, writeFormat } from '../../core/format/table.js';
import { type ExportWithKeys, exportRecordsOf } from '../../core/import/lineage/export-records.js';
import { editedImports, findImportedKeys, type ImportRef } from '../../core/import/lineage/imports.js';
import type { FrameRange } from '../../core/math/range.js';
import type { Picture, ShotMovie } from '../../core/picture/options.js';
import { type Cue, soundCues } from '../../core/sound/cues.js';
import { type Chunk, toChunk, toVideoChunk, type VideoChunk } from '../renderer/chunk.js';
import { readAssetInfo } from '../store/asset-files.js';
import { checkFilesSync, readCheckedFile } from '../store/integrity.js';
import { DocumentCache, type DocumentFile } from './document-cache.js';
import { type EditEnvironment, editDocument } from './edit-document.js';
import type { ImportEnvironment } from './import-tools.js';
import { type Ingested, type IngestRequest, type IngestResult, ingest, ingestAsset } from './ingest.js';
import { lintModelsOf } from './lint-models.js';
import { storedSizes } from './model-sizes.js';
import { type KeyedShot, keyShots } from './picture-keys.js';
import { shotsForChunks } from './scripting.js';
import { type FingerprintedShot, fingerprintShots } from './shot-fingerprints.js';
import { THUMBNAIL_PICTURE, thumbnailScene } from './thumbnail-scene.js';
import { type AssetUpdate, type UpdatedDocument, updateAsset } from './update-asset.js';

export type { DocumentFile };

const THUMBNAIL_SCENE_BYTES = 1000;
const MAX_ANSWER_LENGTH = 100_000_000;
/** The budget of a diff, a lint or an export, in the units of a `WorkBudget`. */
const ANALYSIS_WORK = 1_000_000_000;
/** The budget for shots is smaller, since pages wait for them. */
const SHOTS_WORK = 200_000_000;

/** Each method is a task. Large answers are JSON text, which the main thread passes on without parsing. */
export class Tasks {
  readonly #documents = new DocumentCache();
  readonly #throwIfStopped: (() => void) | undefined;

  /** The tasks that play a timeline call `throwIfStopped` on every frame. */
  constructor(throwIfStopped?: () => void) {
    this.#throwIfStopped = throwIfStopped;
  }

  /** `base` is the version to merge into, and `earlier` is the one that the upload is saved over. */
  async ingest(request: IngestRequest, base: DocumentFile | undefined, earlier?: DocumentFile): Promise<Ingested> {
    const openEarlier = earlier && ((): TimelineDocument => this.#documents.open(earlier).document);
    return this.#keep(await ingest(request, base && this.#documents.open(base).document, openEarlier));
  }

  async updateAsset(environment: ImportEnvironment, file: DocumentFile, update: AssetUpdate): Promise<UpdatedDocument> {
    const { result, ...outcome } = await updateAsset(environment, this.#documents.open(file).document, update);
    return { ...outcome, ingested: result && this.#keep(result) };
  }

  /** The result is undefined if the commands change nothing. */
  async edit(
    environment: EditEnvironment,
    file: DocumentFile,
    commands: readonly Command[],
  ): Promise<Ingested | undefined> {
    const result = await editDocument(environment, this.#documents.open(file).document, commands);
    return result && this.#keep(result);
  }

  /** Works out the re-cut that the OTIO file or the EDL at `path` asks for. */
  conform(file: DocumentFile, path: string, earlier: readonly DocumentFile[], exportedFrom?: DocumentFile): Conformed {
    const open = (version: DocumentFile): TimelineDocument => this.#openForCutting(version);
    function* openEarlier(): Generator<TimelineDocument> {
      for (const version of earlier) yield open(version);
    }
    const options = { earlier: openEarlier(), exportedFrom: exportedFrom && open(exportedFrom) };
    return conform(open(file), readFileSync(path), options);
  }

  writeCut(file: DocumentFile, format: CutFormat, options: CutOptions): Uint8Array {
    return writeCut(this.#openForCutting(file), format, options);
  }

  shotMovie(file: DocumentFile, shot: string, handles: number | undefined): ShotMovie {
    return findShotMovie(this.#openForCutting(file), shot, handles);
  }

  readonly ingestAsset = ingestAsset;

  /** Writes a document in any format of the table, with the assets that it embeds or takes joints from. */
  async encode(
    file: DocumentFile,
    format: WritableFormat,
    options: ExportOptions,
    limits: Limits,
    isUncut = false,
  ): Promise<Encoded & { exportRecords: ExportWithKeys[] }> {
    const opened = this.#documents.open(file);
    const document = isUncut ? actionOf(opened.document) : opened.document;
    const template = document === opened.document ? opened.template : actionTemplateOf(opened.document);
    checkExportWork(document, template, format, options, this.#budget(ANALYSIS_WORK, `export as ${format}`));
    const assets = new Map(assetsToWrite(document, format).map((id) => [id, readCheckedFile(file.assets[id], id)]));
    const encoded = await writeFormat(document, format, { ...options, assets }, limits);
    const exportRecords = format === 'dump' ? exportRecordsOf(document, options, encoded.bytes, NO_LIMITS) : [];
    return { ...encoded, exportRecords };
  }

  editedImports(file: DocumentFile): ImportRef[] {
    return editedImports(this.#documents.open(file).document);
  }

  /** The keys of each import, if a version still has them. `history` holds the versions' paths, the oldest first. */
  importedKeys(history: readonly string[], imports: readonly ImportRef[]): (Uint8Array | undefined)[] {
    const documents = new LRUCache<string, TimelineDocument>({
      max: 8,
      memoMethod: (path): TimelineDocument => decode(readCheckedFile(path), {}, NO_LIMITS).document,
    });
    const paths = history.filter((path) => existsSync(path));
    return imports.map((wanted) => findImportedKeys(wanted, paths.length, (index) => documents.memo(paths[index])));
  }

  cues(file: DocumentFile): Cue[] {
    return soundCues(this.#documents.open(file).document, NO_LIMITS.maxSounds);
  }

  state(file: DocumentFile, frame: number, isExplained: boolean): string {
    const player = new Player(this.#documents.open(file).template);
    player.seek(frame);
    const state = player.state();
    return JSON.stringify(isExplained ? { ...state, explain: player.explain() } : state);
  }

  field(file: DocumentFile, range: FrameRange): string {
    return JSON.stringify({ segments: describeField(this.#documents.open(file).template, range) });
  }

  events(file: DocumentFile, { start, end }: FrameRange): string {
    const events = eventsBetween(this.#documents.open(file).template, start, end);
    let size = 0;
    const texts = events.map((event) => {
      const text = JSON.stringify(event);
      size += text.length;
      // A loop repeats its payloads, so a small file can make an answer of any size.
      if (size > MAX_ANSWER_LENGTH)
        throw new PlayblastError('invalid-option', 'these events are too large to send at once; ask for fewer frames', {
          path: 'to',
        });
      return text;
    });
    return `{"events":[${texts.join()}]}`;
  }

  async lint(file: DocumentFile): Promise<string> {
    const { document, template } = this.#documents.open(file);
    const models = await lintModelsOf(document, (id) => readCheckedFile(file.assets[id], id));
    return JSON.stringify(lintReport(document, template, this.#budget(ANALYSIS_WORK, 'lint'), models));
  }

  /** The script of a still. Its burn-ins are painted as it is drawn. */
  async chunk(file: DocumentFile, frames: readonly number[], picture: Picture): Promise<Chunk> {
    const { template } = this.#documents.open(file);
    const scripter = await this.#documents.scripterOf(file);
    return toChunk(scripter.script(frames, picture), template.rate, file.assets);
  }

  /** The script of a small picture of one stored model. */
  async thumbnailChunk(assetId: string, path: string): Promise<Chunk> {
    const file = { hash: `thumbnail of ${assetId}`, path: '', assets: { [assetId]: path } };
    checkFilesSync(file.assets);
    const { model } = readAssetInfo(assetId, path);
    this.#documents.add(file.hash, thumbnailScene(assetId, model as ModelInfo), THUMBNAIL_SCENE_BYTES);
    return this.chunk(file, [0], THUMBNAIL_PICTURE);
  }

  async videoChunk(file: DocumentFile, frames: readonly number[], picture: Picture): Promise<VideoChunk> {
    const { template } = this.#documents.open(file);
    const scripter = await this.#documents.scripterOf(file);
    return toVideoChunk(scripter.script(frames, picture), template.rate, file.assets);
  }

  /** The shots at which a video's chunks start. */
  cuts(file: DocumentFile): Shot[] {
    return shotsForChunks(this.#documents.open(file).template, this.#throwIfStopped);
  }

  /** The shots, each with a key that stays the same for as long as the shot shows the same pictures. */
  async pictureKeys(file: DocumentFile): Promise<KeyedShot[]> {
    const { template } = this.#documents.open(file);
    const scripter = await this.#documents.scripterOf(file);
    return keyShots(template, scripter, this.#budget(ANALYSIS_WORK, 'work out the picture keys of'));
  }

  /** The shots, each with a fingerprint that stays the same for as long as the shot looks and sounds the same. */
  async shotFingerprints(file: DocumentFile): Promise<FingerprintedShot[]> {
    const { template } = this.#documents.open(file);
    const scripter = await this.#documents.scripterOf(file);
    const playable = { template, scripter, cues: this.cues(file), assets: file.assets };
    return fingerprintShots(playable, this.#budget(ANALYSIS_WORK, 'compare the shots of'));
  }

  shots(file: DocumentFile): Shot[] {
    return shotsOf(this.#documents.open(file).template, this.#budget(SHOTS_WORK, 'list the shots of'));
  }

  markers(file: DocumentFile): readonly Marker[] {
    return this.#documents.open(file).document.markers ?? [];
  }

  timeChanges(base: DocumentFile, file: DocumentFile): TimeChange[] {
    return findTimeChanges(this.#documents.open(base).document, this.#documents.open(file).document);
  }

  sheetFrames(file: DocumentFile, frames: readonly number[]): ReturnType<typeof sheetFrames> {
    return sheetFrames(this.#documents.open(file).template, frames, this.#budget(SHOTS_WORK, 'list the shots of'));
  }

  diff(base: DocumentFile, file: DocumentFile): string {
    const before = this.#documents.open(base);
    const after = this.#documents.open(file);
    const paths = { ...base.assets, ...file.assets };
    checkFilesSync(paths);
    const modelOf = storedSizes(paths);
    const budget = this.#budget(ANALYSIS_WORK, 'compare with another version');
    return JSON.stringify(diff(before.document, after.document, [before.template, after.template], modelOf, budget));
  }

  /** Refuses a document whose shots are too much work to list. */
  #openForCutting(file: DocumentFile): TimelineDocument {
    const { document } = this.#documents.open(file);
    shotsOf(actionTemplateOf(document), this.#budget(SHOTS_WORK, 'list the shots of'));
    return document;
  }

  #keep({ ingested, document, size }: IngestResult): Ingested {
    this.#documents.add(ingested.documentHash, document, size);
    return ingested;
  }

  #budget(units: number, action: string): WorkBudget {
    return new WorkBudget({ units, action }, this.#throwIfStopped);
  }
}
