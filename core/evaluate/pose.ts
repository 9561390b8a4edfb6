import type { Transform } from '../math/matrix.js';
import { BasePose } from './base-pose.js';
import { TokenBlender } from './blend.js';
import type { Origin } from './origin.js';
import { ALL_MASK, copyComponents, Mask, NONE, Offset, ROW } from './row-layout.js';
import type { Scene } from './template.js';
import type { TokenStack } from './token-stack.js';

/**
 * Every object's local values on one frame. A flush touches only the rows that this frame or the last one drives,
 * so objects at rest cost nothing.
 */
export class Pose {
  /** One row for each object, then one for the timeline. */
  readonly values: Float64Array;
  readonly base: BasePose;
  /** For each row, the mask of the components that active sections wrote. */
  readonly driven: Int32Array;
  /** The rows that active sections wrote to. Only the first `drivenCount` entries count. */
  drivenRows: Int32Array;
  drivenCount = 0;
  /** The array that held the previous frame's `drivenRows`. The two take turns, so that a flush allocates nothing. */
  private formerRows: Int32Array;
  /** For each row, its first token. */
  private readonly firstTokens: Int32Array;
  /** For each token, the next token for the same row. */
  private nextTokens = new Int32Array(0);
  private readonly blender: TokenBlender;

  constructor(
    readonly scene: Scene,
    readonly tokens: TokenStack,
    private readonly origin: Origin,
  ) {
    const rowCount = scene.ids.length + 1;
    this.values = scene.rest.slice();
    this.driven = new Int32Array(rowCount);
    this.drivenRows = new Int32Array(rowCount);
    this.formerRows = new Int32Array(rowCount);
    this.firstTokens = new Int32Array(rowCount).fill(NONE);
    this.blender = new TokenBlender(tokens);
    this.base = new BasePose(scene, tokens, this.blender, origin);
  }

  /** Copies the base over a row. */
  resetRow(row: number): void {
    copyComponents(ALL_MASK, this.values, row * ROW, this.base.values, row * ROW);
  }

  transformOf(row: number): Transform {
    const at = (offset: number, part: number): number => this.values[row * ROW + offset + part];
    const { translation, rotation, scale } = Offset;
    return {
      translation: [at(translation, 0), at(translation, 1), at(translation, 2)],
      rotation: [at(rotation, 0), at(rotation, 1), at(rotation, 2), at(rotation, 3)],
      scale: [at(scale, 0), at(scale, 1), at(scale, 2)],
    };
  }

  /** Whether an object has an optional property: it sets the property itself, or a section drives or has kept it. */
  has(row: number, mask: number): boolean {
    return ((this.scene.setMasks[row] | this.driven[row] | (this.base.masks.get(row) ?? 0)) & mask) !== 0;
  }

  /** How much of a component's rest value is left in its blended value, from 0 to 1. */
  restShareOf(row: number, mask: number): number {
    if ((this.base.masks.get(row) ?? 0) & mask) return 0;
    const { count, rows, masks, sources } = this.tokens;
    const totals = new Map<number, number>();
    for (let token = 0; token < count; token++) {
      const { blend, bias, weight } = sources[token];
      if (rows[token] !== row || !(masks[token] & mask) || blend !== 'absolute') continue;
      totals.set(bias, (totals.get(bias) ?? 0) + weight);
    }
    return [...totals.values()].reduce((share, total) => share * (1 - Math.min(1, total)), 1);
  }

  /** Notes components that were written after the flush, so that live objects get them and the next flush resets them. */
  markDriven(row: number, mask: number): void {
    if (this.driven[row] === 0) this.drivenRows[this.drivenCount++] = row;
    this.driven[row] |= mask;
  }

  /** Gives the timeline another camera, by its row, or another name for its shot. Undefined leaves either as it is. */
  replaceShot(camera: number | undefined, shot: string | null | undefined): void {
    const row = this.scene.ids.length;
    if (camera !== undefined) {
      this.values[row * ROW + Offset.camera] = camera;
      this.markDriven(row, Mask.camera);
    }
    if (shot === undefined) return;
    // A text is held at the index of a token, and the first index past the stack is free.
    if (shot !== null) this.tokens.texts[this.tokens.count] = shot;
    this.values[row * ROW + Offset.shot] = shot === null ? NONE : this.tokens.count;
    this.markDriven(row, Mask.shot);
  }

  /** Blends the stack's value tokens into the pose. */
  flush(): void {
    const { tokens, firstTokens, driven, values } = this;
    const { rows, masks, sources } = tokens;
    const formerRows = this.drivenRows;
    const drivenRows = this.formerRows;
    if (this.nextTokens.length < tokens.count) this.nextTokens = new Int32Array(masks.length);
    const { nextTokens } = this;
    let count = 0;
    for (let token = tokens.count - 1; token >= 0; token--) {
      const row = rows[token];
      if (firstTokens[row] === NONE) drivenRows[count++] = row;
      nextTokens[token] = firstTokens[row];
      firstTokens[row] = token;
    }
    for (let i = 0; i < this.drivenCount; i++) {
      if (firstTokens[formerRows[i]] !== NONE) continue;
      this.resetRow(formerRows[i]);
      driven[formerRows[i]] = 0;
    }
    const isUnmoved = this.origin.isIdentity;
    for (let i = count - 1; i >= 0; i--) {
      const row = drivenRows[i];
      // Most objects have one section at full weight for each component, and nothing to blend.
      let mask = 0;
      let token = firstTokens[row];
      for (; isUnmoved && token !== NONE; token = nextTokens[token]) {
        if (mask & masks[token] || sources[token].weight < 1 || sources[token].blend !== 'absolute') break;
        mask |= masks[token];
        copyComponents(masks[token], values, row * ROW, tokens.values, token * ROW);
      }
      if (token !== NONE) mask = this.blendRow(row);
      else if (driven[row] & ~mask) copyComponents(driven[row] & ~mask, values, row * ROW, this.base.values, row * ROW);
      driven[row] = mask;
      firstTokens[row] = NONE;
    }
    this.formerRows = formerRows;
    this.drivenRows = drivenRows;
    this.drivenCount = count;
  }

  /** Blends all the tokens of a row, and returns the mask of the components that they drive. */
  private blendRow(row: number): number {
    const { blender, tokens, values, origin } = this;
    const { rest } = this.scene;
    const at = row * ROW;
    let mask = 0;
    blender.length = 0;
    for (let token = this.firstTokens[row]; token !== NONE; token = this.nextTokens[token]) {
      blender.list[blender.length++] = token;
      mask |= tokens.masks[token];
    }
    blender.sort();
    if (!origin.isIdentity) {
      copyComponents(Mask.translation | Mask.parent, values, at, this.base.unmoved, at);
      blender.apply(mask & (Mask.translation | Mask.parent), values, at, rest, false);
      for (let i = 0; i < blender.length && values[at + Offset.parent] === NONE; i++) {
        const token = blender.list[i];
        if (tokens.sources[token].blend === 'absolute') origin.place(tokens, token, values, at);
        mask |= tokens.masks[token];
      }
    }
    this.resetRow(row);
    blender.apply(mask, values, at, rest, true);
    return mask;
  }
}
