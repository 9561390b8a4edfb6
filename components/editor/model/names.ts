/** What objects, tracks, sections and channels are called on the screen. */

import { DEFAULT_LANGUAGE } from '../../../core/document/defaults.js';
import { isGeneratedId } from '../../../core/document/ids.js';
import type { BuiltInTrack, SceneObject, Section, SectionOf, TimelineDocument } from '../../../core/document/types.js';
import { CHANNELS, type ChannelName } from '../../../core/tables/channels.js';
import { PROPERTIES, type PropertyName } from '../../../core/tables/properties.js';
import { TRACK_KINDS } from '../../../core/tables/track-kinds.js';
import { shotLabel } from './focus.js';
import type { KeyChannel } from './selection.js';
import { targetLabel } from './targets.js';

/** The dope sheet names these properties' channels as a file does. Any other takes its label in the inspector. */
const CHANNEL_LABELS: Partial<Record<PropertyName, string>> = { translation: 'Translation', color: 'Color' };

export const nameOf = (object: SceneObject): string => object.name || object.id;

/** Such as "Translation X". */
export function channelLabel(channel: KeyChannel): string {
  if (channel === 'events') return 'Events';
  const { property, axis } = CHANNELS[channel];
  const label = CHANNEL_LABELS[property] ?? PROPERTIES[property].label;
  return axis === undefined ? label : `${label} ${'XYZ'[axis]}`;
}

/** What the three numbers of a channel are called. */
export function partNames(channel: ChannelName): string[] {
  return CHANNELS[channel].type === 'color' ? ['R', 'G', 'B'] : ['X', 'Y', 'Z'];
}

/** `object` is the object that the track drives, once any bindings have been applied. */
export function trackName(track: BuiltInTrack, object: SceneObject | undefined): string {
  if (track.name) return track.name;
  const kindName = TRACK_KINDS[track.kind].label;
  if (track.kind === 'subtitle') return `${kindName} · ${track.language ?? DEFAULT_LANGUAGE}`;
  if (!('object' in track)) {
    const isNamedById = track.kind === 'audio' && !isGeneratedId(track.id ?? '~');
    return isNamedById ? (track.id as string) : kindName;
  }
  const owner = object ? nameOf(object) : track.object;
  if (track.kind !== 'keys') return `${owner} · ${kindName}`;
  const isAdditive = track.sections.length > 0 && track.sections.every(({ blend }) => blend === 'additive');
  return isAdditive ? `${owner} · Additive` : owner;
}

type Resolve = (id: string) => string;

/** The object, the clip or the line that a section names. */
function contentLabel(document: TimelineDocument, section: Section, resolve: Resolve): unknown {
  const { camera, clip, parent, target, joint, text, speaker } = section as Record<string, string | null | undefined>;
  if (parent === null) return 'Detached';
  const object = camera ?? parent ?? target;
  if (object) return targetLabel(document, { object: resolve(object), joint: joint ?? undefined });
  if (text) return `${speaker ? `${speaker}: ` : ''}${text.replace(/\s+/g, ' ')}`;
  // A clip's index adds nothing to a name.
  return typeof clip === 'number' && section.name ? undefined : clip;
}

/** The text on a section's bar. It may be empty. `resolve` applies the bindings of the shot that it is in. */
export function sectionLabel(document: TimelineDocument, section: Section, resolve: Resolve = (id) => id): string {
  if ('sequence' in section) return shotLabel(document, section as SectionOf<'subsequence'>);
  const isNamedById = 'camera' in section && !isGeneratedId(section.id ?? '~');
  const name = section.name || (isNamedById ? section.id : undefined);
  const { blendIn } = section as SectionOf<'cameraCut'>;
  const parts = [name, contentLabel(document, section, resolve), blendIn ? `blends in over ${blendIn}` : undefined];
  return parts.filter((part) => part !== undefined).join('  ·  ');
}
