/** The sentences of the framing rules, for a director. They call objects by their names. */
import type { TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import type { Target } from '../evaluate/constraint.js';
import type { Fault } from './finding-runs.js';
import type { Hit } from './geometry/ray-caster.js';
import type { WallContact } from './wall-watch.js';

export interface ShotName {
  readonly name: string | null;
  readonly camera: string;
}

export class FramingWords {
  private readonly names: ReadonlyMap<string, string | undefined>;

  constructor({ objects }: TimelineDocument) {
    this.names = new Map(objects.map(({ id, name }) => [id, name]));
  }

  outOfFrame(shot: ShotName, subject: Target): Fault {
    return this.subjectFault('subject-out-of-frame', shot, subject, 'is out of frame');
  }

  hidden(shot: ShotName, subject: Target, hit: Hit): Fault {
    return this.subjectFault('subject-hidden', shot, subject, `is hidden behind ${this.obstacle(hit)}`);
  }

  notShown(shot: ShotName, subject: Target): Fault {
    const fault = this.subjectFault('subject-hidden', shot, subject, 'is switched off or not yet spawned');
    return { ...fault, key: `not shown ${fault.key}` };
  }

  throughWall(shot: ShotName, contact: WallContact): Fault {
    const obstacle = this.obstacle(contact);
    const verb = contact.isInside ? 'is inside' : 'passes through';
    return {
      rule: 'camera-through-wall',
      object: shot.camera,
      key: contact.body.id,
      describe: (frames): string => `In ${this.shot(shot)}, the camera ${verb} ${obstacle} on ${frames}.`,
    };
  }

  crossesLine(before: ShotName, after: ShotName, [first, second]: readonly [string, string]): Fault {
    const cut = `The cut from ${this.shot(before)} to ${this.shot(after)}`;
    const pair = `${this.object(first)} and ${this.object(second)}`;
    return {
      rule: 'crosses-the-line',
      object: after.camera,
      key: '',
      describe: (frames): string => `${cut} crosses the line between ${pair}, so they have swapped sides on ${frames}.`,
    };
  }

  private subjectFault(rule: Fault['rule'], shot: ShotName, { object, joint }: Target, words: string): Fault {
    const subject = joint === undefined ? this.object(object) : `the ${quote(joint)} of ${this.object(object)}`;
    return {
      rule,
      object,
      key: joint ?? '',
      describe: (frames): string => `In ${this.shot(shot)}, ${subject} ${words} on ${frames}.`,
    };
  }

  private object(id: string): string {
    return quote(this.names.get(id) || id);
  }

  private shot({ name, camera }: ShotName): string {
    return name === null ? `the shot through ${this.object(camera)}` : `the shot ${quote(name)}`;
  }

  /** A level is one object, so its mesh is named too. */
  private obstacle({ body, part }: Pick<Hit, 'body' | 'part'>): string {
    return part.name ? `${quote(part.name)} of ${this.object(body.id)}` : this.object(body.id);
  }
}
