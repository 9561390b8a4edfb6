import { aspectOf, DEFAULT_FOV, restFov } from '../../document/defaults.js';
import { allSequences, sectionsOfKind } from '../../document/traverse.js';
import type { SceneObject, TimelineDocument } from '../../document/types.js';
import { quote, type Warning } from '../../error.js';
import { optionWarning } from '../option-warning.js';

const LISTED_CAMERAS = 8;

/** Of several cameras, those that can be live: the first, and any that a cut or a shot's binding names. */
function liveCameras(document: TimelineDocument, cameras: readonly SceneObject[]): SceneObject[] {
  const named = new Set(
    allSequences(document).flatMap(([, sequence]) => [
      ...sectionsOfKind('cameraCut', sequence).map(({ section }) => section.camera),
      ...sectionsOfKind('subsequence', sequence).flatMap(({ section }) => Object.values(section.bindings ?? {})),
    ]),
  );
  return cameras.filter(({ id }, index) => index === 0 || named.has(id));
}

/**
 * A warning if the chosen cameras have fixed lenses that an import of their dump would not give back. A keyed lens is
 * reported among the dropped channels.
 */
export function droppedLenses(document: TimelineDocument, chosen: readonly SceneObject[]): Warning[] {
  const zooming = new Set(
    allSequences(document)
      .flatMap(([, sequence]) => sectionsOfKind('keys', sequence))
      .flatMap(({ track, section }) => (section.channels.fov || section.channels.focalLength ? [track.object] : [])),
  );
  const lenses = liveCameras(document, chosen).flatMap((camera) =>
    camera.kind === 'camera' && camera.orthoHeight === undefined && !zooming.has(camera.id)
      ? [{ id: camera.id, degrees: Number(restFov(camera, aspectOf(document)).toFixed(2)) }]
      : [],
  );
  if (lenses.every(({ degrees }) => degrees === DEFAULT_FOV)) return [];
  if (lenses.every(({ degrees }) => degrees === lenses[0].degrees)) {
    const lens = { option: 'fov', value: lenses[0].degrees };
    return [
      optionWarning('dropped-lens', 'A dump has no place for a lens, so give it to whatever reads it: ', lens, '.'),
    ];
  }
  const listed = lenses.slice(0, LISTED_CAMERAS).map(({ id, degrees }) => `${quote(id)} ${degrees}°`);
  const more = lenses.length > LISTED_CAMERAS ? ` and ${lenses.length - LISTED_CAMERAS} more` : '';
  const fact = "A dump has no place for a lens, so the cameras' vertical fields of view were dropped";
  const message = `${fact}: ${listed.join(', ')}${more}.`;
  return [{ code: 'dropped-lens', message }];
}
