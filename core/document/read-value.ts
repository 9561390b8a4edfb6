/**
 * Checks a value against a zod schema, and returns a clean copy. Zod checks the leaves. The containers are
 * walked here, to stop at the first fault (zod would list two million), and to let `x-` fields through.
 */
import * as z from 'zod';
import { type ErrorCode, PlayblastError, quote } from '../error.js';
import { describeIssue, describeSchema, oneOf } from './expectation.js';
import { synonymHint } from './field-synonyms.js';
import { nearestName } from './nearest-name.js';
import { pathTo } from './path.js';
import { trackSchema } from './schema.js';

type Fields = Record<string, unknown>;
type Reader = (value: unknown) => unknown;

const MAX_JSON_DEPTH = 64;

/**
 * A fault that gathers its path as it is thrown up through the readers. Building paths on the way down would slow every
 * valid file.
 */
class Fault {
  readonly steps: (string | number)[] = [];
  constructor(
    readonly message: string,
    readonly code: ErrorCode = 'invalid-document',
  ) {}
}

function mismatch(expected: string, found: unknown): Fault {
  return new Fault(
    found === undefined ? `missing; expected ${expected}` : `expected ${expected}, found ${quote(found)}`,
  );
}

function withStep(step: string | number, fault: unknown): unknown {
  if (fault instanceof Fault) fault.steps.unshift(step);
  return fault;
}

function readAt(step: string | number, read: Reader, value: unknown): unknown {
  try {
    return read(value);
  } catch (fault) {
    throw withStep(step, fault);
  }
}

export function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function asRecord(value: unknown): Fields {
  if (!isRecord(value)) throw mismatch('an object', value);
  return value;
}

/** JSON has no negative zero, so a document has none either. */
function withoutNegativeZero(value: unknown): unknown {
  return value === 0 ? 0 : value;
}

/** Copies the user's own data, which may be anything that JSON can hold. */
function readJsonValue(value: unknown, depth = 0): unknown {
  if (depth > MAX_JSON_DEPTH) throw new Fault(`nested more than ${MAX_JSON_DEPTH} deep`, 'limit-exceeded');
  const inner: Reader = (item) => readJsonValue(item, depth + 1);
  if (Array.isArray(value)) return Array.from(value, (item, index) => readAt(index, inner, item));
  if (isRecord(value)) {
    const present = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(present.map(([field, item]) => [field, readAt(field, inner, item)]));
  }
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) {
    return withoutNegativeZero(value);
  }
  throw mismatch('a JSON value', value);
}

function leafReader(schema: z.core.$ZodType): Reader {
  return (value) => {
    const result = z.safeParse(schema, value);
    if (result.success && isRecord(value)) return result.data;
    if (result.success) return Array.isArray(value) ? value.map(withoutNegativeZero) : withoutNegativeZero(value);
    const [issue] = result.error.issues;
    const [index] = issue.path as number[];
    const fault = mismatch(
      describeIssue(issue, schema, value),
      index === undefined ? value : (value as unknown[])[index],
    );
    throw index === undefined ? fault : withStep(index, fault);
  };
}

function unknownField(field: string, { shape }: z.ZodObject): Fault {
  const known = new Set(Object.keys(shape));
  const section = shape.sections?.unwrap().element as z.ZodObject | undefined;
  const isSectionField = section !== undefined && Object.hasOwn(section.shape, field);
  const hint = isSectionField ? '; it belongs on a section of this track' : synonymHint(field, known);
  return new Fault(`unknown field${hint ?? nearestName(field, known)}`, 'unknown-field');
}

function objectReader(schema: z.ZodObject): Reader {
  const fields = Object.entries(schema.shape);
  const readers = new Map(fields.map(([field, inner]) => [field, readerOf(inner)]));
  const required = fields.filter(([, inner]) => !(inner instanceof z.ZodOptional)).map(([field]) => field);
  const isLoose = schema.def.catchall instanceof z.ZodUnknown;
  return (value) => {
    const source = asRecord(value);
    const copy: Fields = {};
    for (const field of Object.keys(source)) {
      if (source[field] === undefined) continue;
      const isUsersOwn = field.startsWith('x-') || (isLoose && field !== '__proto__');
      const read = readers.get(field) ?? (isUsersOwn ? readJsonValue : undefined);
      if (!read) throw withStep(field, unknownField(field, schema));
      copy[field] = readAt(field, read, source[field]);
    }
    for (const field of required) {
      if (copy[field] === undefined) copy[field] = readAt(field, readers.get(field) as Reader, undefined);
    }
    return copy;
  };
}

function kindReader(schema: z.ZodDiscriminatedUnion): Reader {
  const readers = new Map<unknown, Reader>();
  for (const option of schema.options as z.ZodObject[]) {
    for (const kind of option.shape.kind._zod.values) readers.set(kind, readerOf(option));
  }
  return (value) => {
    const { kind } = asRecord(value);
    const read = readers.get(kind);
    if (read) return read(value);
    if (schema === trackSchema && typeof kind === 'string' && kind.startsWith('x-')) return readJsonValue(value);
    throw withStep('kind', mismatch(oneOf([...readers.keys()] as string[], kind), kind));
  };
}

function arrayReader(schema: z.ZodArray): Reader {
  const read = readerOf(schema.element);
  return (value) => {
    if (!Array.isArray(value)) throw mismatch(describeSchema(schema, value), value);
    return Array.from(value, (item, index) => readAt(index, read, item));
  };
}

function recordReader(schema: z.ZodRecord): Reader {
  const readKey = readerOf(schema.keyType);
  const read = readerOf(schema.valueType);
  return (value) =>
    Object.fromEntries(
      Object.entries(asRecord(value)).map(([key, item]) => [readAt(key, readKey, key), readAt(key, read, item)]),
    );
}

function createReader(schema: z.core.$ZodType): Reader {
  if (schema instanceof z.ZodOptional) return readerOf(schema.unwrap());
  if (schema instanceof z.ZodDefault) {
    const read = readerOf(schema.unwrap());
    return (value) => read(value === undefined ? schema.def.defaultValue : value);
  }
  if (schema instanceof z.ZodObject) return objectReader(schema);
  if (schema instanceof z.ZodDiscriminatedUnion) return kindReader(schema);
  if (schema instanceof z.ZodRecord) return recordReader(schema);
  if (schema instanceof z.ZodArray && !(schema.element instanceof z.ZodNumber)) return arrayReader(schema);
  if (schema instanceof z.ZodUnknown) return readJsonValue;
  return leafReader(schema);
}

const readers = new WeakMap<z.core.$ZodType, Reader>();

function readerOf(schema: z.core.$ZodType): Reader {
  const reader = readers.get(schema) ?? createReader(schema);
  readers.set(schema, reader);
  return reader;
}

/** Throws a `PlayblastError` for the first fault, with its path below `path`, and with `code` if one is given. */
export function readValue<Schema extends z.core.$ZodType>(
  schema: Schema,
  value: unknown,
  path = '',
  code?: ErrorCode,
): z.output<Schema> {
  try {
    return readerOf(schema)(value) as z.output<Schema>;
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    throw new PlayblastError(code ?? fault.code, fault.message, { path: pathTo(path, ...fault.steps) });
  }
}
