/** The ways to add a section of each kind. The Add dialog lists them, and a track's own button runs the first. */

import type { BuiltInTrack } from '../../../core/document/types.js';
import type { TrackKindName } from '../../../core/tables/track-kinds.js';
import type { IconName } from '../../ui/icons.js';
import { addAttachment, addConstraint, addShake, type TargetKind } from '../model/add-constraint.js';
import { addFade, addSubtitle } from '../model/add-overlay.js';
import { addEvent, addSection } from '../model/add-section.js';
import { attachmentOf } from '../model/attachment.js';
import type { Outcome } from '../model/change.js';
import { EDITOR_KINDS } from '../model/editor-kinds.js';
import { nameOf } from '../model/names.js';
import { tracksOfKind } from '../model/place-section.js';
import { sectionsOf } from '../model/selection.js';
import { SHAKE_PRESET_NAMES, SHAKE_PRESETS } from '../model/shake-presets.js';
import type { PickedTarget } from '../model/targets.js';
import type { Editor } from './editor.js';
import { sourceFields } from './section-sources.js';

export interface AddAction {
  readonly label: string;
  /** Without this, it has the icon of its kind of track. */
  readonly icon?: IconName;
  run(): unknown;
}

const VERBS: Readonly<Record<TargetKind | 'attach', string>> = {
  follow: 'follows',
  lookAt: 'looks at',
  focus: 'focuses on',
  attach: 'is attached to',
};

/** With `track`, a section that plays a file or a clip goes on that track, and plays what the track's last one does. */
export function addActions(editor: Editor, kind: TrackKindName, track?: BuiltInTrack): AddAction[] {
  const { session, picker } = editor;
  const { addLabel, addsNewTrack } = EDITOR_KINDS[kind];
  const applying = (label: string, change: () => Outcome): AddAction => ({ label, run: () => session.apply(change()) });
  const picking = (verb: string, change: (target: PickedTarget) => Outcome): AddAction => ({
    label: addLabel,
    run(): void {
      const { object } = session;
      if (!object) return;
      const holder = kind === 'attach' ? attachmentOf(session, object.id)?.target : undefined;
      picker.start({ prompt: `Click what ${nameOf(object)} ${verb}`, excluded: object.id, holder, change });
    },
  });
  switch (kind) {
    case 'follow':
    case 'lookAt':
    case 'focus':
      return [picking(VERBS[kind], (target) => addConstraint(session, kind, target))];
    case 'attach':
      return [
        picking(VERBS[kind], (target) => addAttachment(session, target)),
        { ...applying('Release', () => addAttachment(session, null)), icon: 'release' },
      ];
    case 'shake':
      return SHAKE_PRESET_NAMES.map((name) => applying(SHAKE_PRESETS[name].label, () => addShake(session, name)));
    case 'fade':
      return (['in', 'out'] as const).map((way) => applying(`Fade ${way}`, () => addFade(session, way)));
    case 'subtitle':
      return [applying(addLabel, () => addSubtitle(session))];
    case 'event':
      return [applying(addLabel, () => addEvent(session))];
    default:
      return [
        applying(addLabel, () => {
          const objectId = track && 'object' in track ? session.focus.resolve(track.object) : session.object?.id;
          const fields = sourceFields(editor, kind, objectId, track && sectionsOf(track).at(-1));
          return addSection(
            session,
            kind,
            track ?? (addsNewTrack ? undefined : tracksOfKind(session, kind)[0]),
            fields,
          );
        }),
      ];
  }
}
