/** All the work on documents, which may take seconds. It runs in worker threads, so that it stalls no request. */

import { readFileSync, writeFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { describeField } from '../../core/analyze/describe-field.js';
import { lint } from '../../core/analyze/lint.js';
import { compile } from '../../core/compile/compile.js';
import type { ExportOptions, ImportOptions } from '../../core/document/format-options.js';
import { DEFAULT_LIMITS, type Limits } from '../../core/document/limits.js';
import { cameraIds } from '../../core/document/traverse.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { applyCommand } from '../../core/edit/apply.js';
import { PlayblastError } from '../../core/error.js';
import { eventsBetween } from '../../core/evaluate/events.js';
import { Player } from '../../core/evaluate/player.js';
import type { Template } from '../../core/evaluate/template.js';
import { decode, type Format } from '../../core/format/decode.js';
import { encode } from '../../core/format/encode.js';
import type { Encoded } from '../../core/format/result.js';
import type { FrameRange } from '../../core/math/range.js';
import type { Picture } from '../../core/picture/options.js';
import { Scripter } from '../../core/picture/scripter.js';
import { type Chunk, toChunk } from '../render/chunk.js';
import { sha256 } from '../sha256.js';
import type { Outline } from '../store/timelines.js';

/** A `.timeline` on disk. */
export interface DocumentFile {
  readonly hash: string;
  readonly path: string;
}

export interface IngestRequest {
  readonly uploadPath: string;
  /** Where to write the upload as a `.timeline`. */
  readonly documentPath: string;
  readonly options: ImportOptions;
  /** Replaces the document's own. */
  readonly name: string | undefined;
  readonly limits: Limits;
}

export interface Ingested extends Outline {
  readonly name: string | undefined;
  readonly uploadHash: string;
  readonly uploadFormat: Format;
  readonly assumed: ImportOptions;
}

interface Opened {
  readonly document: TimelineDocument;
  readonly template: Template;
  scripter?: Scripter;
}

/** What was once accepted must go on opening, even if a limit has since been lowered. */
const NO_LIMITS = Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, Number.POSITIVE_INFINITY]));

/** By the size of their files; in memory they are about ten times that. A larger one still stays until the next. */
const CACHED_BYTES = 16_000_000;
const opened = new LRUCache<string, Opened>({ max: 16, maxSize: CACHED_BYTES });

const MAX_ANSWER_LENGTH = 100_000_000;

function remember(hash: string, document: TimelineDocument, size: number): Opened {
  const entry = { document, template: compile(document, { limits: NO_LIMITS }) };
  opened.set(hash, entry, { size: Math.min(size, CACHED_BYTES * 0.75) });
  return entry;
}

function open({ hash, path }: DocumentFile): Opened {
  const known = opened.get(hash);
  if (known) return known;
  const bytes = readFileSync(path);
  if (sha256(bytes) !== hash) throw new Error(`${path} is damaged: restore it from a backup`);
  return remember(hash, decode(bytes, {}, NO_LIMITS).document, bytes.length);
}

function scripterOf(file: DocumentFile): Scripter {
  const entry = open(file);
  entry.scripter ??= new Scripter(entry.document, entry.template);
  return entry.scripter;
}

/** Large answers are JSON text, which the main thread passes on without looking into. */
export const TASKS = {
  ingest({ uploadPath, documentPath, options, name, limits }: IngestRequest): Ingested {
    const upload = readFileSync(uploadPath);
    const { document: read, format, warnings, assumed } = decode(upload, options, limits);
    const document =
      name === undefined ? read : applyCommand(read, { type: 'setDocument', set: { name } }, limits).document;
    const { bytes } = encode(document);
    const documentHash = sha256(bytes);
    writeFileSync(documentPath, bytes, { flush: true });
    if (!opened.has(documentHash)) remember(documentHash, document, bytes.length);
    const { fps, frameCount } = document;
    return {
      documentHash,
      name: document.name,
      fps,
      frameCount,
      cameras: cameraIds(document),
      warnings,
      assumed,
      uploadHash: sha256(upload),
      uploadFormat: format,
    };
  },

  encode(file: DocumentFile, format: Format, options: ExportOptions, limits: Limits): Encoded {
    return encode(open(file).document, format, options, limits);
  },

  state(file: DocumentFile, frame: number, isExplained: boolean): string {
    const player = new Player(open(file).template);
    player.seek(frame);
    return JSON.stringify({ ...player.state(), ...(isExplained && { explain: player.explain() }) });
  },

  field(file: DocumentFile, range: FrameRange): string {
    return JSON.stringify({ segments: describeField(open(file).template, range) });
  },

  events(file: DocumentFile, { start, end }: FrameRange): string {
    const events = eventsBetween(open(file).template, start, end);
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
  },

  lint(file: DocumentFile): string {
    const { document, template } = open(file);
    return JSON.stringify({ findings: lint(document, template) });
  },

  chunk(file: DocumentFile, frames: readonly number[], picture: Picture): Chunk {
    return toChunk(scripterOf(file).script(frames, picture), open(file).template.rate);
  },

  shots(file: DocumentFile, frames: readonly number[]): (string | null)[] {
    const player = new Player(open(file).template);
    return frames.map((frame) => {
      player.seek(frame);
      return player.state().shot;
    });
  },
};

export type Tasks = typeof TASKS;
