import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { Static } from '@sinclair/typebox';
import type { FastifyInstance } from 'fastify';
import { ListingFilter, oneOf } from '#contracts';
import type { Format } from '#formats';
import { formatOfRecord } from '#operations';
import { type Platform, Refusal } from '#runtime';
import { type Document, documentOf } from '#sinks';
import type { Tables } from '#sinks/export';
import { batchesOf, records } from '#store';
import { sequencesOf } from '#store/listings';
import { answerOf, Problem, strictObject } from './schemas.js';

/** A workbook is built whole, in memory. */
const MOST_RECORDS = { xlsx: 10_000, csv: 250_000, 'lines.csv': 250_000 };
const MOST_WORKBOOK_LINES = 100_000;
const RECORDS_AT_A_TIME = 200;
const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

const ExportQuery = strictObject({
  ...ListingFilter.properties,
  as: oneOf(['csv', 'lines.csv', 'xlsx'], {
    default: 'csv',
    description: 'A workbook holds both documents and lines.',
  }),
  decimalMark: oneOf(['.', ','], {
    default: '.',
    description: 'With a comma, semicolons part the cells of a CSV file.',
  }),
});

async function* documentsAt(platform: Platform, sequences: number[]): AsyncIterable<Document[]> {
  const formats = new Map<string, Format | undefined>();
  for (const batch of batchesOf(sequences, RECORDS_AT_A_TIME)) {
    const documents = [];
    for (const record of await records.at(platform.db, batch)) {
      const key = JSON.stringify(record.format);
      if (!formats.has(key)) formats.set(key, (await formatOfRecord(platform, record))?.format);
      documents.push(documentOf(record, formats.get(key)));
    }
    yield documents;
    // SQLite answers without waiting, so other requests would never get their turn.
    await setImmediate();
  }
}

async function workbookAt(platform: Platform, sequences: number[]): Promise<Uint8Array> {
  const { tablesOf } = await import('#sinks/export');
  const all: Tables = { documents: [], lines: [] };
  for await (const batch of documentsAt(platform, sequences)) {
    const { documents, lines } = tablesOf(batch);
    if (all.lines.length + lines.length > MOST_WORKBOOK_LINES) {
      const message = `These records have over ${MOST_WORKBOOK_LINES} lines. Narrow the search, or take CSV.`;
      throw new Refusal(413, 'too_many_records', message);
    }
    all.documents.push(...documents);
    for (const line of lines) all.lines.push(line);
  }
  return platform.work.run('writeWorkbook', all);
}

export function addExportRoutes(app: FastifyInstance, platform: Platform): void {
  app.get<{ Querystring: Static<typeof ExportQuery> }>(
    '/v1/export',
    {
      config: { role: 'read' },
      exposeHeadRoute: false,
      schema: {
        summary: 'Download the records that a search finds',
        querystring: ExportQuery,
        response: { 200: answerOf('The table, or a workbook.', 'text/csv'), '4xx': Problem },
      },
    },
    async ({ query: { as, decimalMark, ...filter } }, reply) => {
      const most = MOST_RECORDS[as];
      const sequences = await sequencesOf(platform.db, filter, most + 1);
      if (sequences.length > most) {
        const advice = as === 'xlsx' ? 'Narrow the search, or take CSV.' : 'Narrow the search.';
        throw new Refusal(413, 'too_many_records', `Over ${most} records match. ${advice}`);
      }
      const name = `sheaf-${new Date().toISOString().slice(0, 10)}${as === 'lines.csv' ? '-' : '.'}${as}`;
      const download = (type: string, body: unknown) =>
        reply.type(type).header('content-disposition', `attachment; filename="${name}"`).send(body);
      if (as === 'xlsx') return download(XLSX, await workbookAt(platform, sequences));
      const { csvOf } = await import('#sinks/export');
      const style = { decimalMark, delimiter: decimalMark === ',' ? ';' : ',', keepZeros: true } as const;
      const csv = csvOf(() => documentsAt(platform, sequences), as === 'csv' ? 'documents' : 'lines', style);
      return download('text/csv; charset=utf-8', Readable.from(csv));
    },
  );
}
