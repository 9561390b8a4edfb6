import { LRUCache } from 'lru-cache';
import { compile, recompile } from '../../core/compile/compile.js';
import { NO_LIMITS } from '../../core/document/limits.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { shotDocument } from '../../core/editorial/shot-movie.js';
import type { Template } from '../../core/evaluate/template.js';
import { decode } from '../../core/format/decode.js';
import { modelJoints } from '../../core/format/gltf/joints.js';
import type { ShotMovie } from '../../core/picture/options.js';
import type { Scripter } from '../../core/picture/scripter.js';
import type { AssetFiles } from '../store/asset-files.js';
import { checkFilesSync, readCheckedFile } from '../store/integrity.js';
import { storedModels } from './model-sizes.js';
import { createScripter, type ModelMeasures, measureModel } from './scripting.js';

/** A `.timeline` on disk. */
export interface DocumentFile {
  readonly hash: string;
  readonly path: string;
  readonly assets: AssetFiles;
  /** If this is given, what is opened is the document of that one shot's movie. */
  readonly movie?: ShotMovie;
}

interface OpenDocument {
  readonly document: TimelineDocument;
  readonly template: Template;
}

interface Entry extends OpenDocument {
  template: Template;
  /**
   * Where the template finds its models when it first needs a joint. Each request replaces these paths, since the files
   * of a one-off render are deleted when it ends.
   */
  assets?: Record<string, string>;
  scripter?: Scripter;
}

/** Documents are counted by the size of their files. In memory they take about ten times that. */
const CACHED_BYTES = 16_000_000;
/** A larger document counts as this much, so that it is still kept until another needs the room. */
const MAX_ENTRY_BYTES = CACHED_BYTES * 0.75;
const CACHED_MODEL_BYTES = 40_000_000;
const BYTES_PER_MODEL = 10_000;
const BYTES_PER_NODE = 2000;

function measuredBytes({ animated: { nodes, animations } }: ModelMeasures): number {
  const channels = animations.flatMap((animation) => animation.channels);
  const keyBytes = channels.reduce((sum, { values }) => sum + values.byteLength, 0);
  return BYTES_PER_MODEL + BYTES_PER_NODE * nodes.length + keyBytes;
}

function keyOf({ hash, movie }: DocumentFile): string {
  return movie ? `${hash} shot ${movie.index} handles ${movie.handles}` : hash;
}

/** The documents that one thread has decoded and compiled lately, by their hashes. */
export class DocumentCache {
  private readonly entries = new LRUCache<string, Entry>({ max: 16, maxSize: CACHED_BYTES });
  /** The next version of a timeline usually has the same models. */
  private readonly models = new LRUCache<string, ModelMeasures>({
    maxSize: CACHED_MODEL_BYTES,
    sizeCalculation: measuredBytes,
  });

  /** Keeps a document that has just been imported, since it is about to be asked for. */
  add(hash: string, document: TimelineDocument, fileBytes: number): void {
    if (!this.entries.has(hash)) this.compileAndKeep(hash, document, fileBytes);
  }

  /** @throws Error if the file does not match its hash. */
  open(file: DocumentFile): OpenDocument {
    return this.entryOf(file);
  }

  /** @throws Error if the document or one of its assets does not match its hash. */
  async scripterOf(file: DocumentFile): Promise<Scripter> {
    const entry = this.entryOf(file);
    checkFilesSync(file.assets);
    entry.scripter ??= await createScripter(entry.document, entry.template, (id) => this.measure(id, file.assets[id]));
    return entry.scripter;
  }

  private async measure(id: string, path: string): Promise<ModelMeasures> {
    const measures = this.models.get(id) ?? (await measureModel(path));
    this.models.set(id, measures);
    return measures;
  }

  private entryOf(file: DocumentFile): Entry {
    const entry = this.entries.get(keyOf(file)) ?? this.read(file);
    if (!entry.assets) {
      entry.assets = {};
      entry.template = recompile(entry.template, entry.document, { joints: modelJoints(storedModels(entry.assets)) });
    }
    Object.assign(entry.assets, file.assets);
    return entry;
  }

  private read(file: DocumentFile): Entry {
    const bytes = readCheckedFile(file.path, file.hash);
    const { document } = decode(bytes, {}, NO_LIMITS);
    return this.compileAndKeep(keyOf(file), file.movie ? shotDocument(document, file.movie) : document, bytes.length);
  }

  private compileAndKeep(hash: string, document: TimelineDocument, fileBytes: number): Entry {
    const entry = { document, template: compile(document, { limits: NO_LIMITS }) };
    this.entries.set(hash, entry, { size: Math.min(fileBytes, MAX_ENTRY_BYTES) });
    return entry;
  }
}
