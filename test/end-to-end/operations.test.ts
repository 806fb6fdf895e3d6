import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { drawText, renderPdf } from '#samples';
import { openDatabase } from '#store';
import { invoice, invoicePdf, invoices } from '../support/documents.js';
import { installation, parseLines, summaryOf } from '../support/sheaf.js';

const wrongTotal = { data: { total_gross: 1.23 } };
const post = (body: object, token = '') => ({
  method: 'POST',
  body: JSON.stringify(body),
  headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
});
const databaseOf = (sheaf) => openDatabase(sheaf.databaseLocation);
const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

describe('decisions', () => {
  it('need the role, name the reviewer, and never overwrite each other', async () => {
    const sheaf = installation({ SHEAF_HTTP_HOST: '127.0.0.1' });
    const tokens = ['submit', 'read', 'review'].map((role) => ({
      name: `${role}er`,
      token: role.repeat(5),
      roles: [role],
    }));
    const [submit, read, review] = tokens.map(({ token }) => token);
    const as = (token: string) => ({ authorization: `Bearer ${token}` });
    sheaf.write('sheaf.json', JSON.stringify({ http: { tokens } }));
    const server = await sheaf.start('serve');

    const pdf = await invoicePdf(1, wrongTotal);
    expect(await server.upload(pdf, '', as(read))).toMatchObject({ code: 'forbidden' });
    const {
      id,
      records: [held],
    } = await server.upload(pdf, 'wait=100', as(submit));
    expect(await server.json(`/v1/files/${id}`, { headers: as(submit) })).toMatchObject({ code: 'forbidden' });
    expect(await server.json(`/v1/files/${id}`, { method: 'DELETE', headers: as(review) })).toMatchObject({
      code: 'forbidden',
    });
    expect(await server.json(`/v1/records/${held.id}/approve`, post({ revision: 1 }, read))).toMatchObject({
      code: 'forbidden',
    });

    const answers = await Promise.all(
      ['approve', 'reject'].map((action) =>
        server.json(`/v1/records/${held.id}/${action}`, post({ revision: 1 }, review)),
      ),
    );
    expect(answers.filter(({ code }) => code === 'changed')).toHaveLength(1);
    expect(answers.find(({ id }) => id)).toMatchObject({ revision: 2, review: { by: 'reviewer' } });
    const { events } = await server.json(`/v1/files/${id}/audit`, { headers: as(read) });
    expect(events.slice(0, 4)).toMatchObject([
      { event: 'received', details: { channel: 'http' } },
      { event: 'read', details: { pages: { text: 1 } } },
      { event: 'verdict', details: { status: 'needs_review' } },
      { event: 'verdict', details: { revision: 2, review: { by: 'reviewer' } } },
    ]);
    const { stderr } = await server.stop();
    for (const secret of [review, held.data.seller_name, held.data.iban]) expect(stderr).not.toContain(secret);
  });

  it('a rejection retracts the record and frees its number; an approval teaches the account', async () => {
    const sheaf = installation();
    const server = await sheaf.start('serve');
    const recordOf = async (...args: Parameters<typeof invoicePdf>) =>
      (await server.upload(await invoicePdf(...args))).records[0];
    const [first, copy] = [await recordOf(1), await recordOf(1)];
    await sheaf.run('reject', first.id, '--note', 'wrong order');
    expect((await server.revisions()).slice(2).map(({ id, revision, status }) => [id, revision, status])).toEqual([
      [first.id, 2, 'superseded'],
      [first.id, 3, 'rejected'],
      [copy.id, 2, 'accepted'],
    ]);

    const newAccount = { issuerSeed: 1, data: { iban: invoice(9).data.iban } };
    const held = await recordOf(2, newAccount);
    expect(await server.json(`/v1/records/${held.id}/approve`, post({ revision: 1 }))).toMatchObject({
      status: 'accepted',
      issues: [],
    });
    expect((await recordOf(3, newAccount)).status).toBe('accepted');
  });
});

it('requests past the rate limit are refused', async () => {
  const server = await installation({ SHEAF_HTTP_REQUESTS_PER_MINUTE: '3' }).start('serve');
  const answers = [];
  for (let count = 0; count < 4; count++) answers.push(await fetch(`${server.url}/v1/records`));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 429]);
  expect(Number(answers[3].headers.get('retry-after'))).toBeGreaterThan(0);
});

it('reprocess previews, delivers a harmless change, and holds a changed amount until it is approved', async () => {
  const sheaf = installation();
  const byHand = drawText(`
**Harbour Tools GmbH**                   **Invoice**
Kaistrasse 4, 20457 Hamburg              Invoice number: 77
VAT ID: DE136695976                      Invoice date: 14.03.2024

                           Net total          1.000,00
                           VAT 19%              190,00
                           Total EUR          1.190,00`);
  let server = await sheaf.start('serve');
  const [plain, odd] = [
    await server.upload(await invoicePdf(1)),
    await server.upload(await renderPdf([{ pages: [byHand] }])),
  ];
  expect(summaryOf([...plain.records, ...odd.records])).toEqual(['1-1 accepted', '1-1 accepted']);
  await server.stop();

  // What an earlier reading delivered differs from what today's gives.
  const db = await databaseOf(sheaf);
  const { basis } = await db
    .selectFrom('records')
    .select('basis')
    .where('file_id', '=', odd.id)
    .executeTakeFirstOrThrow();
  const earlier = JSON.stringify({ ...JSON.parse(basis), acceptedTerms: 'another total' });
  await db.updateTable('records').set({ basis: earlier }).where('file_id', '=', odd.id).execute();
  await db.destroy();
  sheaf.write(
    'short.yaml',
    'name: short\nfields:\n  - {name: number, type: text, description: The number, from: invoice_number}\n',
  );
  sheaf.write('sheaf.yaml', 'extraction:\n  format: short.yaml\n');
  server = await sheaf.start('serve');

  const preview = await sheaf.run('reprocess', '--since', '2020-01-01');
  expect(preview.stdout).toContain('number: null -> "77"');
  expect(preview.stdout).toContain('(format)/name: "invoice" -> "short"');
  expect((await sheaf.run('reprocess', '--since', '2020-02-31')).exitCode).toBe(2);
  expect(await server.revisions()).toHaveLength(2);

  for (const _round of [1, 2]) {
    await sheaf.run('reprocess', '--since', '2020-01-01', '--apply');
    const [harmless, changed] = await Promise.all(
      [plain, odd].map(({ id }) => server.json(`/v1/files/${id}?wait=100`)),
    );
    expect(harmless.records).toMatchObject([{ revision: 2, status: 'accepted', format: { name: 'short' } }]);
    expect(changed.records).toMatchObject([
      { revision: 3, status: 'needs_review', issues: [{ code: 'changed_after_delivery' }] },
    ]);
  }
  await sheaf.run('approve', odd.records[0].id);
  await sheaf.run('reprocess', odd.id, '--apply');
  expect((await server.json(`/v1/files/${odd.id}?wait=100`)).records).toMatchObject([
    { revision: 4, status: 'accepted' },
  ]);
});

it("reprocess keeps a person's correction of a record that is still held", async () => {
  const sheaf = installation();
  const server = await sheaf.start('serve');
  const { invoice_number } = (await server.upload(await invoicePdf(1))).records[0].data;
  const { id, records } = await server.upload(await invoicePdf(1, { data: { invoice_number: 'XY-9001' } }));
  const correction = post({ revision: 1, data: { invoice_number } });
  expect(await server.json(`/v1/records/${records[0].id}/approve`, correction)).toMatchObject({ code: 'still_held' });

  expect((await sheaf.run('reprocess', id)).stdout).not.toContain('XY-9001');
  await sheaf.run('reprocess', id, '--apply');
  expect((await server.json(`/v1/files/${id}?wait=100`)).records).toMatchObject([{ data: { invoice_number } }]);
});

it('a lasting fault ends as a failed record and a dead letter, and a replay mends it', async () => {
  const sheaf = installation({ SHEAF_RETRIES_ATTEMPTS: '2', SHEAF_RETRIES_FIRST_DELAY_MS: '10' });
  await sheaf.run('publish', sheaf.write('a.pdf', await invoicePdf(1)));
  const [blob] = filesUnder(join(sheaf.folder, '.sheaf/blobs'));
  renameSync(blob, join(sheaf.folder, 'away'));
  await sheaf.start('serve');
  await expect.poll(() => sheaf.records('dead-letters', 'list')).toMatchObject([{ stage: 'ingest' }]);
  await expect
    .poll(() => sheaf.records('records'))
    .toMatchObject([{ status: 'failed', issues: [{ code: 'stage_failed' }] }]);

  renameSync(join(sheaf.folder, 'away'), blob);
  await sheaf.run('dead-letters', 'replay', '--all');
  await expect
    .poll(async () => (await sheaf.records('records')).map(({ status }) => status))
    .toEqual(['failed', 'superseded', 'accepted']);
  expect(await sheaf.records('dead-letters', 'list')).toEqual([]);
  expect((await sheaf.records('trace', 'a.pdf')).map(({ event }) => event)).toContain('replayed');
  expect(await sheaf.records('report')).toMatchObject([{ isComplete: true, total: { files: 1, pages: 1 } }]);
});

it('a file whose messages were lost is driven again', async () => {
  const sheaf = installation({ SHEAF_RETRIES_STALL_SECONDS: '1', SHEAF_WORKERS_COUNT: '1' });
  const first = await sheaf.start('serve');
  const { id } = await first.upload(await renderPdf(invoices(8), { scanned: true }), '');
  await expect.poll(async () => (await first.json(`/v1/files/${id}`)).progress.pages.received).toBeGreaterThan(0);
  await first.stop('SIGKILL');
  const db = await databaseOf(sheaf);
  expect((await db.deleteFrom('messages').executeTakeFirst()).numDeletedRows).toBeGreaterThan(0);
  await db.destroy();

  const server = await sheaf.start('serve');
  expect((await server.json(`/v1/files/${id}?wait=200`)).records).toHaveLength(8);
  expect(await server.metric('sheaf_stalled_files_total')).toBe(1);
});

it('a digital invoice passes a backlog of scans', async () => {
  const server = await installation({ SHEAF_WORKERS_COUNT: '1' }).start('serve');
  const scans = await server.upload(await renderPdf(invoices(40, 2), { scanned: true, dpi: 150 }), '');
  await expect
    .poll(async () => (await server.json(`/v1/files/${scans.id}`)).progress.pages.received)
    .toBeGreaterThan(0);
  expect((await server.upload(await invoicePdf(1))).status).toBe('done');
  expect((await server.json(`/v1/files/${scans.id}`)).status).toBe('processing');
});

it('the report accounts for every page, and fails when one has no record', async () => {
  const sheaf = installation();
  const server = await sheaf.start('serve');
  const documents = [invoice(1), invoice(2, wrongTotal), invoice(3, { type: 'quote' })];
  const { records } = await server.upload(await renderPdf(documents));
  await server.upload('');
  const pagesBy = { delivered: 1, held: 1, dropped: 1, unaccounted: 0 };
  await expect
    .poll(() => server.json('/v1/report'))
    .toMatchObject({
      isComplete: true,
      bySource: { http: { files: 2, pages: 3, pagesBy, recordsBy: { failed: 1 } } },
      byBuyer: { [documents[1].data.buyer_name]: { heldAmounts: { [documents[1].data.currency]: 1.23 } } },
    });
  expect((await server.json('/v1/report?month=2020-01')).total.files).toBe(0);

  const db = await databaseOf(sheaf);
  await db.deleteFrom('records').where('id', '=', records[0].id).execute();
  await db.destroy();
  expect(await sheaf.run('report')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining(records[0].source.fileId),
  });
});

describe('erasure', () => {
  it("leaves nothing of a file's text, but spares what another file shares", async () => {
    const sheaf = installation({ SHEAF_SINKS: '[]' });
    const server = await sheaf.start('serve');
    const pdf = await renderPdf(invoices(2), { scanned: [1] });
    const [first, second] = [await server.upload(pdf), await server.upload(pdf)];
    expect((await fetch(`${server.url}/v1/files/${first.id}`, { method: 'DELETE' })).status).toBe(204);
    expect((await fetch(`${server.url}/v1/files/${first.id}`)).status).toBe(410);
    expect((await fetch(`${server.url}/v1/records/${second.records[1].id}/pdf`)).status).toBe(200);

    await sheaf.run('erase', second.id);
    expect((await server.json('/v1/report')).total.pagesBy.erased).toBe(4);
    await server.stop();
    const left = filesUnder(join(sheaf.folder, '.sheaf'));
    expect(left.filter((path) => /blobs|cache/.test(path))).toEqual([]);
    for (const path of left)
      expect(readFileSync(path, 'latin1').includes(first.records[0].data.iban), path).toBe(false);
  });

  it('by age spares what is held, and still knows a later copy', async () => {
    const sheaf = installation({ SHEAF_RETENTION_DAYS: '30' });
    let server = await sheaf.start('serve');
    const uploads = [];
    for (const pdf of [await invoicePdf(1), await invoicePdf(2, wrongTotal), await invoicePdf(3)])
      uploads.push(await server.upload(pdf));
    await expect
      .poll(() => parseLines(readFileSync(join(sheaf.folder, '.sheaf/records.jsonl'), 'utf8')))
      .toHaveLength(2);
    await server.stop();
    const db = await databaseOf(sheaf);
    await db
      .updateTable('files')
      .set({ received_at: Date.now() - 31 * 86_400_000 })
      .where('id', '!=', uploads[2].id)
      .execute();
    await db.destroy();

    server = await sheaf.start('serve');
    const statuses = () =>
      Promise.all(uploads.map(async ({ id }) => (await fetch(`${server.url}/v1/files/${id}`)).status));
    await expect.poll(statuses).toEqual([410, 200, 200]);
    expect(summaryOf((await server.upload(await invoicePdf(1))).records)).toEqual(['1-1 duplicate']);
  });
});
