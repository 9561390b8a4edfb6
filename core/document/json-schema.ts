import * as z from 'zod';
import { documentSchema, trackSchema } from './schema.js';

const CUSTOM_TRACK: z.core.JSONSchema.JSONSchema = {
  type: 'object',
  properties: { kind: { type: 'string', pattern: '^x-' } },
  required: ['kind'],
};

/** The JSON Schema of a document's shape. References, cycles and limits are beyond what it can state. */
export function documentJsonSchema(): object {
  const schema = z.toJSONSchema(documentSchema, {
    io: 'input',
    override: ({ zodSchema, jsonSchema }) => {
      if (jsonSchema.additionalProperties === false) jsonSchema.patternProperties = { '^x-': {} };
      if (jsonSchema.prefixItems) {
        jsonSchema.minItems = jsonSchema.prefixItems.length;
        jsonSchema.maxItems = jsonSchema.prefixItems.length;
      }
      if (zodSchema === trackSchema) jsonSchema.oneOf?.push(CUSTOM_TRACK);
    },
  });
  return { title: 'Playblast timeline', ...schema };
}
