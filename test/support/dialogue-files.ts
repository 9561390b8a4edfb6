/** A small scene that uses every constraint, as the files of an upload. */
import { altered, tentacle } from './models.js';

/** A swaying tentacle whose last joint has this name. */
export const armWith = (joint) =>
  altered(tentacle(), (gltf) => {
    gltf.nodes[gltf.skins[0].joints.at(-1)].name = joint;
  });

const slide = [
  { frame: 0, value: [0, 0, 0] },
  { frame: 23, value: [4, 0, 1] },
];
const zoom = [
  { frame: 0, value: 35 },
  { frame: 23, value: 85 },
];

export const DIALOGUE = {
  fps: 24,
  frameCount: 24,
  aspect: 2.39,
  objects: [
    { id: 'wide', kind: 'camera', translation: [0, 2, 9], focalLength: 24 },
    { id: 'close', kind: 'camera', translation: [3, 1, 4], focalLength: 50, fStop: 2, focusOn: 'hero' },
    { id: 'hero', kind: 'model', asset: 'arm.glb' },
    { id: 'cup', kind: 'box', translation: [1, 1, 0] },
    { id: 'dusk', kind: 'atmosphere', exposure: -1 },
  ],
  tracks: [
    { kind: 'keys', object: 'hero', sections: [{ channels: { translation: slide } }] },
    { kind: 'clip', object: 'hero', sections: [{ clip: 'Sway' }] },
    { kind: 'keys', object: 'close', sections: [{ channels: { focalLength: zoom } }] },
    { kind: 'shake', object: 'wide', sections: [{ translation: 0.1, rotation: 2, frequency: 3 }] },
    { kind: 'subsequence', sections: [{ sequence: 'aim', bindings: { lens: 'close', actor: 'hero' } }] },
    {
      kind: 'attach',
      object: 'cup',
      sections: [
        { start: 4, end: 16, parent: 'hero', joint: 'Hand', keepWorld: true },
        { start: 16, parent: null, keepWorld: true },
      ],
    },
    {
      kind: 'cameraCut',
      sections: [
        { end: 10, camera: 'wide' },
        { start: 10, camera: 'close', blendIn: 8, subjects: ['cup', { object: 'hero', joint: 'Hand' }] },
      ],
    },
    { kind: 'fade', sections: [{ end: 4, easeOut: 4 }] },
    { kind: 'subtitle', language: 'fr', sections: [{ start: 6, end: 12, text: 'Tiens.', speaker: 'Mara' }] },
  ],
  sequences: {
    aim: {
      frameCount: 24,
      tracks: [
        { kind: 'follow', object: 'lens', sections: [{ target: 'actor', offset: [1, 1, 4], lag: 3 }] },
        { kind: 'lookAt', object: 'lens', sections: [{ target: 'actor', joint: 'Hand' }] },
      ],
    },
  },
};

export const dialogueFiles = (joint = 'Hand') => [
  { part: 'timeline', name: 'scene.json', bytes: Buffer.from(JSON.stringify(DIALOGUE)) },
  { part: 'asset', name: 'arm.glb', bytes: armWith(joint) },
];
