import { PDFDocument } from 'pdf-lib';
import { expect, test } from 'vitest';
import { hasKafka, kafkaSettings } from '../support/sheaf.js';
import { bill, pdfOf, withWrongTotal } from './post.js';
import { office } from './reviewer.js';

test('corrections and divisions never pass what nobody saw, or undo what another person did', async () => {
  const sheaf = await office(hasKafka ? await kafkaSettings() : {});
  const file = await sheaf.upload(
    'post.pdf',
    await pdfOf(bill(2), withWrongTotal(4, { issuerSeed: 2 }), bill(6), bill(8)),
  );
  const [first, held] = file.records;
  const { version } = await sheaf.get(`/v1/files/${file.id}/outline`);
  const approve = (body: object) => sheaf.send(`/v1/records/${held.id}/approve`, body);
  const total_gross = bill(4, { issuerSeed: 2 }).data.total_gross;

  expect(await approve({ revision: 1, data: { total_gross: 'a lot' } })).toMatchObject({ code: 'wrong_type' });
  expect(await approve({ revision: 1, values: { total_gross } })).toEqual({
    code: 'bad_request',
    message: expect.stringContaining('"values" is not known'),
  });
  expect(await sheaf.get('/v1/export?state=accepted')).toMatchObject({ code: 'bad_request' });
  const elsewhere = { '/iban': { page: 4, box: [0, 0, 1, 1], text: '' } };
  expect(await approve({ revision: 1, places: elsewhere })).toMatchObject({ code: 'bad_place' });

  // The corrected number is another record's, which only history can tell.
  const twin = { total_gross, invoice_number: first.data.invoice_number, issue_date: first.data.issue_date };
  expect(await sheaf.send(`/v1/records/${held.id}/check`, { data: twin })).toMatchObject({
    issues: expect.arrayContaining([expect.objectContaining({ code: 'duplicate' })]),
    duplicateOf: first.id,
  });
  expect(await approve({ revision: 1, data: twin })).toMatchObject({ code: 'still_held' });
  expect(await sheaf.get(`/v1/records/${held.id}`)).toMatchObject({ revision: 2, status: 'needs_review', data: twin });
  await sheaf.run('approve', held.id, '--set', 'invoice_number=NEW-1', 'line_items/0/description=Mended');
  const approved = await sheaf.get(`/v1/records/${held.id}`);
  expect(approved).toMatchObject({ revision: 3, status: 'accepted', data: { invoice_number: 'NEW-1', total_gross } });
  expect(approved.data.line_items[0].description).toBe('Mended');
  const audit = (await sheaf.get(`/v1/files/${file.id}/audit`)).events.filter(({ event }) => event === 'corrected');
  expect(audit.at(-1).details.paths).toEqual(['/invoice_number', '/line_items/0/description']);

  const divide = (...lists: number[][]) =>
    sheaf.send(`/v1/files/${file.id}/split?wait=200`, { documents: lists.map((pages) => ({ pages })), version }, 'PUT');
  expect(await divide([1], [2], [3, 3])).toMatchObject({ code: 'bad_ranges' });
  expect(await divide([1, 2], [3], [4])).toMatchObject({ code: 'changed' });
  const { records } = await divide([1], [2], [4, 3]);
  expect(records.slice(0, 2)).toEqual([first, approved]);
  expect(records[2].source).toMatchObject({ pages: [3, 4], pageList: [4, 3] });
  const pdf = await fetch(`${sheaf.url}/v1/records/${records[2].id}/pdf`, { headers: sheaf.headers });
  expect((await PDFDocument.load(await pdf.arrayBuffer())).getPageCount()).toBe(2);
  expect(await divide([1], [2], [3], [4])).toMatchObject({ code: 'changed' });
});
