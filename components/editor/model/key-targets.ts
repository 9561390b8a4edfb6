/** Chooses the section that takes a key. */

import { activeRange } from '../../../core/document/defaults.js';
import { findSequence, playingSections, sectionsOfKind } from '../../../core/document/traverse.js';
import type { SectionOf, Sequence, TimelineDocument } from '../../../core/document/types.js';
import type { Command, SectionAddress } from '../../../core/edit/command.js';
import type { Contributor, Explanation, Explanations } from '../../../core/evaluate/explain.js';
import type { FrameRange } from '../../../core/math/range.js';
import { CHANNELS, type ChannelName } from '../../../core/tables/channels.js';
import { PROPERTIES, type PropertyName } from '../../../core/tables/properties.js';
import { explainObject } from './explain.js';
import { type Focus, instancesFrom, localIdOf } from './focus.js';
import { newId } from './new-id.js';
import { channelsOf, type Selection, sectionIn } from './selection.js';
import type { Session } from './session.js';
import { cleanFrame, holdsFrame } from './time-map.js';

type KeysSection = SectionOf<'keys'>;

/** Where a key goes. */
export interface Target {
  readonly address: SectionAddress;
  readonly section: KeysSection;
  /** In the section's own sequence. */
  readonly frame: number;
  /** It adds the section, if that is new. */
  readonly insertion?: Command;
}

/** The property that a channel or a component belongs to. */
export function propertyOf(name: string): PropertyName {
  const [channel] = name.split('.');
  return CHANNELS[channel as ChannelName]?.property ?? (channel as PropertyName);
}

/** Whether a property has values that can be added up, as an additive section needs. A colour and a boolean do not. */
export function canBeOffset(property: PropertyName): boolean {
  const { type } = PROPERTIES[property];
  return type !== 'color' && type !== 'boolean';
}

export const isAbsolute = ({ blend = 'absolute' }: KeysSection): boolean => blend === 'absolute';
const isAdditive = ({ blend }: { readonly blend?: string }): boolean => blend === 'additive';
const isWithin = (inner: FrameRange, outer: FrameRange): boolean =>
  inner.start >= outer.start && inner.end <= outer.end;

/** Sections that show come first. Among them, a base comes before a layer on top of it, and then the larger share. */
function byInfluence(a: Contributor, b: Contributor): number {
  const hidden = Number(a.share === 0) - Number(b.share === 0);
  return hidden || Number(isAdditive(a)) - Number(isAdditive(b)) || b.share - a.share;
}

/** The sections of one object, as they were on the current frame when it was made. */
export class KeyTargets {
  readonly explanations: Explanations;
  /** Why the object cannot be keyed here, if it cannot. */
  readonly refusal: Error | undefined;
  private readonly document: TimelineDocument;
  private readonly focus: Focus;
  private readonly frame: number;
  private readonly sectionFrame: number;
  private readonly selection: Selection;
  private readonly localId: string | Error;
  private readonly known = new Map<string, Target>();

  /** With `range`, in the focused sequence's frames, only sections that lie inside it are chosen or made. */
  constructor(
    session: Session,
    private readonly id: string,
    private readonly range?: FrameRange,
  ) {
    this.explanations = explainObject(session.player, session.shown, id);
    this.document = session.shown;
    this.focus = session.focus;
    this.frame = session.localFrame;
    this.sectionFrame = session.sectionFrame;
    this.selection = session.selection;
    this.localId = localIdOf(this.document, this.focus, id);
    if (!session.isFocusPlayed) {
      const where = `This use of ${this.focus.labels.at(-1)} does not play frame ${Number(this.frame.toFixed(2))}`;
      this.refusal = new Error(`${where}. Go to a frame that is not hatched on the ruler, or lengthen the shot.`);
    } else if (this.localId instanceof Error) {
      this.refusal = this.localId;
    }
  }

  /** Whether a section that would have taken a key on this frame is muted. */
  get hasMutedSection(): boolean {
    const { sequence, resolve } = this.focus;
    return sectionsOfKind('keys', sequence)
      .filter(({ track, section }) => resolve(track.object) === this.id && (track.muted || section.muted))
      .some(({ section }) => holdsFrame(activeRange(section, sequence), this.sectionFrame));
  }

  explanationsOf(property: PropertyName): Explanation[] {
    return Object.entries(this.explanations).flatMap(([name, why]) => (propertyOf(name) === property ? [why] : []));
  }

  /** Whether any section drives a property on this frame, or has left it a value. */
  isAnimated(property: PropertyName): boolean {
    return this.explanationsOf(property).length > 0;
  }

  /** The selected track's section, if it is a layer or is empty. The user has then selected it in order to key it. */
  selected(property: PropertyName): Target | undefined {
    const candidates = this.activeSections().filter(({ address, section }) => {
      const isMeant = isAbsolute(section) ? channelsOf(section).length === 0 : canBeOffset(property);
      return isMeant && address.track === this.selection.track;
    });
    return candidates.find(({ section }) => section.id === this.selection.section) ?? candidates[0];
  }

  /**
   * The target for each of a property's components, such as `translation.x`. What is animated outside the focused
   * sequence gets an additive section, which keeps that motion, unless the key is meant to take the property over.
   */
  choose(property: PropertyName, components: readonly string[], takesOver: boolean): Target[] {
    const selected = this.selected(property);
    if (selected) return components.map(() => selected);
    const contributors = components.map((name) => this.explanations[name as keyof Explanations]?.contributors ?? []);
    const drivers = contributors.map((list) => this.strongest(property, list));
    const anyDriver = drivers.find((driver) => driver !== undefined);
    return drivers.map((driver, i) => {
      if (driver) return driver;
      const needsLayer = contributors[i].length > 0 && !takesOver && canBeOffset(property);
      return needsLayer ? this.own(property, 'additive') : (anyDriver ?? this.own(property, 'absolute'));
    });
  }

  private strongest(property: PropertyName, contributors: readonly Contributor[]): Target | undefined {
    const usable = contributors.filter((each) => (canBeOffset(property) || !isAdditive(each)) && this.isInFocus(each));
    for (const { sequence, track, section: id, frame } of usable.sort(byInfluence)) {
      const address = { ...(sequence !== null && { sequence }), track, section: id };
      const owner = findSequence(this.document, address.sequence) as Sequence;
      const section = sectionIn(owner, address) as KeysSection | undefined;
      if (!section) continue;
      if (this.range && !(owner === this.focus.sequence && isWithin(activeRange(section, owner), this.range))) continue;
      return this.remember({ address, section, frame: cleanFrame(frame) });
    }
    return undefined;
  }

  /** Whether a section belongs to the focused instance, or to one that it plays. */
  private isInFocus({ sequenceId }: Contributor): boolean {
    if (this.focus.id === 0) return true;
    for (const { id } of instancesFrom(this.document, this.focus)) if (id === sequenceId) return true;
    return false;
  }

  /** One section has one target, so that targets can be compared by identity. */
  private remember(target: Target): Target {
    const name = JSON.stringify([target.address, target.frame]);
    if (!this.known.has(name)) this.known.set(name, target);
    return this.known.get(name) as Target;
  }

  private ownSections(): Target[] {
    const { focus, frame } = this;
    return playingSections('keys', focus.sequence)
      .filter(({ track }) => focus.resolve(track.object) === this.id)
      .map(({ track, section }) => {
        const address = { ...focus.address, track: track.id as string, section: section.id as string };
        return this.remember({ address, section, frame });
      });
  }

  private activeSections(): Target[] {
    return this.ownSections().filter(({ section }) => {
      const active = activeRange(section, this.focus.sequence);
      return holdsFrame(active, this.sectionFrame) && (!this.range || isWithin(active, this.range));
    });
  }

  /** The frames around this one on which a new channel would not blend with the property's keys in another section. */
  private freeRange(property: PropertyName): FrameRange {
    let { start, end } = this.range ?? { start: Number.NEGATIVE_INFINITY, end: Number.POSITIVE_INFINITY };
    for (const { section } of this.ownSections()) {
      if (isAdditive(section) || !channelsOf(section).some((channel) => propertyOf(channel) === property)) continue;
      const other = activeRange(section, this.focus.sequence);
      if (other.end <= this.sectionFrame) start = Math.max(start, other.end);
      if (other.start > this.sectionFrame) end = Math.min(end, other.start);
    }
    // A value that was kept must not be carried back to the frames before it was reached.
    const isKept = this.explanationsOf(property).some(({ kept }) => kept.length > 0);
    return { start: isKept ? Math.max(start, Math.floor(this.sectionFrame)) : start, end };
  }

  /** A section of the focused sequence that can take a new channel. It is made if there is none. */
  private own(property: PropertyName, blend: 'absolute' | 'additive'): Target {
    const { focus, frame } = this;
    const free = this.freeRange(property);
    const found = this.activeSections().find(
      ({ section }) => (section.blend ?? 'absolute') === blend && isWithin(activeRange(section, focus.sequence), free),
    );
    if (found) return found;
    const fields = {
      ...(blend === 'additive' && { blend }),
      ...(free.start > 0 && { start: free.start }),
      ...(free.end < focus.sequence.frameCount && { end: free.end }),
    };
    const name = JSON.stringify(fields);
    if (!this.known.has(name)) {
      const section = { id: newId(), ...fields, channels: {} };
      const track = { kind: 'keys', id: newId(), object: this.localId as string, sections: [section] } as const;
      const address = { ...focus.address, track: track.id, section: section.id };
      const insertion = { type: 'insertTrack', ...focus.address, value: track } as const;
      this.known.set(name, { address, section, frame, insertion });
    }
    return this.known.get(name) as Target;
  }
}
