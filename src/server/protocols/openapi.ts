import { z } from 'zod';
import { VERSION } from '../../base/version.ts';
import { type Route, ROUTES } from '../api.ts';

/** Our own routes, in OpenAPI 3.1. */
export function describeApi(): object {
  const schemas = {};
  const content = (type: string, shape: z.ZodType): object => {
    const json = JSON.stringify(z.toJSONSchema(shape, { io: 'input', unrepresentable: 'any' }));
    const { $defs, ...schema } = JSON.parse(json.replaceAll('#/$defs/', '#/components/schemas/')) as {
      $defs?: object;
    };
    Object.assign(schemas, $defs);
    return { [type]: { schema } };
  };
  const reply = (description: string, shape: z.ZodType): object => ({
    description,
    content: content('application/json', shape),
  });

  const paths: Record<string, Record<string, object>> = {};
  for (const [operationId, route] of Object.entries<Route>(ROUTES)) {
    const { method, path, summary, request, multipart, response } = route;
    (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {})[method.toLowerCase()] = {
      operationId,
      summary,
      parameters: Array.from(path.matchAll(/:(\w+)/g), ([, name]) => ({
        name,
        in: 'path',
        required: true,
        schema: { type: 'string' },
      })),
      requestBody: request && {
        required: true,
        content: content(multipart ? 'multipart/form-data' : 'application/json', request),
      },
      responses: {
        200: reply('Success', response),
        default: reply('Failure', z.object({ error: z.string() })),
      },
    };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'tsuji', version: VERSION },
    paths,
    security: [{}, { key: [] }],
    components: { schemas, securitySchemes: { key: { type: 'http', scheme: 'bearer' } } },
  };
}
