import { type Static, Type } from '@sinclair/typebox';
import type { FastifyInstance } from 'fastify';
import { ListingFilter, oneOf, Queue } from '#contracts';
import type { Platform } from '#runtime';
import { buyersIn, countsByQueue, find, groupsIn, noteViewer, viewersBut } from '#store/listings';
import { Found, type QueueDetails, type Viewers } from './answers.js';
import { ById, Problem, strictObject } from './schemas.js';

const MOST_BUYERS = 200;
const MOST_GROUPS = 100;
/** Three missed signs of life. */
const VIEWER_MS = 45_000;

const SearchQuery = strictObject({
  ...ListingFilter.properties,
  order: oneOf(['newest', 'oldest', 'due'], {
    default: 'newest',
    description: 'By latest change, or by due date within a `queue`.',
  }),
  after: Type.Optional(Type.String({ pattern: '^\\d{1,15}_[\\d-]{10}$', description: "An answer's `next`." })),
  limit: Type.Integer({ minimum: 1, maximum: 200, default: 50 }),
});

export function addQueueRoutes(app: FastifyInstance, { db }: Platform): void {
  const config = { role: 'read' } as const;

  app.get<{ Querystring: Static<typeof SearchQuery> }>(
    '/v1/search',
    {
      config,
      schema: {
        summary: 'Search the records that stand',
        querystring: SearchQuery,
        response: { 200: Found, '4xx': Problem },
      },
    },
    async ({ query: { order, after, limit, ...filter } }): Promise<Found> => {
      const [sequence, due = ''] = after?.split('_') ?? [];
      const position = after ? { sequence: Number(sequence), due } : undefined;
      const entries = await find(db, { filter, order, after: position, limit: limit + 1 });
      const last = entries.length > limit ? entries[limit - 1] : undefined;
      return {
        records: entries.slice(0, limit).map(({ listing }) => listing),
        next: last ? `${last.sequence}_${last.due}` : null,
      };
    },
  );

  app.get('/v1/queues', { config, schema: { summary: 'Count the records in each queue' } }, () => countsByQueue(db));

  app.get<{ Params: { queue: Queue }; Querystring: { buyer?: string } }>(
    '/v1/queues/:queue',
    {
      config,
      schema: {
        summary: "Get a queue's buyers, and its groups by issuer and cause",
        params: Type.Object({ queue: Queue }),
        querystring: Type.Pick(ListingFilter, ['buyer']),
      },
    },
    async ({ params: { queue }, query: { buyer } }): Promise<QueueDetails> => ({
      buyers: await buyersIn(db, queue, MOST_BUYERS),
      groups: await groupsIn(db, queue, buyer, MOST_GROUPS),
    }),
  );

  app.put<{ Params: ById; Body: { subject: string } }>(
    '/v1/viewers/:id',
    {
      config: { role: 'review' },
      schema: {
        summary: 'Say which record or file a browser tab has open, and hear what others have',
        params: ById,
        body: Type.Object({ subject: Type.String({ pattern: '^\\w{0,64}$' }) }),
      },
    },
    async ({ params: { id: tab }, body: { subject }, caller: name }): Promise<Viewers> => {
      await noteViewer(db, { subject, tab, name }, VIEWER_MS);
      return { viewers: await viewersBut(db, tab) };
    },
  );
}
