/** A shot's takes are the sequences, or for a plain cut the cameras, that its section chooses among. */

import { freeId } from '../document/ids.js';
import { allSequences, findSequence, isCustomTrack, sectionsOfKind } from '../document/traverse.js';
import type { Section, Sequence, TimelineDocument, Track } from '../document/types.js';
import { quote } from '../error.js';
import { Evaluator } from '../evaluate/evaluator.js';
import { winnerOf } from '../evaluate/frame-reader.js';
import { firstTakeOf } from '../evaluate/shots.js';
import type { Instance, Work } from '../evaluate/template.js';
import type { Command, CommandOf, SectionAddress, ShotAddress } from './command.js';
import { actionTemplateOf, cutListOf, findShot, type ListedShot } from './cut-list.js';
import { refusal } from './fields.js';
import { locateSection } from './locate.js';
import { usersIn } from './merge/references.js';

export interface Takes {
  /** The section that chooses among them, and its field that does so. */
  readonly address: SectionAddress;
  readonly field: 'camera' | 'sequence';
  readonly ids: readonly string[];
  /** The take that is showing, from 1. */
  readonly current: number;
}

const addressOf = ({ section, instance }: Work): SectionAddress => ({
  ...(instance.sequence !== undefined && { sequence: instance.sequence }),
  track: section.trackId,
  section: section.id,
});

/** The sections that play on a shot's first own frame, and the cut that is live among them. */
function playingAt(document: TimelineDocument, shot: ListedShot): { work: Work[]; cut: Work | undefined } {
  const evaluator = new Evaluator(actionTemplateOf(document), {}).forOtherFrames();
  evaluator.frame = shot.own.start;
  evaluator.run();
  const { list } = evaluator.active;
  return { work: list.map(({ work }) => work), cut: winnerOf(list.filter(({ behavior }) => behavior.cut))?.work };
}

/** It is undefined for a shot that no cut makes. */
export function takesOf(document: TimelineDocument, shot: ListedShot): Takes | undefined {
  const { work, cut } = playingAt(document, shot);
  if (!cut) return undefined;
  const owner = work.find(({ child }) => child === cut.instance);
  const isOnlyCut = sectionsOfKind('cameraCut', findSequence(document, cut.instance.sequence) as Sequence).length === 1;
  const field = owner && isOnlyCut ? 'sequence' : 'camera';
  const address = addressOf(owner && isOnlyCut ? owner : cut);
  const section = locateSection(document, address).section as Section & { takes?: string[] } & Record<string, string>;
  const exists = (id: string): boolean =>
    field === 'sequence' ? Object.hasOwn(document.sequences, id) : document.objects.some((object) => object.id === id);
  const ids = [...new Set([...(section.takes ?? []).filter(exists), section[field]])];
  return { address, field, ids, current: ids.indexOf(section[field]) + 1 };
}

function findTakes(document: TimelineDocument, address: ShotAddress): { shot: ListedShot; takes: Takes } {
  const list = cutListOf(document);
  const shot = list[findShot(list, address)];
  const takes = takesOf(document, shot);
  if (takes) return { shot, takes };
  throw refusal(`${quote(address)} has no camera cut of its own, so it cannot have takes; add a cut first`);
}

function idOfTake({ ids }: Takes, take: number): string {
  if (Number.isInteger(take) && ids[take - 1] !== undefined) return ids[take - 1];
  throw refusal(`expected a take from 1 to ${ids.length}, found ${quote(take)}`);
}

const takeId = (id: string, number: number, isTaken: (id: string) => boolean): string =>
  freeId(`${id.replace(/\.take\d+$/, '')}.take${number}`, isTaken);

/** The id of the camera that a shot's next take will have. */
export function nextTakeCamera(document: TimelineDocument, camera: string, { ids }: Takes): string {
  return takeId(camera, ids.length + 1, (id) => document.objects.some((object) => object.id === id));
}

/** A copy of a track that drives, and cuts to, another camera. */
function onCamera(track: Track, isCamera: (id: string) => boolean, camera: string): Track {
  if (isCustomTrack(track)) return track;
  if ('object' in track) return isCamera(track.object) ? { ...track, object: camera } : track;
  if (track.kind !== 'cameraCut') return track;
  return { ...track, sections: track.sections.map((cut) => (isCamera(cut.camera) ? { ...cut, camera } : cut)) };
}

/** The commands that give a new camera copies of the tracks which drive the old one in one instance. */
function copyTracks(document: TimelineDocument, instance: Instance, from: string, to: string): Command[] {
  const { sequence } = instance;
  return (findSequence(document, sequence) as Sequence).tracks.flatMap((track): Command[] => {
    if (isCustomTrack(track) || !('object' in track) || instance.resolve(track.object) !== from) return [];
    const sections = track.sections.map((section) => ({ ...section, id: undefined }));
    const value = { ...track, id: undefined, object: to, sections } as Track;
    return [{ type: 'insertTrack', ...(sequence !== undefined && { sequence }), value }];
  });
}

export function expandAddTake(document: TimelineDocument, command: CommandOf<'addTake'>): Command {
  const { shot, takes } = findTakes(document, command.shot);
  const { work, cut } = playingAt(document, shot);
  const number = takes.ids.length + 1;
  // The game goes on sending its dump to the first camera, so the copy has none.
  const { dump: _, ...original } = document.objects.find(
    ({ id }) => id === shot.camera,
  ) as TimelineDocument['objects'][number];
  const camera = nextTakeCamera(document, original.id, takes);
  const name = original.name && `${original.name.replace(/, take \d+$/, '')}, take ${number}`;
  const commands: Command[] = [{ type: 'insertObject', value: { ...original, id: camera, name } }];

  const copied = takes.field === 'sequence' ? cut?.instance : undefined;
  const instances = new Map(work.map(({ instance }) => [instance.sequence, instance]));
  for (const instance of instances.values()) {
    if (instance.sequence !== copied?.sequence || !copied)
      commands.push(...copyTracks(document, instance, original.id, camera));
  }
  let chosen = camera;
  if (copied) {
    const sequence = findSequence(document, copied.sequence) as Sequence;
    const tracks = sequence.tracks.map((track) => onCamera(track, (id) => copied.resolve(id) === original.id, camera));
    chosen = takeId(copied.sequence as string, number, (id) => Object.hasOwn(document.sequences, id));
    commands.push({ type: 'insertSequence', sequence: chosen, value: { ...sequence, tracks } });
  }
  commands.push({
    type: 'setSection',
    ...takes.address,
    set: { [takes.field]: chosen, takes: [...takes.ids, chosen] },
  });
  return { type: 'batch', commands };
}

export function expandSwitchTake(document: TimelineDocument, { shot, take }: CommandOf<'switchTake'>): Command {
  const { takes } = findTakes(document, shot);
  return { type: 'setSection', ...takes.address, set: { [takes.field]: idOfTake(takes, take), takes: takes.ids } };
}

/** The commands that remove a take's own camera with its tracks. There are none if anything else still names it. */
function removeCamera(document: TimelineDocument, camera: string): Command[] {
  const users = usersIn(document).get(`object:${camera}`) ?? [];

  const tracks = allSequences(document).flatMap(([sequence, owner]) =>
    owner.tracks
      .filter((track) => users.includes(track))
      .map(
        ({ id }): Command => ({
          type: 'removeTrack',
          ...(sequence !== undefined && { sequence }),
          track: id as string,
        }),
      ),
  );
  const isTakesOwn = firstTakeOf(camera) !== camera && tracks.length === users.length;
  return isTakesOwn ? [...tracks, { type: 'removeObject', object: camera }] : [];
}

export function expandRemoveTake(document: TimelineDocument, { shot, take }: CommandOf<'removeTake'>): Command {
  const { takes } = findTakes(document, shot);
  const id = idOfTake(takes, take);
  if (take === takes.current) throw refusal(`take ${take} is showing; switch to another first`);
  const left = takes.ids.filter((other) => other !== id);
  const commands: Command[] = [
    { type: 'setSection', ...takes.address, ...(left.length > 1 ? { set: { takes: left } } : { unset: ['takes'] }) },
  ];
  if (takes.field === 'camera') commands.push(...removeCamera(document, id));
  if (takes.field === 'sequence' && !usersIn(document).has(`sequence:${id}`)) {
    const { [id]: removed, ...sequences } = document.sequences;
    const cameras = sectionsOfKind('cameraCut', removed).map(({ section }) => section.camera);
    commands.push(
      { type: 'removeSequence', sequence: id },
      ...cameras.flatMap((camera) => removeCamera({ ...document, sequences }, camera)),
    );
  }
  return { type: 'batch', commands };
}
