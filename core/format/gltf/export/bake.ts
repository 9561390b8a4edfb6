/**
 * Gathers a value for each frame, and writes those that change as one animation with a key a frame. A value
 * that jumps, as at a cut or after a hold, gets one more key just before the jump.
 */

import { checkLimit } from '../../../document/limits.js';
import type { Player } from '../../../evaluate/player.js';
import type { State } from '../../../evaluate/state.js';
import { type FrameRate, framesToSeconds } from '../../../math/frame-rate.js';
import { AnimationPointer } from './animation-pointer.js';
import { BakedChannel, type Target, type ValueType } from './baked-channel.js';
import type { Accessor, AnimationChannel, Node, vec3, vec4 } from './library.js';
import type { GlbOutput } from './output.js';

export type { BakedChannel };

/** The instant before a frame is sampled this many frames early, in which ordinary motion gets nowhere. */
const INSTANT_FRAMES = 1e-5;
/** The key before a jump lies this many frames early. An import takes a key so near for one on the frame itself. */
const JUMP_FRAMES = 0.001;
/** The most by which rounding to 32 bits changes a number, as a share of it. */
const FLOAT_ERROR = 2 ** -24;

export const TRANSFORM_PATHS = ['translation', 'rotation', 'scale'] as const;
export type NodePath = (typeof TRANSFORM_PATHS)[number] | 'weights';

const NODE_PATHS: Readonly<Record<NodePath, { type: ValueType; set(node: Node, value: number[]): unknown }>> = {
  translation: { type: 'VEC3', set: (node, value): Node => node.setTranslation(value as vec3) },
  rotation: { type: 'VEC4', set: (node, value): Node => node.setRotation(value as vec4) },
  scale: { type: 'VEC3', set: (node, value): Node => node.setScale(value as vec3) },
  weights: { type: 'SCALAR', set: (node, value): Node => node.setWeights(value) },
};

/**
 * The times of a channel's keys, which glTF wants strictly rising as 32-bit floats. The far side of a jump is never
 * rounded up, since a player that lands exactly on the frame would then be inside the jump.
 */
function keySeconds(frameCount: number, jumps: ReadonlyMap<number, unknown>, rate: FrameRate): number[] {
  const seconds: number[] = [];
  for (let frame = 0; frame < frameCount; frame++) {
    const exact = framesToSeconds(frame, rate);
    if (jumps.has(frame)) {
      seconds.push(framesToSeconds(frame - JUMP_FRAMES, rate) * (1 - 3 * FLOAT_ERROR), exact * (1 - FLOAT_ERROR));
    } else {
      seconds.push(exact);
    }
  }
  return seconds;
}

export class Baker {
  private readonly channels: BakedChannel[] = [];
  private changingCount = 0;
  private jumpCount = 0;
  private isBeforeFrame = false;

  constructor(
    private readonly output: GlbOutput,
    private readonly frameCount: number,
    private readonly maxKeys: number,
  ) {}

  addNodeChannel(node: Node, path: NodePath): BakedChannel {
    const { type, set } = NODE_PATHS[path];
    return this.add({
      type,
      setRest: (value): unknown => set(node, value),
      bind: (channel): unknown => channel.setTargetNode(node).setTargetPath(path),
    });
  }

  /** Adds a channel for a field of a camera or a light, which `pointer` names. */
  addPointerChannel(pointer: string, type: ValueType, setRest: Target['setRest']): BakedChannel {
    const bind = (channel: AnimationChannel): void =>
      this.output.document.createExtension(AnimationPointer).setTarget(channel, pointer);
    return this.add({ type, setRest, bind });
  }

  /** Calls `record` with the state of each frame, and with that of the instant before it, which shows what jumps. */
  play(player: Player, record: (state: State) => void): void {
    for (let frame = 0; frame < this.frameCount; frame++) {
      if (frame > 0) {
        const previousCamera = player.camera;
        player.seek(frame - INSTANT_FRAMES);
        // A cut between two frames is put off until the second, so that the camera does not sweep from the first.
        if (player.camera !== previousCamera && !player.view?.blend) player.seek(frame - 1);
        this.isBeforeFrame = true;
        record(player.state());
      }
      player.seek(frame);
      this.isBeforeFrame = false;
      record(player.state());
    }
  }

  /** Adds the animation. A timeline in which nothing moves still gets one channel, which carries its length. */
  finish(name: string, rate: FrameRate): void {
    const { output, channels } = this;
    const { document } = output;
    const written = this.changingCount > 0 ? channels.filter(({ changes }) => changes) : channels.slice(0, 1);
    if (written.length === 0) return;
    const timesByJumps = new Map<string, Accessor>();
    const animation = document.createAnimation(name);
    for (const baked of written) {
      const jumpFrames = [...baked.jumps.keys()].join();
      const times =
        timesByJumps.get(jumpFrames) ?? output.addFloats(keySeconds(this.frameCount, baked.jumps, rate), 'SCALAR');
      timesByJumps.set(jumpFrames, times);
      const values = output.addFloats(baked.allValues(), baked.target.type);
      const sampler = document.createAnimationSampler().setInput(times).setOutput(values);
      const channel = document.createAnimationChannel().setSampler(sampler);
      baked.target.bind(channel);
      animation.addSampler(sampler).addChannel(channel);
    }
  }

  private add(target: Target): BakedChannel {
    const channel = new BakedChannel(target, {
      isBeforeFrame: (): boolean => this.isBeforeFrame,
      onFirstChange: (): void => {
        this.changingCount += 1;
        this.checkKeyCount();
      },
      onJump: (): void => {
        this.jumpCount += 1;
        this.checkKeyCount();
      },
    });
    this.channels.push(channel);
    return channel;
  }

  private checkKeyCount(): void {
    checkLimit(this.changingCount * this.frameCount + this.jumpCount, this.maxKeys, 'keys when baked', 'frameCount');
  }
}
