import { compile, evaluate, parseDocument } from '../../core/index.js';

/** A 100-frame document with two boxes, `a` and `b`, unless `fields` says otherwise. */
export const documentWith = (fields) =>
  parseDocument({
    fps: 30,
    frameCount: 100,
    objects: [
      { id: 'a', kind: 'box' },
      { id: 'b', kind: 'box' },
    ],
    ...fields,
  });

export const templateWith = (fields, options = undefined) => compile(documentWith(fields), options);

/** Keys from `[frame, value, fields?]`. */
export const keys = (...rows) => rows.map(([frame, value, fields]) => ({ frame, value, ...fields }));

export const keysTrack = (object, channels, section = {}) => ({
  kind: 'keys',
  object,
  sections: [{ channels, ...section }],
});

/** Holds `translation.x` at one value. */
export const holdX = (object, x, section = {}) => keysTrack(object, { 'translation.x': keys([0, x]) }, section);

export const playTrack = (sequence, section = {}) => ({ kind: 'subsequence', sections: [{ sequence, ...section }] });

export const eventTrack = (...rows) => ({
  kind: 'event',
  sections: [{ keys: rows.map(([frame, name]) => ({ frame, name })) }],
});

export const xAt = (template, frames, id = 'a') =>
  frames.map((frame) => evaluate(template, frame).objects[id].translation[0]);

export const yaw = (degrees) => [0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)];
