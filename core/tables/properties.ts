/**
 * The table of keyed properties. A row gives a property its field on objects, its channels, its place in a pose and in
 * a state, its binding to three.js, its wording in the diff and its control in the editor.
 */
import { OBJECT_KINDS, type ObjectKind, PRIMITIVE_KINDS } from './object-kinds.js';
import type { PropertyRow, PropertyValueTypes, SingleValueRow } from './property-row.js';

/** The transform must stay first, since the evaluator copies it as one block of numbers. */
export const PROPERTIES = {
  translation: {
    type: 'vector',
    label: 'Position',
    description: 'Metres, Y up.',
    kinds: OBJECT_KINDS,
    hiddenOn: ['atmosphere'],
    default: [0, 0, 0],
    combine: 'sum',
    step: 0.02,
    unit: 'm',
    change: { phrase: 'is up to {amount} m {direction}', mixed: 'from where it was' },
  },
  rotation: {
    type: 'rotation',
    label: 'Rotation',
    description: '[x, y, z, w]',
    kinds: OBJECT_KINDS,
    hiddenOn: ['atmosphere'],
    default: [0, 0, 0, 1],
    step: 0.5,
    unit: '°',
    change: { phrase: 'is turned by up to {amount}°' },
  },
  scale: {
    type: 'vector',
    label: 'Scale',
    kinds: OBJECT_KINDS,
    hiddenOn: ['camera', 'atmosphere'],
    default: [1, 1, 1],
    combine: 'product',
    step: 0.01,
    unit: '',
    change: {
      phrase: 'is up to {amount}% {direction}',
      increase: 'larger',
      decrease: 'smaller',
      mixed: 'different in size',
    },
  },
  /** A camera's vertical field of view, in degrees. */
  fov: {
    type: 'number',
    label: 'Lens',
    description: 'Vertical degrees.',
    kinds: ['camera'],
    default: 40,
    range: { above: 0, below: 180 },
    expectedKey: 'degrees between 0 and 180',
    shownAs: 'focalLength',
    step: 0.2,
    unit: '°',
    change: {
      phrase: 'has a lens up to {amount} mm {direction}',
      increase: 'wider',
      decrease: 'longer',
      mixed: 'different',
    },
  },
  /** The colour of a primitive or a light, as sRGB hex. */
  color: {
    type: 'color',
    label: 'Colour',
    kinds: [...PRIMITIVE_KINDS, 'light'],
    default: '#b4b9c2',
    defaultByKind: { light: '#ffffff' },
    change: { phrase: 'has another colour' },
  },
  /** A light's intensity: lux for a sun, and otherwise candela. */
  intensity: {
    type: 'number',
    label: 'Intensity',
    description: 'Lux for a sun; otherwise candela.',
    kinds: ['light'],
    default: 1,
    range: { min: 0 },
    step: 0.05,
    unit: '',
    change: { phrase: 'is {direction}', increase: 'brighter', decrease: 'dimmer', mixed: 'differently lit' },
  },
  visible: {
    type: 'boolean',
    label: 'Visible',
    kinds: OBJECT_KINDS,
    hiddenOn: ['camera'],
    default: true,
    change: { phrase: 'is now {direction}', increase: 'shown', decrease: 'hidden', mixed: 'shown at other times' },
  },
  focusDistance: {
    type: 'number',
    label: 'Focus',
    description: 'The depth that is sharp, in metres.',
    kinds: ['camera'],
    default: 10,
    isOptional: true,
    range: { above: 0 },
    expectedKey: 'more than 0 metres',
    step: 0.02,
    unit: 'm',
    change: { phrase: 'is focused {direction}', increase: 'further', decrease: 'nearer', mixed: 'differently' },
  },
  fStop: {
    type: 'number',
    label: 'F-stop',
    description: 'Without it, all of the picture is sharp.',
    kinds: ['camera'],
    default: 22,
    isOptional: true,
    range: { min: 0.1, max: 1000 },
    expectedKey: 'an f-number from 0.1 to 1000',
    step: 0.05,
    unit: '',
    change: { phrase: 'has {direction} depth of field', increase: 'more', decrease: 'less', mixed: 'another' },
  },
  exposure: {
    type: 'number',
    label: 'Exposure',
    description: 'Stops. Each one doubles the light.',
    kinds: ['atmosphere'],
    default: 0,
    range: { min: -32, max: 32 },
    step: 0.05,
    unit: 'EV',
    change: { phrase: 'is exposed {direction}', increase: 'brighter', decrease: 'darker', mixed: 'differently' },
  },
  ambient: {
    type: 'number',
    label: 'Ambient',
    description: 'The strength of the light from the sky.',
    kinds: ['atmosphere'],
    default: 1,
    range: { min: 0 },
    step: 0.01,
    unit: '',
    change: { phrase: 'has {direction} ambient light', increase: 'more', decrease: 'less', mixed: 'other' },
  },
  skyColor: {
    type: 'color',
    label: 'Sky',
    kinds: ['atmosphere'],
    default: '#6f9fd8',
    change: { phrase: 'has another sky colour' },
  },
  horizonColor: {
    type: 'color',
    label: 'Horizon',
    kinds: ['atmosphere'],
    default: '#d9e3ec',
    change: { phrase: 'has another horizon colour' },
  },
  fogColor: {
    type: 'color',
    label: 'Fog',
    description: "The horizon's colour by default.",
    kinds: ['atmosphere'],
    default: '#d9e3ec',
    isOptional: true,
    change: { phrase: 'has another fog colour' },
  },
  fogDistance: {
    type: 'number',
    label: 'Fog distance',
    description: 'The metres at which fog hides 95% of a surface. Without it, there is no fog.',
    kinds: ['atmosphere'],
    default: 1000,
    isOptional: true,
    range: { above: 0 },
    expectedKey: 'more than 0 metres',
    step: 0.5,
    unit: 'm',
    change: { phrase: 'has {direction} fog', increase: 'thinner', decrease: 'thicker', mixed: 'other' },
  },
} as const satisfies Record<string, PropertyRow>;

type Table = typeof PROPERTIES;

export type PropertyName = keyof Table;

/** The names of the properties whose rows match `Pattern`, such as `{ type: 'number' }`. */
export type PropertyWith<Pattern> = {
  [Name in PropertyName]: Table[Name] extends Pattern ? Name : never;
}[PropertyName];

/** The names of the properties that a kind of object has. */
export type PropertyOfKind<Kind extends ObjectKind> = {
  [Name in PropertyName]: Kind extends Table[Name]['kinds'][number] ? Name : never;
}[PropertyName];

/** The value of each property, as a document or a state holds it. */
export type PropertyValues = { readonly [Name in keyof Table]: PropertyValueTypes[Table[Name]['type']] };

export const PROPERTY_NAMES = Object.keys(PROPERTIES) as readonly PropertyName[];

/** The properties that every object has. They combine with those of its parent, so code names them one by one. */
export const COMMON_PROPERTIES = ['translation', 'rotation', 'scale', 'visible'] as const;

export type CommonProperty = (typeof COMMON_PROPERTIES)[number];

/** A property that only some kinds of object have. Code reaches these through the table. */
export type SpecificProperty = Exclude<PropertyName, CommonProperty>;

export function isSpecificProperty(name: PropertyName): name is SpecificProperty {
  return !COMMON_PROPERTIES.some((common) => common === name);
}

export const SPECIFIC_PROPERTIES: readonly SpecificProperty[] = PROPERTY_NAMES.filter(isSpecificProperty);

/** A property's row, typed so that code which handles any property can read its optional fields. */
export function propertyRow(name: PropertyName): PropertyRow {
  return PROPERTIES[name];
}

/** TypeScript checks here that each specific property is a number, a colour or a boolean. */
export function specificRow(name: SpecificProperty): SingleValueRow {
  return PROPERTIES[name];
}

export function hasProperty(kind: ObjectKind, name: PropertyName): boolean {
  return propertyRow(name).kinds.includes(kind);
}

/** The properties that a kind of object has, in the table's order. */
export function propertiesOf(kind: ObjectKind): PropertyName[] {
  return PROPERTY_NAMES.filter((name) => hasProperty(kind, name));
}

/** The value that an object has while nothing animates it: its own, or else the default for its kind. */
export function restValue<Name extends PropertyName>(
  object: { readonly kind: ObjectKind } & Partial<PropertyValues>,
  name: Name,
): PropertyValues[Name] {
  const row = propertyRow(name);
  return (object[name] ?? row.defaultByKind?.[object.kind] ?? row.default) as PropertyValues[Name];
}
