import type * as z from 'zod';
import type { Ease } from '../math/easing.js';
import type { ChannelName } from '../tables/channels.js';
import type { channelsSchema, documentSchema, objectSchema, sectionSchema, trackSchema } from './schema.js';

/** Fields that belong to the user's own programs. */
type Extensions = { readonly [field: `x-${string}`]: unknown };

type Immutable<T> = T extends readonly unknown[]
  ? { readonly [Index in keyof T]: Immutable<T[Index]> }
  : T extends object
    ? { readonly [Field in keyof T]: Immutable<T[Field]> }
    : T;

export type SceneObject = Immutable<z.output<typeof objectSchema>> & Extensions;

export type ModelObject = Extract<SceneObject, { kind: 'model' }>;

export type PrimitiveObject = Exclude<SceneObject, { kind: 'empty' | 'camera' | 'light' | 'model' | 'atmosphere' }>;

export type CameraObject = Extract<SceneObject, { kind: 'camera' }>;

/** What every section has, whatever its track's kind. */
export type Section = Immutable<z.output<typeof sectionSchema>> & Extensions;

export type BuiltInTrack = Immutable<z.output<typeof trackSchema>> & Extensions;

/** A track of the user's own kind. It is stored untouched, and played only where that kind is registered. */
export interface CustomTrack {
  readonly kind: `x-${string}`;
  readonly [field: string]: unknown;
}

export type Track = BuiltInTrack | CustomTrack;
export type TrackOf<Kind extends BuiltInTrack['kind']> = Extract<BuiltInTrack, { kind: Kind }>;
export type SectionOf<Kind extends BuiltInTrack['kind']> = TrackOf<Kind>['sections'][number];

export type Channels = Immutable<z.output<typeof channelsSchema>>;
export type { ChannelName };
export type Extrapolation = NonNullable<Section['before']>;

/** A key of any channel. */
export interface Key {
  readonly frame: number;
  readonly value: number | readonly number[] | string | boolean;
  readonly interpolation?: 'linear' | 'hold' | 'cubic';
  readonly ease?: Ease;
  /** Bézier handles, relative to the key: `[frames, ...valueChange]`. */
  readonly in?: readonly number[];
  readonly out?: readonly number[];
}

/** One of a cut's `subjects`: an object's id, alone or with a joint. */
export type Subject = NonNullable<SectionOf<'cameraCut'>['subjects']>[number];

export type Cut = NonNullable<TimelineDocument['cut']>;
export type CutShot = Cut['shots'][number];
export type Waiver = NonNullable<TimelineDocument['waivers']>[number];
export type Marker = NonNullable<TimelineDocument['markers']>[number];

export type EventKey = SectionOf<'event'>['keys'][number];

/** The root of a document, or one of its `sequences`. */
export interface Sequence extends Extensions {
  readonly name?: string;
  readonly frameCount: number;
  readonly tracks: readonly Track[];
}

/**
 * A checked document, as `parseDocument` returns it: keys are sorted, tracks and sections have ids, and other
 * defaults stay absent. Never change one in place; `applyCommand` makes a new one that shares the rest.
 */
export interface TimelineDocument
  extends Sequence,
    Immutable<Omit<z.output<typeof documentSchema>, keyof Sequence | 'objects' | 'sequences'>> {
  readonly objects: readonly SceneObject[];
  readonly sequences: Readonly<Record<string, Sequence>>;
}
