/** Blends what constraints ask for over a value, by weight and bias, as keys blend. */
import { normalize, type Quaternion, slerp } from '../math/quaternion.js';

export interface Goal<Value> {
  readonly value: Value;
  readonly weight: number;
  readonly bias: number;
}

/** `goals` are in order of bias. Each level holds those that share one. */
function levelsOf<Value>(goals: readonly Goal<Value>[]): { goals: Goal<Value>[]; total: number }[] {
  return [...new Set(goals.map(({ bias }) => bias))].map((bias) => {
    const level = goals.filter((goal) => goal.bias === bias);
    return { goals: level, total: level.reduce((sum, { weight }) => sum + weight, 0) };
  });
}

/** Every goal must have some weight. */
export function blendNumbers<Numbers extends readonly number[]>(
  base: Numbers,
  goals: readonly Goal<Numbers>[],
): Numbers {
  let current: readonly number[] = base;
  for (const { goals: level, total } of levelsOf(goals)) {
    current = current.map((below, part) => {
      const sum = level.reduce((others, { value, weight }) => others + weight * value[part], 0);
      return total >= 1 ? sum / total : below * (1 - total) + sum;
    });
  }
  return current as Numbers;
}

function meanRotation(goals: readonly Goal<Quaternion>[]): Quaternion {
  const first = goals[0].value;
  const sum: [number, number, number, number] = [0, 0, 0, 0];
  for (const { value, weight } of goals) {
    const isOpposed = value.reduce((dot, part, i) => dot + part * first[i], 0) < 0;
    for (let part = 0; part < 4; part++) sum[part] += value[part] * (isOpposed ? -weight : weight);
  }
  return normalize(sum);
}

/** Every goal must have some weight. */
export function blendRotations(base: Quaternion, goals: readonly Goal<Quaternion>[]): Quaternion {
  let current = base;
  for (const { goals: level, total } of levelsOf(goals)) {
    const mean = meanRotation(level);
    current = total >= 1 ? mean : slerp(current, mean, total);
  }
  return current;
}
