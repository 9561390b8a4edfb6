/** Each row of a table must work end to end, so these tests cover a new row without being changed. */
import { describe, expect, test } from 'vitest';
import { compile, diff, evaluate, lint, Player, parseDocument, threeHost } from '../../../core/index.js';
import { drawStateOf } from '../../../core/picture/draw-state.js';
import { viewThrough } from '../../../core/picture/view.js';
import { clampBounds } from '../../../core/tables/number-range.js';
import { PRIMITIVE_KINDS } from '../../../core/tables/object-kinds.js';
import { PROPERTIES, propertiesOf, restValue, SPECIFIC_PROPERTIES } from '../../../core/tables/properties.js';
import { allFieldsOfType, TRACK_KINDS } from '../../../core/tables/track-kinds.js';

test('every primitive has the same properties', () => {
  for (const kind of PRIMITIVE_KINDS) expect(propertiesOf(kind)).toEqual(propertiesOf('box'));
});

/** A valid value that is not the default. */
function otherValue(row) {
  if (row.type === 'color') return '#123456';
  if (row.type === 'boolean') return !row.default;
  const { min, max } = clampBounds(row.range);
  return row.default < max ? Math.min(max, row.default + 1) : Math.max(min, row.default - 1);
}

describe.each(SPECIFIC_PROPERTIES)('the property %s', (name) => {
  const row = PROPERTIES[name];
  const [kind] = row.kinds;
  const value = otherValue(row);
  const object = kind === 'model' ? { id: 'it', kind, asset: 'it.glb' } : { id: 'it', kind };
  const keys = { kind: 'keys', object: 'it', sections: [{ channels: { [name]: [{ frame: 0, value }] } }] };
  const documentOf = (only, tracks = []) => parseDocument({ fps: 24, frameCount: 2, objects: [only], tracks });
  const stateOf = (document) => evaluate(compile(document), 0);

  test('has its default at rest, unless it is optional', () => {
    expect(stateOf(documentOf(object)).objects.it[name]).toBe(
      row.isOptional ? undefined : (row.defaultByKind?.[kind] ?? row.default),
    );
  });

  test('takes the rest value of its object', () => {
    expect(stateOf(documentOf({ ...object, [name]: value })).objects.it[name]).toBe(value);
  });

  test('reaches the stage when it is keyed', () => {
    const state = stateOf(documentOf(object, [keys]));
    const drawn = kind === 'camera' ? viewThrough(object, state) : drawStateOf(object, state.objects.it);
    expect(drawn[name]).toBe(value);
  });

  test('is worded by the diff', () => {
    const { changes } = diff(documentOf(object), documentOf(object, [keys]));
    const { message } = changes.find(({ property }) => property === name);
    expect(message).toMatch(/^it [^{}]+\S on frames 0 to 1$/);
  });

  test('is reported by lint on a kind that lacks it', () => {
    const findings = lint(documentOf({ id: 'it', kind: 'empty' }, [keys]));
    expect(findings.map(({ message }) => message)).toEqual([`The kind of "it" is empty, which has no ${name}.`]);
  });

  test.runIf(row.type !== 'color')('drives the three.js field of the same name, until it is restored', () => {
    const live = { [name]: restValue(object, name) };
    const player = new Player(compile(documentOf(object, [keys])), { host: threeHost(live, () => live) });
    player.seek(0);
    expect(live[name]).toBe(value);
    player.restore();
    expect(live[name]).toBe(restValue(object, name));
  });
});

test.each(allFieldsOfType('object'))('$kind refuses an unknown object in $field.name', ({ kind, field }) => {
  const track = { kind, sections: [{ [field.name]: 'nobody' }] };
  if (TRACK_KINDS[kind].hasObject) track.object = 'it';
  const data = { fps: 24, frameCount: 2, objects: [{ id: 'it', kind: 'box' }], tracks: [track] };
  expect(() => parseDocument(data)).toThrow(`tracks[0].sections[0].${field.name}: no object has the id "nobody"`);
});
