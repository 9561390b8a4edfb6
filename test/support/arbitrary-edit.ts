import fc from 'fast-check';
import { childrenOf, keysSection, numberKey, range, SEQUENCES, trackArbitrary } from './arbitrary-document.js';

/** A function from a random document to a command that applies to it. */
export const arbitraryEdit = fc.constantFrom(undefined, ...SEQUENCES).chain((sequence) =>
  fc
    .record({
      kind: fc.constantFrom(
        'key',
        'key',
        'unkey',
        'move',
        'weigh',
        'addSection',
        'dropSection',
        'addTrack',
        'dropTrack',
        'reorder',
        'rank',
        'resize',
        'pose',
        'addObject',
      ),
      dice: fc.tuple(fc.nat(1000), fc.nat(1000)),
      key: numberKey,
      range,
      section: keysSection,
      track: trackArbitrary(childrenOf(sequence)),
    })
    .map((choice) => (document) => commandFor(document, sequence, JSON.parse(JSON.stringify(choice)))),
);

function commandFor(
  document,
  sequence,
  { kind, dice: [first, second], key, range, section: newSection, track: newTrack },
) {
  const { tracks } = sequence ? document.sequences[sequence] : document;
  const where = sequence ? { sequence } : {};
  const fitting = ['key', 'unkey', 'addSection'].includes(kind)
    ? tracks.filter((item) => item.kind === 'keys')
    : tracks;
  const track = fitting[first % fitting.length];
  const section = track?.sections[second % track.sections.length];
  const address = { ...where, track: track?.id, section: section?.id };
  const addTrack = { type: 'insertTrack', ...where, value: newTrack, index: first % (tracks.length + 1) };
  const dropTrack = { type: 'removeTrack', ...where, track: track?.id };
  const oldKey = section?.channels?.['translation.x']?.[0];
  if (!section) return addTrack;
  const commands = {
    key: { type: 'editKeys', ...address, channel: 'translation.x', put: [key] },
    unkey: { type: 'editKeys', ...address, channel: 'translation.x', remove: oldKey ? [oldKey.frame] : [] },
    move: { type: 'setSection', ...address, set: range, unset: 'start' in range ? [] : ['start', 'end'] },
    weigh: {
      type: 'setSection',
      ...address,
      set: { weight: (first % 5) / 4, whenFinished: second % 2 ? 'keep' : 'restore' },
    },
    addSection: {
      type: 'insertSection',
      ...where,
      track: track.id,
      value: newSection,
      index: second % (track.sections.length + 1),
    },
    dropSection: { type: 'removeSection', ...address },
    addTrack,
    dropTrack,
    reorder: { type: 'batch', commands: [dropTrack, { ...addTrack, value: track, index: second % tracks.length }] },
    rank: { type: 'setTrack', ...where, track: track.id, set: { priority: second % 7 } },
    resize: { type: sequence ? 'setSequence' : 'setDocument', ...where, set: { frameCount: 4 + (first % 20) } },
    pose: { type: 'setObject', object: 'a', set: { translation: [first % 5, 0, 1] } },
    addObject: { type: 'insertObject', value: { id: `new${document.objects.length}`, kind: 'empty' }, index: 0 },
  };
  return commands[kind];
}
