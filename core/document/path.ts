/** Appends a field or an index to a path such as `tracks[0].sections`. */
export function pathTo(parent: string, ...steps: readonly (string | number)[]): string {
  return steps.reduce<string>((path, step) => {
    if (typeof step === 'number') return `${path}[${step}]`;
    if (!/^[A-Za-z_$][\w$]{0,79}$/.test(step)) return `${path}[${JSON.stringify(step.slice(0, 80))}]`;
    return path ? `${path}.${step}` : step;
  }, parent);
}

/** The path of a sequence. The root's id is undefined. */
export function sequencePath(id: string | undefined): string {
  return id === undefined ? '' : pathTo('sequences', id);
}
