import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { drawText, invoiceText, renderPdf } from '#samples';
import { installation } from '../support/sheaf.js';
import { expectAccessible, hasChromium, openConsole } from './browser.js';

const INVOICE = drawText(
  invoiceText(
    [
      'Invoice number: 2024-117',
      'Invoice date: 14.03.2024',
      'Site: <b>North</b> yard',
      'Pallets: 3',
      'Insured: yes',
      'Priority: URGENT',
    ],
    ['Docket: D-17', 'Docket: D-18'],
  ),
);

const DATA = {
  invoice_number: '2024-117',
  total: 1190,
  pallets: 3,
  insured: true,
  issue_date: '2024-03-14',
  priority: 'Urgent',
  delivery: { place: '<b>North</b> yard' },
  docket: ['D-17', 'D-18'],
  lines: [
    { description: 'Chain hoist', quantity: 2, unit_price: 400, amount: 800 },
    { description: 'Steel cable', quantity: 4, unit_price: 50, amount: 200 },
  ],
};

const fieldOf = (page: Page, name: string) => page.getByRole('group', { name: `Field ${name}`, exact: true }).last();
const shown = async (page: Page, name: string) => JSON.parse(await page.getByRole('region', { name }).innerText());
const post = (url: string, body: object) =>
  fetch(url, { method: 'POST', body: JSON.stringify(body), headers: { 'content-type': 'application/json' } });

async function fillIn(page: Page, position: number, name: string, type: string) {
  await fieldOf(page, String(position)).getByLabel('JSON key').fill(name);
  await fieldOf(page, name)
    .getByLabel('What to look for')
    .fill(`The ${name.replace('_', ' ')}.`);
  await fieldOf(page, name).getByRole('combobox').first().selectOption({ label: type });
}

describe.runIf(hasChromium)('in a browser', () => {
  test('a format is built with all eight types, tried, saved, and reads an upload', async () => {
    const sheaf = await installation().start('serve');
    const pdf = await renderPdf([{ pages: [INVOICE] }]);
    const page = await openConsole(`${sheaf.url}/formats`);
    await page.getByText('No formats of your own yet').waitFor();
    await expectAccessible(page, 'formats');
    await page.getByRole('link', { name: 'New format' }).click();
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Say what to look for.').waitFor();
    await expectAccessible(page, 'format-faults');

    await page.getByLabel('Name', { exact: true }).fill('Zakupy 2024');
    const types = ['Text', 'Number', 'Whole number', 'Yes / no', 'Date', 'Choice', 'Group', 'List'];
    for (const [index, type] of types.entries()) {
      if (index > 0) await page.getByRole('button', { name: 'Add field' }).last().click();
      await fillIn(page, index + 1, Object.keys(DATA)[index] as string, type);
    }
    await fieldOf(page, 'priority').getByLabel('Allowed values').fill('Normal; Urgent');
    await fillIn(page, 1, 'place', 'Text');
    await fieldOf(page, 'place').getByRole('button', { name: 'More settings' }).click();
    await fieldOf(page, 'place').getByLabel('Labels printed').fill('Site; Baustelle');
    await page.getByRole('button', { name: 'Line table' }).last().click();
    await page.getByLabel('What it is shown').selectOption('text+images');
    await page.getByLabel('Correction passes').fill('0');
    await page.getByLabel('Numbers and dates').selectOption('en-GB');
    await page.getByLabel('Pages to read').fill('1, last');
    await page.getByRole('button', { name: 'Add check' }).click();
    await page.getByLabel('Rule').fill('totl <= 5000');
    await page.getByRole('alert').getByText('totl').waitFor();
    await page.getByLabel('Rule').fill('total <= 5000');
    await expect.poll(() => shown(page, 'Example')).toMatchObject({ priority: 'Normal', lines: [{ amount: 1234.56 }] });
    await page.getByRole('heading', { level: 1 }).scrollIntoViewIfNeeded();
    await expectAccessible(page, 'format-builder');

    await page.getByRole('button', { name: 'Try on a document' }).click();
    const file = { name: 'invoice.pdf', mimeType: 'application/pdf', buffer: Buffer.from(pdf) };
    await page.getByRole('complementary', { name: 'Preview' }).locator('[type=file]').setInputFiles(file);
    await page.getByText('It would pass its checks.').waitFor();
    expect(await shown(page, 'Try on a document')).toEqual(DATA);
    await expectAccessible(page, 'format-trial');
    expect(await sheaf.revisions()).toEqual([]);

    await page.getByRole('checkbox', { name: 'Invoice', exact: true }).check();
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('heading', { name: 'Zakupy 2024' }).waitFor();
    const { records } = await sheaf.upload(pdf);
    expect(records).toMatchObject([{ status: 'accepted', format: { name: 'Zakupy 2024', version: 1 }, data: DATA }]);

    await fieldOf(page, 'pallets').getByRole('button', { name: 'Remove field' }).click();
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Saved as version 2.').waitFor();
    const { format, versions } = await sheaf.json('/v1/formats/Zakupy%202024');
    expect(format).toMatchObject({ version: 2, locale: 'en-GB', pages: ['1', 'last'] });
    expect([format.ladder, versions.length]).toEqual([{ reading: 'text+images', corrections: 0 }, 2]);
    const keysWith = async (name: string) =>
      Object.keys((await sheaf.upload(pdf, `wait=200&format=${name}`)).records[0].data);
    expect(await keysWith('Zakupy%202024')).not.toContain('pallets');
    expect(await keysWith('Zakupy%202024@1')).toContain('pallets');
  });

  test('an import says what it dropped, in French, and its export has the rest', async () => {
    const sheaf = await installation().start('serve');
    const page = await openConsole(`${sheaf.url}/formats/+`, { locale: 'fr-FR' });
    const schema = {
      title: 'Devis',
      type: 'object',
      properties: { code: { type: 'string', pattern: '^D' }, 'émis le': { type: 'string', format: 'date' } },
    };
    const file = { name: 'devis.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(schema)) };
    await page.locator('[type=file]').setInputFiles(file);
    await page.getByText('2 éléments n’ont pas été repris').waitFor();
    await page.getByRole('button', { name: 'JSON Schema', exact: true }).click();
    await expect.poll(async () => (await shown(page, 'JSON Schema')).title).toBe('Devis');
    await expectAccessible(page, 'format-import');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByText('Exporter le JSON Schema').click(),
    ]);
    expect(Object.keys(JSON.parse(readFileSync(await download.path(), 'utf8')).properties)).toEqual([
      'code',
      'emis_le',
    ]);
  });
});

test('a save that would overwrite another, shadow a built-in format or be invalid is refused, and a deleted format keeps its versions', async () => {
  const sheaf = await installation().start('serve');
  const formatWith = (name: string, field: string) => ({
    name,
    fields: [{ name: field, type: 'text', description: 'A text.' }],
  });
  const save = async (format: object, after?: number) => {
    const answer = await (await post(`${sheaf.url}/v1/formats`, { format, after })).json();
    return answer.code ?? answer.format.version;
  };
  expect([await save(formatWith('jobs', 'a'), 0), await save(formatWith('jobs', 'a'), 1)]).toEqual([1, 1]);
  expect((await Promise.all(['b', 'c'].map((field) => save(formatWith('jobs', field), 1)))).sort()).toEqual([
    2,
    'changed',
  ]);
  expect([await save(formatWith('invoice', 'a')), await save(formatWith('x', '1a'))]).toEqual([
    'name_taken',
    'invalid_format',
  ]);
  const trial = await post(`${sheaf.url}/v1/format-trials`, {
    format: formatWith('x', 'a'),
    file: btoa('%PDF-1.7 broken'),
  });
  expect([trial.status, (await trial.json()).code]).toEqual([400, 'corrupt_file']);

  await fetch(`${sheaf.url}/v1/formats/jobs`, { method: 'DELETE' });
  expect((await sheaf.json('/v1/formats/jobs')).code).toBe('not_found');
  expect((await sheaf.json('/v1/formats/jobs@1')).format.fields[0].name).toBe('a');
  expect(await save(formatWith('jobs', 'd'), 0)).toBe(3);
});

test('a saved format reads the types that it names, and sinks and the ladder can name it', async () => {
  const sheaf = installation();
  const first = await sheaf.start('serve');
  const fields = [{ name: 'site', type: 'text', description: 'The site.' }];
  const save = async (name: string, ...types: string[]) =>
    (await (await post(`${first.url}/v1/formats`, { format: { name, types, fields } })).json()).code;
  expect([await save('jobs', 'invoice'), await save('rival', 'receipt', 'invoice')]).toEqual([undefined, 'type_taken']);
  await first.stop();

  const sinks = [{ type: 'csv', name: 'sites', path: 'sites.csv', columns: { Site: '{site}' } }];
  sheaf.write('sheaf.json', JSON.stringify({ sinks, ladder: { formats: { jobs: { rungs: [] } } } }));
  expect((await sheaf.run('doctor')).exitCode).toBe(0);
  const server = await sheaf.start('serve');
  const pdf = await renderPdf([{ pages: [INVOICE] }]);
  const formatOf = async (query = '') => (await server.upload(pdf, `wait=200${query}`)).records[0].format.name;
  expect([await formatOf(), await formatOf('&format=invoice')]).toEqual(['jobs', 'invoice']);
  await expect.poll(() => readFileSync(join(sheaf.folder, 'sites.csv'), 'utf8')).toContain('<b>North</b> yard');
  await fetch(`${server.url}/v1/formats/jobs`, { method: 'DELETE' });
  expect(await formatOf()).toBe('invoice');
});
