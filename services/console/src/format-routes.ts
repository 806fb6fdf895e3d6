import { Type } from '@sinclair/typebox';
import type { FastifyInstance } from 'fastify';
import { ConfigError } from '#contracts';
import { exportJsonSchema, type LoadedFormat } from '#formats';
import { parseFormat, parseFormatText } from '#formats/files';
import { knownTypes, listFormats, openFormat, removeFormat, saveFormat } from '#operations/formats';
import { type Platform, Refusal } from '#runtime';
import { Problem } from './schemas.js';

const TRIAL_BYTES = 20 * 2 ** 20;
/** The pages' worth of time that a trial may take. */
const TRIAL_PAGES = 10;

const ByName = Type.Object({ name: Type.String({ maxLength: 220, description: '`name`, or `name@version`.' }) });
const Definition = Type.Object({}, { additionalProperties: true, description: 'A format, or a JSON Schema.' });
const Source = Type.Object({
  text: Type.String({ description: 'A format or a JSON Schema, in YAML or JSON.' }),
  fileName: Type.String({ maxLength: 200, default: 'format', description: 'Names a format that has no name.' }),
});

const valid = (parse: () => Promise<LoadedFormat>): Promise<LoadedFormat> =>
  Promise.resolve()
    .then(parse)
    .catch((error: Error) => {
      throw error instanceof ConfigError ? new Refusal(400, 'invalid_format', error.message) : error;
    });

export function addFormatRoutes(app: FastifyInstance, platform: Platform): void {
  app.get(
    '/v1/formats',
    { config: { role: 'read' }, schema: { summary: 'List the formats, and the types of document' } },
    async () => ({
      formats: (await listFormats(platform)).map(({ format: { name, version, description, fields }, ...entry }) => ({
        name,
        version,
        description,
        fieldCount: fields.length,
        ...entry,
      })),
      types: await knownTypes(platform),
    }),
  );

  app.get<{ Params: { name: string } }>(
    '/v1/formats/:name',
    { config: { role: 'read' }, schema: { summary: 'Get a format, its JSON Schema and its versions', params: ByName } },
    async ({ params }) => {
      const opened = await openFormat(platform, params.name);
      return { ...opened, schema: exportJsonSchema(opened.format) };
    },
  );

  app.post<{ Body: { format: object; after?: number } }>(
    '/v1/formats',
    {
      config: { role: 'admin' },
      schema: {
        summary: 'Save a format as the next version of its name',
        body: Type.Object({
          format: Definition,
          after: Type.Optional(
            Type.Integer({
              description: 'The highest version that you saw, or 0 for a new name. If it is another, 409.',
            }),
          ),
        }),
        response: { 200: Type.Object({ format: Definition, dropped: Type.Array(Type.String()) }), '4xx': Problem },
      },
    },
    async ({ body, caller }) => {
      const { format, dropped } = await valid(() => parseFormat(body.format, 'format'));
      return { format: await saveFormat(platform, format, { by: caller, after: body.after }), dropped };
    },
  );

  app.delete<{ Params: { name: string } }>(
    '/v1/formats/:name',
    {
      config: { role: 'admin' },
      schema: { summary: 'Retire a saved format', params: ByName, response: { 204: Type.Null(), '4xx': Problem } },
    },
    async ({ params }, reply) => {
      await removeFormat(platform, params.name);
      return reply.code(204).send();
    },
  );

  app.post<{ Body: { text: string; fileName: string } }>(
    '/v1/format-checks',
    {
      config: { role: 'read' },
      schema: { summary: 'Check a format or convert a JSON Schema, without saving it', body: Source },
    },
    async ({ body }) => {
      const { format, dropped, drops } = await valid(() => parseFormatText(body.text, body.fileName));
      const { stringify } = await import('yaml');
      return { format, dropped, drops, schema: exportJsonSchema(format), yaml: stringify(format) };
    },
  );

  app.post<{ Body: { format: object; file: string } }>(
    '/v1/format-trials',
    {
      config: { role: 'admin' },
      bodyLimit: Math.ceil(1.4 * Math.min(TRIAL_BYTES, platform.config.limits.fileBytes)) + 2 ** 20,
      schema: {
        summary: "Try a format on a file's first document. Nothing is stored, delivered or paid for",
        body: Type.Object({ format: Definition, file: Type.String({ description: 'Up to 20 MB, in base64.' }) }),
      },
    },
    async ({ body }) => {
      const { format } = await valid(() => parseFormat(body.format, 'format'));
      return platform.work.run('tryFormat', { bytes: Buffer.from(body.file, 'base64'), format }, TRIAL_PAGES);
    },
  );
}
