/** What is to be done with each dropped file, and the scene that results. */
import type { ImportOptions } from '../../document/format-options.js';
import { freeId } from '../../document/ids.js';
import type { Limits } from '../../document/limits.js';
import type { TimelineDocument, Track } from '../../document/types.js';
import { PlayblastError, type Warning } from '../../error.js';
import type { AssetInfo, Upload } from '../upload.js';
import type { DroppedFile } from './sort-files.js';

/** One thing that can be done with a file. */
export interface Use {
  readonly action:
    | 'new-scene'
    | 'add-camera'
    | 'add-actor'
    | 'replace-keys'
    | 'add-cutscene'
    | 'update-cutscene'
    | 'add-scenery'
    | 'add-prop'
    | 'replace-model'
    | 'add-clip'
    | 'add-sound'
    | 'replace-sound'
    | 'set-subtitles'
    | 'set-shot-subtitles'
    | 'skip';
  /** For a `replace-` action, the id of the object or the name of the sound track. For a clip, who plays it. */
  readonly target?: string;
}

/** What the user has chosen for one file. Whatever is absent is guessed. */
export interface FileChoice {
  readonly use?: Use;
  readonly options?: ImportOptions;
}

export interface FilePlan {
  readonly file: DroppedFile;
  readonly use: Use;
  /** Everything that can be done with it. */
  readonly uses: readonly Use[];
  /** The options that apply to this use, with the values in force. */
  options: ImportOptions;
  warnings: readonly Warning[];
  error?: PlayblastError;
}

/** The scene that files are dropped on. */
export interface DropScene {
  readonly document: TimelineDocument;
  /** The timeline's name, which the editor gives to the camera dump that it downloads. */
  readonly title: string;
  /** The playhead, where a sound or a clip starts. */
  readonly frame: number;
  /** The shot that is open in the editor, if one is. It takes the new sounds and clips, and may take subtitles. */
  readonly shot?: OpenShot;
}

export interface OpenShot {
  readonly sequence: string;
  /** The playhead, in the sequence's own frames. */
  readonly frame: number;
  /** The id by which a track in the shot drives an object, or why none can. */
  localIdOf(objectId: string): string | Error;
}

export const isSameUse = (a: Use, b: Use | undefined): boolean => a.action === b?.action && a.target === b.target;

export function isEmptyScene({ objects, tracks, sequences }: TimelineDocument): boolean {
  return objects.length + tracks.length + Object.keys(sequences).length === 0;
}

/** One reading of a drop. Each step adds some of the files to `document`, and notes what it did in `plans`. */
export class DropPlan {
  document: TimelineDocument;
  readonly plans = new Map<DroppedFile, FilePlan>();
  /** Those that are about no one file. */
  readonly warnings: Warning[] = [];
  /** The models and sounds among the files, but for any that are damaged. */
  readonly assets = new Map<DroppedFile, AssetInfo>();
  /** The names of the tracks that play the dropped clips. */
  readonly clipTrackNames = new Set<string | undefined>();

  constructor(
    readonly scene: DropScene,
    readonly limits: Limits,
    readonly files: readonly DroppedFile[],
    readonly upload: Upload,
    private readonly choices: ReadonlyMap<DroppedFile, FileChoice>,
  ) {
    this.document = scene.document;
  }

  get hasNewScene(): boolean {
    return [...this.plans.values()].some(({ use }) => use.action === 'new-scene');
  }

  /** A new scene has none of the old one's shots. */
  get shot(): OpenShot | undefined {
    return this.hasNewScene ? undefined : this.scene.shot;
  }

  /** The tracks of a shot's sequence, or else those of the root. */
  tracksOf(shot: OpenShot | undefined): readonly Track[] {
    return (shot ? this.document.sequences[shot.sequence] : this.document).tracks;
  }

  setTracks(shot: OpenShot | undefined, tracks: readonly Track[]): void {
    const { document } = this;
    const { sequences } = document;
    this.document = shot
      ? { ...document, sequences: { ...sequences, [shot.sequence]: { ...sequences[shot.sequence], tracks } } }
      : { ...document, tracks };
  }

  async loadAssets(): Promise<void> {
    for (const file of this.remaining('model', 'sound')) {
      try {
        this.assets.set(file, await this.upload.assetOf(file));
      } catch (error) {
        // The step that uses a damaged file reports it.
        if (!(error instanceof PlayblastError)) throw error;
      }
    }
  }

  /** The files of these kinds that no step has taken yet. */
  remaining(...kinds: DroppedFile['kind'][]): DroppedFile[] {
    return this.files.filter((file) => kinds.includes(file.kind) && !this.plans.has(file));
  }

  choiceOf(file: DroppedFile): FileChoice {
    return this.choices.get(file) ?? {};
  }

  /** The user's choice if it is still possible, and otherwise the guess. Any file can be left out. */
  decide(file: DroppedFile, possible: readonly Use[], guess: Use): FilePlan {
    const uses: Use[] = [...possible, { action: 'skip' }];
    const { use: chosen } = this.choiceOf(file);
    const use = uses.find((candidate) => isSameUse(candidate, chosen)) ?? guess;
    const plan: FilePlan = { file, use, uses, options: {}, warnings: [] };
    this.plans.set(file, plan);
    return plan;
  }

  /** Runs `step` unless the file is left out. Bad input fails only that file, so the others can still be set up. */
  async carryOut(plan: FilePlan, step: (options: ImportOptions) => void | Promise<void>): Promise<void> {
    if (plan.use.action === 'skip') return;
    const { options = {} } = this.choiceOf(plan.file);
    try {
      await step(options);
      plan.warnings = [...plan.warnings, ...this.upload.warningsOf(plan.file)];
    } catch (error) {
      if (!(error instanceof PlayblastError)) throw error;
      plan.error = error;
      // The option that is at fault must stay on show, or it could not be put right.
      plan.options = { ...plan.options, ...options };
    }
  }

  /** The objects and tracks that the files decided so far are to replace with this action. */
  targetsOf(action: Use['action']): Set<string | undefined> {
    return new Set([...this.plans.values()].filter(({ use }) => use.action === action).map(({ use }) => use.target));
  }

  /** A new object's track and section take its id, so theirs count too. */
  takenIds(): Set<unknown> {
    const { objects, tracks } = this.document;
    const sections = tracks.flatMap((track) => (Array.isArray(track.sections) ? track.sections : []));
    return new Set([...objects, ...tracks, ...sections].map(({ id }) => id));
  }

  freeObjectId(wish: string, reserved: readonly string[] = []): string {
    const taken = this.takenIds();
    return freeId(wish, (id) => taken.has(id) || reserved.includes(id));
  }
}
