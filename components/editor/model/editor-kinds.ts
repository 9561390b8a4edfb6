/** What only the editor needs to know about each kind of track. The rest is in core's table of track kinds. */
import { freeId } from '../../../core/document/ids.js';
import type { Command } from '../../../core/edit/command.js';
import { fieldsOfType, TRACK_KIND_NAMES, type TrackKindName } from '../../../core/tables/track-kinds.js';
import type { Session } from './session.js';
import { nextShotName } from './shot-names.js';

interface SectionContent {
  /** The section's fields, besides its id and its range. */
  readonly fields: object;
  /** The commands that make what the section refers to. */
  readonly before: readonly Command[];
}

export interface EditorKind {
  /** The label of its button in the Add dialog. */
  readonly addLabel: string;
  /** Whether that button makes a new track even if the object has one of this kind. */
  readonly addsNewTrack?: true;
  /** Whether that button can be used, for a kind that needs more than a selected object. */
  canAdd?(session: Session): boolean;
  /** What a new section holds. `given` is the fields that the caller has chosen, and by default it holds only those. */
  newSection?(session: Session, given: object, frameCount: number): SectionContent | Error;
}

/** It plays a new, empty sequence, unless it is given one. */
function newShot({ shown }: Session, given: object, frameCount: number): SectionContent {
  if ('sequence' in given) return { fields: given, before: [] };
  const sequence = freeId(nextShotName(shown), (id) => Object.hasOwn(shown.sequences, id));
  return {
    fields: { sequence, name: sequence },
    before: [{ type: 'insertSequence', sequence, value: { frameCount: Math.ceil(frameCount) } }],
  };
}

function newSpawn({ object }: Session): SectionContent {
  return { fields: {}, before: object ? [{ type: 'setObject', object: object.id, set: { spawnable: true } }] : [] };
}

export const EDITOR_KINDS: Readonly<Record<TrackKindName, EditorKind>> = {
  keys: { addLabel: 'Keys', addsNewTrack: true },
  cameraCut: { addLabel: 'Camera cut', canAdd: ({ state }) => state.camera !== null },
  subsequence: { addLabel: 'Shot', newSection: newShot },
  event: { addLabel: 'Event' },
  clip: { addLabel: 'Clip' },
  audio: { addLabel: 'Sound…' },
  spawn: { addLabel: 'Spawn', newSection: newSpawn },
  attach: { addLabel: 'Attach' },
  follow: { addLabel: 'Follow' },
  lookAt: { addLabel: 'Look at' },
  shake: { addLabel: 'Shake' },
  focus: { addLabel: 'Focus', canAdd: ({ object }) => object?.kind === 'camera' },
  fade: { addLabel: 'Fade' },
  subtitle: { addLabel: 'Subtitle' },
};

const KINDS_WITH_KEYS = new Set(
  TRACK_KIND_NAMES.filter((kind) => fieldsOfType(kind, 'channels').length + fieldsOfType(kind, 'events').length > 0),
);

/** Whether a kind's sections hold keys or events, which the dope sheet shows. */
export const holdsKeys = (kind: TrackKindName): boolean => KINDS_WITH_KEYS.has(kind);
