/** What a row of the table of keyed properties holds. */
import type { NumberRange } from './number-range.js';
import type { ObjectKind } from './object-kinds.js';

/** For each type of property, its value in a document and in a state. A colour is sRGB hex. */
export interface PropertyValueTypes {
  number: number;
  boolean: boolean;
  color: string;
  vector: readonly [number, number, number];
  rotation: readonly [number, number, number, number];
}

export type PropertyType = keyof PropertyValueTypes;

/** How the diff words a change. The phrase follows the object's name. */
export interface ChangeWording {
  /** `{amount}` stands for the largest change over the frames, and `{direction}` for one of the three words below. */
  readonly phrase: string;
  readonly increase?: string;
  readonly decrease?: string;
  /** This is used when the change has no single direction over the frames. */
  readonly mixed?: string;
}

interface RowOfType<Type extends PropertyType> {
  readonly type: Type;
  /** Its name in the editor. */
  readonly label: string;
  /** Its description in the JSON Schema. */
  readonly description?: string;
  /** The kinds of object that have it. */
  readonly kinds: readonly ObjectKind[];
  /** The kinds that have it, but whose inspector leaves it out. */
  readonly hiddenOn?: readonly ObjectKind[];
  /** Its rest value on an object that does not set it. */
  readonly default: PropertyValueTypes[Type];
  readonly defaultByKind?: { readonly [Kind in ObjectKind]?: PropertyValueTypes[Type] };
  /**
   * With this, a state lacks the property unless the object sets it or a section drives it. `default` is then only what
   * a section of less than full weight blends from.
   */
  readonly isOptional?: true;
  readonly change: ChangeWording;
}

interface NumericInput {
  /** How much one step of a drag changes the number that the editor shows. */
  readonly step: number;
  /** The symbol of the unit in which it is stored, or for a rotation shown. It is empty for a plain number. */
  readonly unit: string;
}

export interface NumberRow extends RowOfType<'number'>, NumericInput {
  /** A rest value outside this range is refused, and a blended value is clamped to it. */
  readonly range?: NumberRange;
  /** With this, an absolute key outside `range` is refused too, and the error says that this was expected. */
  readonly expectedKey?: string;
  /** With this, the editor and the diff show a field of view as a lens in millimetres. */
  readonly shownAs?: 'focalLength';
}

export interface VectorRow extends RowOfType<'vector'>, NumericInput {
  /** Whether relative and additive sections add to the value or multiply it. */
  readonly combine: 'sum' | 'product';
}

export interface RotationRow extends RowOfType<'rotation'>, NumericInput {}

/** Only the transform is made of vectors and rotations. Any other property is a single value. */
export type SingleValueRow = NumberRow | RowOfType<'color'> | RowOfType<'boolean'>;

export type PropertyRow = SingleValueRow | VectorRow | RotationRow;
