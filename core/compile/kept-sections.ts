/** Works out which `keep` sections have ended by a frame, and in what order. */

import { passAt } from '../evaluate/loop.js';
import type { Kept, Loop } from '../evaluate/template.js';
import { countPassing } from '../math/range.js';
import { snap } from '../math/ticks.js';
import { applyTransform, invertTransform } from '../math/time-mapping.js';
import type { InstanceNode } from './field.js';

interface EndedSection extends Kept {
  /** The root frame on which it ended. */
  readonly ended: number;
  /** Its place in the document: the indices of its ancestors' placements, and then that of its own. */
  readonly path: readonly number[];
}

/** An instance during one pass of each loop around it. Nothing here is rounded. */
interface InstancePass {
  readonly node: InstanceNode;
  /** A root frame times `scale`, plus `shift`, is a frame of the instance's field. */
  readonly scale: number;
  readonly shift: number;
  /** The root frames for which it plays. */
  readonly start: number;
  readonly end: number;
  readonly path: readonly number[];
}

function toRootFrame(pass: InstancePass, frame: number): number {
  return invertTransform(pass, invertTransform(pass.node.instance, frame));
}

/** Narrows a pass to the frames of one of its placements. It returns undefined if that is never active in the pass. */
function narrow(pass: InstancePass, index: number): InstancePass | undefined {
  const placement = pass.node.sequence.layout.placements[index];
  const start = Math.max(pass.start, toRootFrame(pass, placement.start));
  const end = Math.min(pass.end, toRootFrame(pass, placement.end));
  return snap(start) < snap(end) ? { ...pass, start, end, path: [...pass.path, index] } : undefined;
}

/** The pass of a loop that is playing on the root frame `now`, or its last one if it has ended by then. */
function passNumber(section: InstancePass, loop: Loop, now: number): number {
  const played = (frame: number): number => applyTransform(loop, applyTransform(section, frame));
  if (now < snap(section.end)) return Math.max(0, passAt(loop, played(now)));
  const pass = passAt(loop, played(section.end));
  const isOnWrap = snap(played(section.end) - pass * (loop.end - loop.start)) <= 0;
  return Math.max(0, isOnWrap ? pass - 1 : pass);
}

/** The pass of the instance that a section plays on the root frame `now`. */
function enter(section: InstancePass, node: InstanceNode, now: number): InstancePass {
  const { loop } = node.instance;
  if (!loop) return { ...section, node };
  const wrapped = passNumber(section, loop, now) * (loop.end - loop.start) - loop.start;
  const loopPass = {
    ...section,
    node,
    scale: section.scale * loop.scale,
    shift: applyTransform(loop, section.shift) - wrapped,
  };
  const start = Math.max(section.start, toRootFrame(loopPass, loop.start));
  return { ...loopPass, start, end: Math.min(section.end, toRootFrame(loopPass, loop.end)) };
}

/** Adds every `keep` section under a pass that has ended by `now`. */
function collectEnded(pass: InstancePass, now: number, entries: EndedSection[]): void {
  const { node } = pass;
  node.sequence.layout.placements.forEach((placement, index) => {
    const mayKeep = node.sequence.children[index]?.hasKeeps ?? placement.leavesValues;
    const section = mayKeep ? narrow(pass, index) : undefined;
    if (!section || snap(section.start) > now) return;
    const child = node.childAt(index);
    if (child) {
      collectEnded(enter(section, child, now), now, entries);
    } else if (snap(section.end) <= now) {
      const frame = snap(applyTransform(node.instance, applyTransform(pass, section.end)));
      entries.push({
        work: node.workAt(index),
        frame,
        start: snap(section.start),
        mask: placement.keptMask,
        ended: snap(section.end),
        path: section.path,
      });
    }
  });
}

/**
 * Adds the sections that are kept only until a loop wraps. They have ended in its present pass, and it has more to
 * play.
 */
function collectUntilWrap(pass: InstancePass, now: number, entries: EndedSection[]): void {
  const { index } = pass.node.sequence.layout;
  const passed = index.countBounds((bound) => snap(toRootFrame(pass, bound)) <= now);
  for (const placement of passed > 0 ? index.holding(index.bounds[passed - 1]) : []) {
    const section = pass.node.sequence.children[placement]?.hasKeeps && narrow(pass, placement);
    if (!section) continue;
    const child = pass.node.childAt(placement) as InstanceNode;
    const { loop } = child.instance;
    const willWrap = loop && passNumber(section, loop, now) < passNumber(section, loop, Number.POSITIVE_INFINITY);
    const childPass = enter(section, child, now);
    if (willWrap) collectEnded(childPass, now, entries);
    else collectUntilWrap(childPass, now, entries);
  }
}

function byEnding(a: EndedSection, b: EndedSection): number {
  const differing = a.path.findIndex((index, level) => index !== b.path[level]);
  return a.ended - b.ended || a.work.instance.bias - b.work.instance.bias || a.path[differing] - b.path[differing];
}

function rootPass(node: InstanceNode): InstancePass {
  return { node, scale: 1, shift: 0, start: node.field?.window.start ?? 0, end: Number.POSITIVE_INFINITY, path: [] };
}

/**
 * The `keep` sections whose values last to the end of the timeline, in groups. The sections of a group leave the same
 * components of the same object. So a frame needs only the last of them that replaces those values, and the additive
 * ones after it.
 */
export class KeptSectionIndex {
  private groups: EndedSection[][] | undefined;

  /**
   * The kept sections that apply on the root frame `now`, in order. Every call must pass a `root` with the same `keep`
   * sections.
   */
  keptAt(root: InstanceNode, now: number): readonly Kept[] {
    const entries: EndedSection[] = [];
    for (const group of this.groupsOf(root)) {
      for (let i = countPassing(group.length, (j) => group[j].ended <= now) - 1; i >= 0; i--) {
        entries.push(group[i]);
        if (group[i].work.section.blend !== 'additive') break;
      }
    }
    collectUntilWrap(rootPass(root), now, entries);
    return entries.sort(byEnding);
  }

  private groupsOf(root: InstanceNode): EndedSection[][] {
    if (this.groups) return this.groups;
    const entries: EndedSection[] = [];
    collectEnded(rootPass(root), Number.POSITIVE_INFINITY, entries);
    const groups = new Map<string, EndedSection[]>();
    for (const entry of entries.sort(byEnding)) {
      const { section, instance } = entry.work;
      const key = `${entry.mask} ${section.object === undefined ? '' : instance.resolve(section.object)}`;
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      group.push(entry);
    }
    this.groups = [...groups.values()];
    return this.groups;
  }
}
