import { describe, expect, test } from 'vitest';
import { drawText } from '#samples';
import { INVOICE_TEXT, OTHER_IBAN } from '../../libs/ladder/src/ladder.fixture.js';
import { expectAccessible, hasChromium } from './browser.js';
import { bill, longBill, misfed, pdfOf, withWrongTotal } from './post.js';
import { controlOf, dragOver, focusedPath, inkUnderHighlight, office, placeOf } from './reviewer.js';

const MISPRINTED = `${INVOICE_TEXT.replace('1,190.00', '1,290.00')}\nOur yard closes on 05/06/2024\nShipped by Tide Line Carriers`;

describe.runIf(hasChromium)('the queues', () => {
  test('a packet goes from the inbox through both queues to the sink', async () => {
    const sheaf = await office();
    const page = await sheaf.signIn('payables');
    const [long, between] = [longBill(4), bill(5, { counter: 'full' })];
    const packet = await pdfOf(bill(1), ...misfed(long, [between]), { pages: [drawText(MISPRINTED)] });
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'post.pdf', mimeType: 'application/pdf', buffer: Buffer.from(packet) });
    await page.getByRole('list', { name: 'In progress' }).getByText('To review').waitFor();
    await page.getByRole('link', { name: between.data.seller_name as string }).waitFor();
    await expectAccessible(page, 'inbox');

    // Page 5 is the last of the long invoice on pages 2 and 3.
    await page.getByRole('navigation').getByRole('link', { name: 'Split queue' }).click();
    await page.getByRole('link', { name: 'Start reviewing' }).waitFor();
    await expectAccessible(page, 'split-queue');
    await page.getByRole('link', { name: 'Start reviewing' }).click();
    await page.locator('.seam.doubtful').first().waitFor();
    await page.getByText('The page numbers do not fit').first().waitFor();
    await expect
      .poll(() =>
        page.locator('.thumbnail img').evaluateAll((all) => all.filter((each) => each.naturalWidth > 0).length),
      )
      .toBe(6);
    await expectAccessible(page, 'split-editor');
    const seam = page.getByRole('button', { name: 'A document starts at page 3' });
    await seam.click();
    await expect.poll(() => seam.getAttribute('aria-pressed')).toBe('true');
    await page.keyboard.press('b');
    await expect.poll(() => seam.getAttribute('aria-pressed')).toBe('false');
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('m');
    expect(await page.getByRole('spinbutton').inputValue()).toBe('3');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Document 2 · p. 2–3, 5' }).waitFor();
    await page.keyboard.press('Control+Enter');
    await page.getByText('The queue is clear').waitFor();

    await page.getByRole('navigation').getByRole('link', { name: 'Field queue' }).click();
    await page.getByRole('link', { name: 'Harbour Tools GmbH' }).waitFor();
    await expectAccessible(page, 'field-queue');
    await page.getByRole('link', { name: 'Start reviewing' }).click();
    await expect.poll(() => focusedPath(page)).toBe('/total_gross');
    await page.locator('.reason').getByText('Net and tax do not make the total').waitFor();
    expect(await inkUnderHighlight(page)).toBeGreaterThan(0.08);
    await expectAccessible(page, 'field-editor');
    await page.keyboard.type('1,190');
    await page.locator('.reason').getByText('Net and tax do not make the total').waitFor({ state: 'detached' });
    // Enter confirms each value that was in doubt, and ends on the button.
    do await page.keyboard.press('Enter');
    while (await focusedPath(page));
    expect(await page.evaluate('document.activeElement.id')).toBe('approve');
    await page.getByText('All checks pass.').waitFor();

    await controlOf(page, '/due_date').focus();
    const date = await placeOf(page, '05/06/2024');
    await page.mouse.click(date.x, date.y);
    await page.getByRole('button', { name: '5 Jun 2024' }).click();
    await expect.poll(() => controlOf(page, '/total_gross').inputValue()).toBe('1190.00');
    await page.getByRole('button', { name: /empty fields/ }).click();
    await controlOf(page, '/payee_name').focus();
    await dragOver(page, 'Tide', 'Carriers');
    await expect.poll(() => controlOf(page, '/payee_name').inputValue()).toBe('Tide Line Carriers');

    await controlOf(page, '/line_items/0/amount').focus();
    await page.keyboard.press('Alt+Delete');
    await page.locator('.reason').getByText('The lines do not add up').waitFor();
    await page.keyboard.press('Alt+u');
    await controlOf(page, '/line_items/0/amount').fill('');
    await controlOf(page, '/line_items/1/amount').fill('');
    await page.keyboard.press('ArrowUp');
    await dragOver(page, '800.00', '200.00');
    await expect.poll(() => controlOf(page, '/line_items/1/amount').inputValue()).toBe('200.00');
    await page.keyboard.press('Control+Enter');
    await page.getByText('The queue is clear').waitFor();

    await expect.poll(() => sheaf.booked().filter(({ status }) => status === 'accepted').length).toBe(4);
    const bookedAs = (number: string | null) => sheaf.booked().findLast(({ data }) => data.invoice_number === number);
    const mended = bookedAs(long.data.invoice_number);
    expect(mended).toMatchObject({
      source: { pages: [2, 5], pageList: [2, 3, 5] },
      data: { total_gross: long.data.total_gross },
    });
    expect(mended.data.line_items).toHaveLength(70);
    expect(mended.evidence['/total_gross'].page).toBe(5);
    expect(bookedAs(between.data.invoice_number)).toMatchObject({
      source: { pages: [4, 4] },
      data: { total_gross: between.data.total_gross },
    });
    const corrected = bookedAs('2024-117');
    expect(corrected).toEqual(await sheaf.get(`/v1/records/${corrected.id}`));
    expect(corrected).toMatchObject({
      status: 'accepted',
      review: { by: 'payables' },
      data: {
        total_gross: 1190,
        due_date: '2024-06-05',
        payee_name: 'Tide Line Carriers',
        line_items: [{ amount: 800 }, { amount: 200 }],
      },
      evidence: { '/payee_name': { page: 6, box: expect.any(Array), by: 'review' }, '/iban': { by: 'local' } },
    });
    expect(corrected.revision).toBeGreaterThan(1);
    expect((await sheaf.get('/v1/report')).total.pagesBy).toMatchObject({ held: 0, unaccounted: 0 });

    await page.goto(`${sheaf.url}/files/${corrected.source.fileId}`);
    await page.getByRole('listitem').filter({ hasText: 'Corrected' }).getByText('Gross total').first().waitFor();
    await expectAccessible(page, 'file');
  });

  test('two reviewers never overwrite each other, and one clears an issuer in bulk', async () => {
    const sheaf = await office();
    const [held] = (await sheaf.upload('held.pdf', await pdfOf(withWrongTotal(20)))).records;
    const first = await sheaf.signIn('payables', `/review/${held.id}`);
    await controlOf(first, '/seller_name').fill('As payables has it');
    const second = await sheaf.signIn('controller', `/records/${held.id}`);
    await second.getByText('payables has this open too').waitFor();
    await controlOf(second, '/seller_name').fill('As the controller has it');
    for (const page of [second, first]) {
      await page.keyboard.press('Control+Enter');
      await page.getByRole('dialog', { name: 'Approve although checks fail?' }).waitFor();
    }
    await expectAccessible(second, 'overrule');
    await second.keyboard.press('Enter');
    await second.getByText('Accepted by controller').waitFor();
    await first.keyboard.press('Enter');
    await first.getByRole('button', { name: 'Show it as it is now' }).click();
    await expect.poll(() => controlOf(first, '/seller_name').inputValue()).toBe('As the controller has it');
    expect(await sheaf.get(`/v1/records/${held.id}`)).toMatchObject({ revision: 2, review: { by: 'controller' } });

    await sheaf.upload('known.pdf', await pdfOf(bill(30)));
    const moved = [32, 34, 36].map((seed) => bill(seed, { issuerSeed: 30, data: { iban: OTHER_IBAN } }));
    for (const document of moved) await sheaf.upload('moved.pdf', await pdfOf(document));
    await first.goto(`${sheaf.url}/review?view=groups`);
    await first.getByRole('button', { name: 'Approve together' }).click();
    await first.getByRole('checkbox', { name: moved[1].data.invoice_number as string }).uncheck();
    await expectAccessible(first, 'bulk');
    await first.getByRole('button', { name: 'Approve 2 documents' }).click();
    await first.getByText('2 documents approved').waitFor();

    await first.getByRole('button', { name: 'Documents' }).click();
    await first.getByRole('link', { name: moved[1].data.invoice_number as string }).click();
    await controlOf(first, '/iban').waitFor();
    await first.keyboard.press('Alt+b');
    await first.getByRole('dialog').getByRole('textbox').fill('A page may be missing.');
    await first.keyboard.press('Enter');
    await first.getByText('The queue is clear').waitFor();
    expect(await sheaf.get('/v1/queues')).toEqual({ split: 1, field: 0, exceptions: 0 });
  });
});
