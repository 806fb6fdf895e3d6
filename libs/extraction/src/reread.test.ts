import { expect, it, vi } from 'vitest';
import { pagesFrom, read } from './read.fixture.js';

const TEXT = `
Holzbau Tanne GmbH                     Rechnungsnummer: RE-1042
                                       Rechnungsdatum: 14.03.2024
Nettobetrag             750,00 €
Umsatzsteuer 19%        142,50 €
Gesamtbetrag            892,50 €
IBAN DE89370400440532013000`;

/** The text as OCR would give it, with some words misread or in doubt. */
function scanned(doubts: Record<string, [text: string, confidence: number]>) {
  return pagesFrom(TEXT).map((page) => ({
    ...page,
    words: page.words.map((word) => ({
      ...word,
      text: doubts[word.text]?.[0] ?? word.text,
      confidence: doubts[word.text]?.[1] ?? 0.999,
    })),
  }));
}

const seeing = (...readings: [string, number][]) =>
  vi.fn(async () => readings.map(([text, confidence]) => ({ text, confidence })));

it('looks at no pixels when nothing is in doubt', async () => {
  const reread = seeing();
  expect(await read(scanned({}), 'invoice', { reread })).toMatchObject({ total_gross: 892.5, issues: [] });
  expect(reread).not.toHaveBeenCalled();
});

it('takes another reading of the pixels that makes the sum hold', async () => {
  const reread = seeing(['392,50', 0.5], ['892,50', 0.4]);
  expect(await read(scanned({ '892,50': ['392,50', 0.6] }), 'invoice', { reread })).toMatchObject({
    total_gross: 892.5,
    issues: [],
  });
});

it('invents nothing to make a sum hold', async () => {
  const outcome = await read(scanned({ '892,50': ['992,50', 0.6] }), 'invoice', {
    reread: seeing(['992,50', 0.7], ['902,50', 0.2]),
  });
  expect(outcome.total_gross).toBe(992.5);
  expect(outcome.issues).toContain('totals_mismatch');
});

it('takes another reading that passes its checksum', async () => {
  const pages = scanned({ DE89370400440532013000: ['DE89370400440582013000', 0.6] });
  const outcome = await read(pages, 'invoice', { reread: seeing(['DE89370400440532013000', 0.5]) });
  expect(outcome).toMatchObject({ iban: 'DE89370400440532013000', issues: [] });
});

it('passes a doubtful number only if the second look is sure of it', async () => {
  const pages = scanned({ 'RE-1042': ['RE-1042', 0.8] });
  expect((await read(pages)).issues).toEqual(['low_confidence']);
  expect((await read(pages, 'invoice', { reread: seeing(['RE-1042', 0.99]) })).issues).toEqual([]);
  expect(await read(pages, 'invoice', { reread: seeing(['RE-1047', 0.9]) })).toMatchObject({
    invoice_number: 'RE-1042',
    issues: ['low_confidence'],
  });
});

it('finds labels that are misread, and lets a sum vouch for doubtful digits', async () => {
  const pages = scanned({
    'Rechnungsnummer:': ['Rechnunqsnummer:', 0.5],
    Gesamtbetrag: ['Gesamtbetraq', 0.5],
    '142,50': ['142,5O', 0.5],
  });
  expect(await read(pages)).toMatchObject({
    invoice_number: 'RE-1042',
    total_tax: 142.5,
    total_gross: 892.5,
    issues: [],
  });
});

it("leaves out a receipt's doubtful number, and passes the rest", async () => {
  const outcome = await read(scanned({ 'RE-1042': ['RE-1042', 0.5] }), 'receipt');
  expect(outcome).toMatchObject({ invoice_number: null, total_gross: 892.5, issues: [] });
  expect(outcome.warnings).toContain('left_out');
});

it('holds a date that the first look was just sure of, if the second is far less so', async () => {
  const pages = scanned({ '14.03.2024': ['14.03.2024', 0.95] });
  expect((await read(pages)).issues).toEqual([]);
  expect((await read(pages, 'invoice', { reread: seeing(['14.03.2024', 0.8]) })).issues).toEqual(['low_confidence']);
});
