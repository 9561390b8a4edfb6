/** How each built-in kind of track compiles and plays. */

import { DEFAULT_BIAS, DEFAULT_LANGUAGE } from '../document/defaults.js';
import { isGeneratedId } from '../document/ids.js';
import { readSubject } from '../document/section-references.js';
import type { SectionOf, TrackOf } from '../document/types.js';
import type { CompiledAttachment, CompiledCut } from '../evaluate/constraint.js';
import type { CurveSet } from '../evaluate/curve.js';
import type { SubtitleState } from '../evaluate/overlays.js';
import { componentsIn } from '../evaluate/row-layout.js';
import type { CompiledClip, CompiledEvent } from '../evaluate/track-behavior.js';
import { fromHex } from '../math/color.js';
import { snap } from '../math/ticks.js';
import type { Vector3 } from '../math/vector.js';
import { TRACK_KIND_NAMES, TRACK_KINDS, type TrackKindName } from '../tables/track-kinds.js';
import { compileChannels } from './channels.js';
import { shake, targetBehavior } from './constraint-kinds.js';
import type { AnyTrackKind, Behavior } from './track-kind.js';

function labelOf({ name, id }: SectionOf<'subsequence' | 'cameraCut'>): string | undefined {
  return name || (id === undefined || isGeneratedId(id) ? undefined : id);
}

const subsequence: Behavior<'subsequence', string | undefined> = {
  compile: labelOf,
  nests: (section) => ({
    sequence: section.sequence,
    offset: snap(section.offset ?? 0),
    timeScale: section.timeScale ?? 1,
    loop: section.loop ?? false,
    bias: section.bias ?? DEFAULT_BIAS,
    bindings: section.bindings,
    label: labelOf(section),
  }),
  evaluate(label, context): void {
    if (label !== undefined && context.shot === undefined) context.write('shot', label);
  },
};

const spawn: Behavior<'spawn', undefined> = {
  compile: () => undefined,
  evaluate: (_, context) => context.write('spawned', true),
};

const keys: Behavior<'keys', CurveSet> = {
  compile: compileChannels,
  evaluate: (curves, context) => context.writeCurves(curves),
  keeps: ({ mask }) => componentsIn(mask).map(({ name }) => name),
};

const attach: Behavior<'attach', CompiledAttachment> = {
  compile: ({ parent, joint, keepWorld = false }) => ({ parent, joint, keepWorld }),
  evaluate: ({ parent }, context) => context.write('parent', parent),
  attachment: (attachment) => attachment,
  keeps: () => ['parent'],
};

const cameraCut: Behavior<'cameraCut', CompiledCut & { label: string | undefined }> = {
  compile: (section) => ({
    camera: section.camera,
    blendIn: section.blendIn ?? 0,
    subjects: (section.subjects ?? []).map(readSubject),
    label: labelOf(section),
  }),
  cut: (cut) => cut,
  evaluate({ camera, label }, context): void {
    context.write('camera', camera);
    const shot = label ?? context.shot;
    if (shot !== undefined) context.write('shot', shot);
  },
  keeps: () => ['camera'],
};

const event: Behavior<'event', readonly CompiledEvent[]> = {
  compile: (section) => section.keys.map(({ frame, name, payload }) => ({ frame: snap(frame), name, payload })),
  events: (events) => events,
};

const clip: Behavior<'clip', CompiledClip> = {
  compile: ({ clip: name, asset, offset = 0, timeScale = 1, loop = false }) => ({
    clip: name,
    asset,
    offset,
    timeScale,
    loop,
  }),
  clip: (compiled) => compiled,
  keeps: () => [],
};

/** Sound is not part of a state: `soundCues` lays it out. A host can still see its sections in the field. */
const audio: Behavior<'audio', undefined> = {
  compile: () => undefined,
};

const fade: Behavior<'fade', Vector3> = {
  compile: ({ color = TRACK_KINDS.fade.fields.color.default }) => fromHex(color),
  fade: (color) => color,
};

const subtitle: Behavior<'subtitle', SubtitleState> = {
  compile({ text, speaker }, track): SubtitleState {
    const { language = DEFAULT_LANGUAGE } = track as TrackOf<'subtitle'>;
    return { language, text, ...(speaker && { speaker }) };
  },
  subtitle: (line) => line,
};

const BEHAVIORS: { readonly [Kind in TrackKindName]: Behavior<Kind, unknown> } = {
  keys,
  cameraCut,
  subsequence,
  event,
  clip,
  audio,
  spawn,
  attach,
  follow: targetBehavior('follow'),
  lookAt: targetBehavior('lookAt'),
  shake,
  focus: targetBehavior('focus'),
  fade,
  subtitle,
};

export const BUILT_IN_KINDS: readonly AnyTrackKind[] = TRACK_KIND_NAMES.map((kind) => ({
  kind,
  group: TRACK_KINDS[kind].group,
  ...BEHAVIORS[kind],
}));
