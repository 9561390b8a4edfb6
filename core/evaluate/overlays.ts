/** The fades and the subtitles of a frame. */
import { toHex } from '../math/color.js';
import { add, times, type Vector3, ZERO } from '../math/vector.js';
import type { Activation } from './activation.js';

/** What covers the picture. */
export interface FadeState {
  /** sRGB hex. */
  readonly color: string;
  /** From 0, which covers nothing, to 1. */
  readonly opacity: number;
}

export interface SubtitleState {
  readonly language: string;
  readonly text: string;
  readonly speaker?: string;
}

/** Orders sections from the lowest bias up, and then as in the document. */
export function byBias(a: Activation, b: Activation): number {
  return a.bias - b.bias || a.order - b.order;
}

/** The fade sections that cover anything, from the bottom one up. */
export function activeFades(list: readonly Activation[]): Activation[] {
  return list.filter(({ behavior, weight }) => behavior.fade && weight > 0).sort(byBias);
}

/** The one colour that covers the picture as all the fades do together. It is undefined if none covers anything. */
export function readFade(list: readonly Activation[]): FadeState | undefined {
  let premultiplied = ZERO;
  let opacity = 0;
  for (const { behavior, data, weight } of activeFades(list)) {
    const own = Math.min(1, weight);
    const color = behavior.fade?.(data) as Vector3;
    premultiplied = add(times(premultiplied, 1 - own), times(color, own));
    opacity += own * (1 - opacity);
  }
  return opacity > 0 ? { color: toHex(times(premultiplied, 1 / opacity)), opacity } : undefined;
}

export function subtitleOf({ behavior, data }: Activation): SubtitleState {
  return behavior.subtitle?.(data) as SubtitleState;
}

/** The subtitle sections that show, in the order in which they began. In each language, the highest bias hides the rest. */
export function shownSubtitles(list: readonly Activation[]): Activation[] {
  const active = list.filter(({ behavior, section, clock }) => behavior.subtitle && section.weight * clock.weight > 0);
  const highest = new Map<string, number>();
  for (const activation of active.sort(byBias)) highest.set(subtitleOf(activation).language, activation.bias);
  return active
    .filter((activation) => activation.bias === highest.get(subtitleOf(activation).language))
    .sort((a, b) => a.start - b.start || a.order - b.order);
}
