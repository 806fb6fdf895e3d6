import { type Static, Type } from '@sinclair/typebox';
import type { FastifyInstance } from 'fastify';
import pLimit from 'p-limit';
import { Correction, Issue, SheafRecord } from '#contracts';
import { checkCorrection, decide } from '#operations';
import { type Platform, Refusal } from '#runtime';
import { Results } from './answers.js';
import { ById, Problem, strictObject } from './schemas.js';

/** Room for a corrected table of thousands of lines. */
const bodyLimit = 16 * 2 ** 20;
const MOST_AT_ONCE = 200;
/** Each one looks for its answer after every verdict. */
const AWAITED_AT_ONCE = 20;

const revision = Type.Integer({
  description: 'The revision that you saw. If there is a later one, the answer is 409.',
});
const note = Type.Optional(Type.String({ maxLength: 2000 }));
const Seen = strictObject({ revision, note });
const Approval = strictObject({
  ...Seen.properties,
  ...Correction.properties,
  overrule: Type.Optional(
    Type.Array(Type.String(), { description: 'The codes of issues that the correction raises, and that you accept.' }),
  ),
});
const Approvals = strictObject({
  records: Type.Array(strictObject({ id: Type.String(), revision }), { minItems: 1, maxItems: MOST_AT_ONCE }),
  note,
});

const Checked = Type.Object({
  data: SheafRecord.properties.data,
  changed: Type.Array(Type.String()),
  issues: Type.Array(Issue),
  warnings: Type.Array(Issue),
  duplicateOf: Type.Optional(Type.String()),
});

export function addDecisionRoutes(app: FastifyInstance, platform: Platform): void {
  const config = { role: 'review' } as const;
  const queued = Type.Null({ description: 'Queued: the reconcile stage has not answered yet.' });

  for (const [action, summary, body] of [
    ['approve', 'Accept a record, as it is or corrected', Approval],
    ['reject', 'Reject a record', Seen],
    ['resplit', 'Send a record to the split queue', Seen],
  ] as const) {
    app.post<{ Params: ById; Body: Static<typeof Approval> }>(
      `/v1/records/:id/${action}`,
      {
        config,
        bodyLimit,
        schema: { summary, params: ById, body, response: { 200: SheafRecord, 202: queued, '4xx': Problem } },
      },
      async ({ params, body: { revision, note, overrule, ...edits }, caller: by }, reply) => {
        const isCorrected = edits.data || edits.places || edits.confirmed;
        const correction = isCorrected ? edits : undefined;
        const record = await decide(platform, {
          recordId: params.id,
          action,
          revision,
          note,
          by,
          correction,
          overrule,
        });
        return reply.code(record ? 200 : 202).send(record);
      },
    );
  }

  app.post<{ Params: ById; Body: Correction }>(
    '/v1/records/:id/check',
    {
      config,
      bodyLimit,
      schema: {
        summary: 'Run the checks on a correction, and save nothing',
        params: ById,
        body: strictObject(Correction.properties),
        response: { 200: Checked, '4xx': Problem },
      },
    },
    ({ params, body }) => checkCorrection(platform, params.id, body),
  );

  app.post<{ Body: Static<typeof Approvals> }>(
    '/v1/approvals',
    {
      config,
      schema: {
        summary: 'Accept several records as they are',
        body: Approvals,
        response: { 200: Results, '4xx': Problem },
      },
    },
    async ({ body: { records, note }, caller: by }): Promise<Results> => {
      const results = await pLimit(AWAITED_AT_ONCE).map(records, async ({ id, revision }) => {
        try {
          const record = await decide(platform, { recordId: id, action: 'approve', revision, note, by });
          return { id, outcome: record?.status ?? 'queued' };
        } catch (error) {
          if (error instanceof Refusal) return { id, outcome: error.code, message: error.message };
          throw error;
        }
      });
      return { results };
    },
  );
}
