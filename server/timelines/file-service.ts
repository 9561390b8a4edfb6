import { exportOptionsSchema } from '../../core/document/format-options.js';
import { CUT_FORMATS, type CutFormat, isCutFormat } from '../../core/editorial/formats.js';
import { noteMarkers } from '../../core/editorial/outgoing-cut.js';
import type { Warning } from '../../core/error.js';
import { BINARY_MEDIA_TYPE } from '../../core/format/file-format.js';
import { FORMATS, type FormatName, formatsTaking } from '../../core/format/table.js';
import type { Note } from '../../core/review/notes.js';
import { type Caller, hasAccess } from '../auth/caller.js';
import type { ServiceLimits } from '../config.js';
import type { DocumentReader } from '../documents/document-reader.js';
import { invalidParameter } from '../service-error.js';
import { fieldsOf } from '../text-options.js';
import type { ExportHistory } from './export-history.js';
import type { FileOptions } from './file-schemas.js';
import type { TimelineFinder } from './finder.js';
import type { TimelineRepository } from './repository.js';
import type { Version } from './timeline.js';
import { requesterOf, type VersionRead } from './version-read.js';

/** Lists a timeline's notes as they lie in one version. */
interface NoteSource {
  etagOf(caller: Caller, timelineId: string, query: { version: number }): string;
  list(
    caller: Caller,
    timelineId: string,
    query: { version: number },
    signal?: AbortSignal,
  ): Promise<{ readonly notes: Iterable<{ readonly note: Note }> }>;
}

export interface FileServiceDependencies {
  readonly timelines: TimelineRepository;
  readonly finder: TimelineFinder;
  readonly exportHistory: ExportHistory;
  readonly reader: DocumentReader;
  readonly noteLists: NoteSource;
  readonly limits: ServiceLimits;
}

interface FileDetails {
  readonly version: Version;
  /** The end of the file's name, with its dot. */
  readonly ending: string;
  readonly mediaType: string;
}

/** A file that is on disk as it is to be sent. */
interface StoredFile extends FileDetails {
  readonly kind: 'stored';
  readonly hash: string;
  readonly path: string;
}

interface Encoded {
  readonly bytes: Uint8Array;
  readonly warnings: readonly Warning[];
}

/** A file that has yet to be written from the version's document. */
interface ExportedFile extends FileDetails, VersionRead<Encoded> {
  readonly kind: 'exported';
}

/** Gives a version as a file of any format. */
export class FileService {
  constructor(private readonly dependencies: FileServiceDependencies) {}

  fileOf(caller: Caller, timelineId: string, request: FileOptions): StoredFile | ExportedFile {
    const { finder, exportHistory, reader, limits } = this.dependencies;
    const { format, embed = false, uncut = false, handles } = request;
    const version = finder.version(caller, timelineId, request.version);
    const options = fieldsOf(exportOptionsSchema, request);
    for (const option of Object.keys(options)) {
      const takers = formatsTaking(option);
      if (takers.some((name) => name === format)) continue;
      throw invalidParameter(option, `only ${takers.map((name) => `format=${name}`).join(' and ')} take this`);
    }
    if (embed && format !== 'timeline') throw invalidParameter('embed', 'only format=timeline takes this');
    if (uncut && (format === 'original' || isCutFormat(format))) {
      throw invalidParameter('uncut', `this cannot go with format=${format}`);
    }
    if (isCutFormat(format)) return this.cutFile(caller, version, format, handles);
    if (handles !== undefined) throw invalidParameter('handles', 'only format=otio and format=edl take this');

    if (format === 'original') {
      const uploadFormat = version.uploadHash === version.documentHash ? 'timeline' : version.uploadFormat;
      return this.storedFile(version, version.uploadHash, uploadFormat);
    }
    if (format === 'timeline' && uncut) throw invalidParameter('uncut', 'a .timeline always holds the whole action');
    if (format === 'timeline' && !embed) return this.storedFile(version, version.documentHash, 'timeline');
    const compute = async (signal?: AbortSignal): Promise<Encoded> => {
      const requester = requesterOf(caller, version, signal);
      const encoded = await reader.read(requester, 'encode', [
        finder.documentOf(version),
        format,
        options,
        limits,
        uncut,
      ]);
      await exportHistory.record(requester, version, encoded.exportRecords);
      return encoded;
    };
    const { endings, mediaType } = FORMATS[format];
    // An import reads the language from the file's name.
    const ending = request.language === undefined ? endings[0] : `.${request.language}${endings[0]}`;
    return { kind: 'exported', version, ending, mediaType, compute };
  }

  /** The notes are in it only for a caller who may read them. */
  private cutFile(caller: Caller, version: Version, format: CutFormat, handles: number | undefined): ExportedFile {
    const { finder, reader, noteLists } = this.dependencies;
    const query = { version: version.version };
    const hasNotes = hasAccess(caller, 'comment');
    const compute = async (signal?: AbortSignal): Promise<Encoded> => {
      const listed = hasNotes ? (await noteLists.list(caller, version.timelineId, query, signal)).notes : [];
      const options = { title: version.name, handles, markers: noteMarkers([...listed].map(({ note }) => note)) };
      const requester = requesterOf(caller, version, signal);
      return {
        bytes: await reader.read(requester, 'writeCut', [finder.documentOf(version), format, options]),
        warnings: [],
      };
    };
    const variant = hasNotes ? noteLists.etagOf(caller, version.timelineId, query) : undefined;
    return {
      kind: 'exported',
      version,
      variant,
      ending: `.${format}`,
      mediaType: CUT_FORMATS[format].mediaType,
      compute,
    };
  }

  private storedFile(version: Version, hash: string, format: FormatName): StoredFile {
    const path = this.dependencies.timelines.blobPath(hash);
    return { kind: 'stored', version, ending: FORMATS[format].endings[0], mediaType: BINARY_MEDIA_TYPE, hash, path };
  }
}
