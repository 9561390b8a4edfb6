/** The names that other tools give to a document's fields, so that an error can suggest ours. */
const SYNONYMS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    socket: ['joint'],
    bone: ['joint'],
    target: ['parent'],
    aperture: ['fStop'],
    lens: ['focalLength'],
    position: ['translation'],
    location: ['translation'],
    damping: ['lag'],
    amplitude: ['translation'],
    time: ['frame'],
    duration: ['frameCount', 'end'],
  }),
);

/** A clause to end a message with, if `name` is another tool's word for one of the `known` fields. */
export function synonymHint(name: string, known: ReadonlySet<string>): string | undefined {
  const field = SYNONYMS.get(name.toLowerCase())?.find((candidate) => known.has(candidate));
  return field && `; you may mean ${JSON.stringify(field)}`;
}
