import { Type } from '@sinclair/typebox';
import type { FastifyInstance } from 'fastify';
import { SheafRecord } from '#contracts';
import { storedRecord } from '#operations';
import { documentPdf, follow, type Platform } from '#runtime';
import { records } from '#store';
import type { SignalOf } from './file-routes.js';
import { answerOf, ById, Problem, RecordsQuery } from './schemas.js';

export function addRecordRoutes(app: FastifyInstance, platform: Platform, signalOf: SignalOf): void {
  const { db } = platform;

  app.get<{ Querystring: RecordsQuery }>(
    '/v1/records',
    {
      config: { role: 'read' },
      schema: {
        summary: 'List record revisions, oldest first',
        querystring: RecordsQuery,
        response: {
          200: Type.Object({
            records: Type.Array(SheafRecord),
            next: Type.Integer({ description: 'The `after` of the next page.' }),
          }),
          '4xx': Problem,
        },
      },
    },
    async ({ query: { after = 0, limit, status } }) => {
      const page = await records.after(db, after, limit, status);
      return {
        records: page.map(({ record }) => record),
        next: Math.max(after, ...page.map(({ sequence }) => sequence)),
      };
    },
  );

  app.get<{ Querystring: Pick<RecordsQuery, 'after' | 'status'>; Headers: { 'last-event-id'?: number } }>(
    '/v1/records/stream',
    {
      config: { role: 'read' },
      sse: true,
      // It has no other form, so it is a stream for curl too, which accepts anything.
      onRequest: async ({ headers }) => void Object.assign(headers, { accept: 'text/event-stream' }),
      schema: {
        summary: 'Follow records as server-sent events, from now or from `after`',
        querystring: Type.Pick(RecordsQuery, ['after', 'status']),
        headers: Type.Object({ 'last-event-id': Type.Optional(Type.Integer({ minimum: 0 })) }),
        response: {
          200: answerOf("An event's id is its sequence number, and its data is the record.", 'text/event-stream'),
        },
      },
    },
    async ({ query, headers }, reply) => {
      const after = headers['last-event-id'] ?? query.after ?? (await records.lastSequence(db));
      reply.sse.sendHeaders();
      reply.raw.flushHeaders();
      for await (const { sequence, record } of follow(platform, {
        after,
        statuses: query.status,
        signal: signalOf(reply),
      })) {
        if (reply.sse.isConnected) await reply.sse.send({ id: String(sequence), data: record });
      }
    },
  );

  app.get<{ Params: ById }>(
    '/v1/records/:id',
    {
      config: { role: 'read' },
      schema: {
        summary: "Get a record's latest revision",
        params: ById,
        response: { 200: SheafRecord, '4xx': Problem },
      },
    },
    async ({ params }) => (await storedRecord(db, params.id)).record,
  );

  app.get<{ Params: ById }>(
    '/v1/records/:id/pdf',
    {
      config: { role: 'read' },
      schema: {
        summary: "Get a record's pages as a searchable PDF",
        params: ById,
        response: { 200: answerOf('The document.', 'application/pdf'), '4xx': Problem },
      },
    },
    async ({ params }, reply) => {
      const pdf = await documentPdf(platform, params.id);
      return reply
        .type('application/pdf')
        .header('content-disposition', `attachment; filename="${params.id}.pdf"`)
        .send(pdf);
    },
  );
}
