/** Which instance of which sequence the timeline shows. */

import { sequenceId } from '../../../core/compile/sequence-id.js';
import { actionOf } from '../../../core/document/cut.js';
import { DEFAULT_BIAS } from '../../../core/document/defaults.js';
import { isGeneratedId } from '../../../core/document/ids.js';
import { playingSections, sectionsOfKind } from '../../../core/document/traverse.js';
import type { SectionOf, Sequence, TimelineDocument } from '../../../core/document/types.js';
import type { SequenceAddress } from '../../../core/edit/command.js';
import type { FrameRange } from '../../../core/math/range.js';
import { nestTransform, type TimeTransform } from '../../../core/math/time-mapping.js';
import { cutTimeMap } from './cut-time-map.js';
import { childTimeMap, rootTimeMap, type TimeMap } from './time-map.js';

/** As a `TimeTransform`, it maps the action's frames to its own, in the first pass of any loop. */
export interface Focus extends TimeTransform {
  /** The ids of the sub-sequence sections that lead to it from the root. */
  readonly path: readonly string[];
  /** The name of the root, and then that of each section in `path`. */
  readonly labels: readonly string[];
  readonly address: SequenceAddress;
  /** For the root, this is the uncut action. */
  readonly sequence: Sequence;
  readonly id: number;
  readonly bias: number;
  readonly time: TimeMap;
  /** The number that people see for its frame 0. A sub-sequence can play anywhere, so it always counts from 0. */
  readonly startFrame: number;
  /** The object that an id in it drives. */
  resolve(id: string): string;
}

export function shotLabel(document: TimelineDocument, { name, id = '', sequence }: SectionOf<'subsequence'>): string {
  return name || (isGeneratedId(id) ? (document.sequences[sequence]?.name ?? sequence) : id);
}

function hasCuts(document: TimelineDocument, id: string): boolean {
  const sequence = document.sequences[id];
  return (
    playingSections('cameraCut', sequence).length > 0 ||
    playingSections('subsequence', sequence).some(({ section }) => hasCuts(document, section.sequence))
  );
}

function enter(document: TimelineDocument, outer: Focus, section: SectionOf<'subsequence'>): Focus {
  const { bias = DEFAULT_BIAS, bindings = {}, sequence } = section;
  const { scale, shift } = nestTransform(outer, section);
  const path = [...outer.path, section.id as string];
  return {
    path,
    labels: [...outer.labels, shotLabel(document, section)],
    address: { sequence },
    sequence: document.sequences[sequence],
    id: sequenceId(path.toReversed()),
    bias: outer.bias + bias,
    scale,
    shift,
    time: childTimeMap(outer.time, outer.sequence, section, document.sequences[sequence], () =>
      hasCuts(document, sequence),
    ),
    startFrame: 0,
    resolve: (id) => outer.resolve(Object.hasOwn(bindings, id) ? bindings[id] : id),
  };
}

/** It follows `path` as far as the document still allows. */
export function focusOn(document: TimelineDocument, path: readonly string[]): Focus {
  let focus: Focus = {
    path: [],
    labels: [document.name || 'Timeline'],
    address: {},
    sequence: actionOf(document),
    id: 0,
    bias: 0,
    scale: 1,
    shift: 0,
    time: document.cut ? cutTimeMap(document) : rootTimeMap(document),
    startFrame: document.startFrame ?? 0,
    resolve: (id) => id,
  };
  for (const id of path) {
    const found = sectionsOfKind('subsequence', focus.sequence).find(({ section }) => section.id === id);
    if (!found) break;
    focus = enter(document, focus, found.section);
  }
  return focus;
}

/** An instance and all that it plays, the shallowest first. By default, every instance in the document. */
export function* instancesFrom(document: TimelineDocument, top = focusOn(document, [])): Generator<Focus> {
  const queue = [top];
  for (const focus of queue) {
    yield focus;
    for (const { section } of sectionsOfKind('subsequence', focus.sequence))
      queue.push(enter(document, focus, section));
  }
}

/** The shallowest instance that passes a test. */
export function findFocus(document: TimelineDocument, isWanted: (focus: Focus) => boolean): Focus | undefined {
  for (const focus of instancesFrom(document)) if (isWanted(focus)) return focus;
  return undefined;
}

/** The instances of each sequence that is played, by its id. The root's id is undefined. */
export function usesBySequence(document: TimelineDocument): Map<string | undefined, Focus[]> {
  const uses = new Map<string | undefined, Focus[]>();
  for (const focus of instancesFrom(document)) {
    const known = uses.get(focus.address.sequence) ?? [];
    known.push(focus);
    uses.set(focus.address.sequence, known);
  }
  return uses;
}

/** The id by which a track in an instance drives an object. It is an error if the bindings leave no such id. */
export function localIdOf(document: TimelineDocument, focus: Focus, id: string): string | Error {
  const named = focus.sequence.tracks.flatMap((track) =>
    'object' in track && typeof track.object === 'string' ? [track.object] : [],
  );
  const candidates = [...named, id, ...document.objects.map((object) => object.id)];
  return (
    candidates.find((candidate) => focus.resolve(candidate) === id) ??
    new Error(`In ${focus.labels.at(-1)}, ${id} is bound to ${focus.resolve(id)}, so no track here can reach it.`)
  );
}

/** A sequence's frames, and any handles that lie beyond them. */
export function extentOf({ sequence, time }: Focus): FrameRange {
  return {
    start: Math.min(0, time.played[0]?.start ?? 0),
    end: Math.max(sequence.frameCount, time.played.at(-1)?.end ?? 0),
  };
}
