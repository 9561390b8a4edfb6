/** The kinds of object that a scene can hold. */

/** The built-in shapes. They share one schema, so a property belongs to all of them or to none. */
export const PRIMITIVE_KINDS = ['box', 'sphere', 'cylinder', 'cone', 'capsule', 'plane'] as const;

export const OBJECT_KINDS = ['empty', ...PRIMITIVE_KINDS, 'camera', 'light', 'model', 'atmosphere'] as const;

export type ObjectKind = (typeof OBJECT_KINDS)[number];
