import { focalLengthMm, fovOfLens } from '../math/lens.js';
import { fromEuler, normalize } from '../math/packed-quaternion.js';
import type { Activation } from './activation.js';
import type { CurveSet } from './curve.js';
import type { GlobalState } from './global-state.js';
import { COMPONENTS, lowestBit, Mask, NONE, Offset, type Property, ROW, TIMELINE_MASK } from './row-layout.js';
import { Sampler } from './sampler.js';
import type { Scene } from './template.js';
import type { TokenStack } from './token-stack.js';
import type { ExecutionToken, PropertyValue, TrackContext } from './track-behavior.js';

/** The one `TrackContext` of a player. Point `active` at a section, then call that section's kind. */
export class Context implements TrackContext {
  active!: Activation;
  /** Whether sections are only being asked for their values, as for one that has ended and keeps them. */
  dropsSideEffects = false;
  readonly sampler = new Sampler();

  constructor(
    public scene: Scene,
    readonly instanceData: unknown,
    private readonly tokens: TokenStack,
    private readonly globals: GlobalState,
  ) {}

  get frame(): number {
    return this.active.frame;
  }

  get weight(): number {
    return this.active.weight;
  }

  get bias(): number {
    return this.active.bias;
  }

  get sequenceId(): number {
    return this.active.work.instance.id;
  }

  get shot(): string | undefined {
    return this.active.work.instance.label;
  }

  get objectId(): string | undefined {
    return this.active.objectId;
  }

  get state(): unknown {
    return this.active.state;
  }

  set state(state: unknown) {
    this.active.state = state;
  }

  resolve(id: string): string {
    return this.active.work.instance.resolve(id);
  }

  write(property: Property, value: PropertyValue): void {
    const { active, tokens, scene } = this;
    const mask = Mask[property];
    if (typeof mask !== 'number') throw new TypeError(`${property} is not a property that a track can write`);
    const row = mask & TIMELINE_MASK ? scene.ids.length : active.row;
    if (row === NONE) return;
    const token = tokens.push(active, row, mask);
    const { values } = tokens;
    const at = token * ROW + COMPONENTS[lowestBit(mask)].slot;
    if (value === null) {
      values[at] = NONE;
    } else if (typeof value === 'object') {
      const width = property === 'rotation' ? 4 : 3;
      for (let i = 0; i < width; i++) values[at + i] = value[i];
      if (width === 4) normalize(values, at);
    } else if (typeof value !== 'string') {
      values[at] = Number(value);
    } else if (property === 'shot') {
      tokens.texts[token] = value;
      values[at] = token;
    } else {
      values[at] = scene.indexOf.get(this.resolve(value)) ?? NONE;
    }
  }

  writeCurves({ curves, mask, isEuler, isLens }: CurveSet): void {
    const { active, sampler } = this;
    if (active.row === NONE || mask === 0) return;
    const at = this.tokens.push(active, active.row, mask) * ROW;
    const { values } = this.tokens;
    sampler.frame[0] = active.frame;
    if (isEuler) {
      // An axis that has no curve keeps its rest angle, or adds nothing if the section is not absolute.
      for (let i = 0; i < 3; i++) {
        values[at + Offset.rotation + i] = active.blend === 'absolute' ? this.scene.restEuler[active.row * 3 + i] : 0;
      }
    }
    for (let i = 0; i < curves.length; i++) sampler.sample(curves[i], values, at + curves[i].slot);
    if (isEuler) fromEuler(values, at + Offset.rotation);
    if (isLens) values[at + Offset.fov] = this.fovOf(values[at + Offset.fov]);
  }

  /** A section that is not absolute gives millimetres to add to the rest lens, and so degrees to add to its view. */
  private fovOf(millimetres: number): number {
    const { aspect, rest } = this.scene;
    const toFov = (lens: number): number => fovOfLens(Math.max(0, lens), aspect);
    if (this.active.blend === 'absolute') return toFov(millimetres);
    const restFov = rest[this.active.row * ROW + Offset.fov];
    return toFov(focalLengthMm(restFov, aspect) + millimetres) - restFov;
  }

  defer(token: ExecutionToken): void {
    if (!this.dropsSideEffects) this.tokens.pushEffect(this.active, token);
  }

  preserve(key: unknown, save: () => () => void): void {
    if (!this.dropsSideEffects) this.globals.hold(this.active, key, save);
  }
}
