import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { prepareZXingModule, writeBarcode } from 'zxing-wasm/writer';
import { ConfigError, defaultSettings, type GrayImage, type Page, type Reading, type Word } from '#contracts';
import { Canvas, type DrawnPage, drawText, pageFromText, photograph, renderImage, scanImage } from '#samples';
import { createImageReader, engineVersion, readCodes } from './index.js';

const TEXT = `


   **Faktura VAT nr FV/2031/0417**

   Sprzedawca: Piekarnia Łąka, Gdańsk
   Größe und Menge gemäß Bestellung
   Déjà réglé le 14.03.2031

   Konto: PL27 1140 2004 0000 3002 0135 5387
   Item          Qty      Amount
   Paper           1    1,230.50
   Toner          11      111.11

   Total due: 1,341.61 €
`;
const settings = defaultSettings().ocr;
const reader = await createImageReader(settings);
const drawn = drawText(TEXT);
const clean = await renderImage(drawn);
const printed = pageFromText(TEXT).words;
afterAll(() => reader.close());

const textsOf = ({ words }: { words: Word[] }) => words.map(({ text }) => text).sort();
const wordOf = (words: Word[], text: string) => words.find((word) => word.text === text) as Word;
const asPage = (reading: Reading): Page => ({ ...reading, number: 1, method: 'ocr', issues: [], warnings: [] });

function shaded({ data, width, height }: GrayImage, shade: (value: number, x: number, y: number) => number): GrayImage {
  return {
    data: data.map((value, index) => shade(value, (index % width) / width, index / width / height)),
    width,
    height,
  };
}

async function edited(
  { data, width, height }: GrayImage,
  edit: (image: ReturnType<typeof sharp>) => ReturnType<typeof sharp>,
) {
  const result = await edit(sharp(data, { raw: { width, height, channels: 1 } }))
    .toColourspace('b-w')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data: result.data, width: result.info.width, height: result.info.height };
}

function expectWholePage(reading: Reading) {
  expect(textsOf(reading)).toEqual(textsOf({ words: printed }));
  for (const { text, box } of ['Faktura', '1,230.50', '€'].map((each) => wordOf(printed, each))) {
    for (const [side, place] of wordOf(reading.words, text).box.entries())
      expect(Math.abs(place - (box[side] as number))).toBeLessThan(0.008);
  }
}

describe('a scan', () => {
  test.each([
    { turn: 0, skew: 1.2, dpi: 200 },
    { turn: 90, skew: -1, dpi: 150 },
    { turn: 180, skew: 0.5, dpi: 300 },
    { turn: 270, skew: 2.5, dpi: 200 },
  ] as const)(
    'at $dpi dpi, turned by $turn and $skew degrees, gives its words where they were printed',
    async (options) => {
      const reading = await reader.read(await scanImage(await renderImage(drawn, options.dpi), options));
      expectWholePage(reading);
      expect(reading).toMatchObject({ engine: 'neural', rotation: (360 - options.turn) % 360 });
      expect(Math.abs((reading.skew as number) + options.skew)).toBeLessThan(0.3);
    },
  );

  test('far askew is levelled', async () => {
    const reading = await reader.read(await edited(clean, (image) => image.rotate(-23, { background: 'white' })));
    expect(textsOf(reading)).toEqual(textsOf({ words: printed }));
    expect(Math.abs((reading.skew as number) - 23)).toBeLessThan(0.5);
  });

  test.each([
    ['faded', (value: number) => 190 + value / 5],
    ['half in shadow', (value: number, x: number) => value * (x < 0.22 ? 0.45 : 1)],
    [
      'with a white-on-black row',
      (value: number, _: number, y: number) => (Math.abs(y - rowOf('Qty')) < 0.0075 ? 255 - value : value),
    ],
  ])('%s is read whole', async (_, shade) => {
    expectWholePage(await reader.read(shaded(clean, shade)));
  });

  test('with a ruled table keeps its cells and reads no rule', async () => {
    const [, top, right] = wordOf(printed, '1').box;
    const bars: DrawnPage['bars'] = [
      [right * drawn.width + 3, top * drawn.height - 16, 0.7, 44],
      [20, top * drawn.height - 1.5, 300, 0.7],
    ];
    expectWholePage(await reader.read(await scanImage(await renderImage({ ...drawn, bars }), { skew: 1 })));
  });

  test('gives a line that runs up its margin', async () => {
    const note = await edited(await renderImage(drawText('\n\n   Registered in England number 04817265')), (image) =>
      image.rotate(90),
    );
    const both = shaded(clean, (value) => value);
    for (let y = 0; y < note.height; y++)
      both.data.set(note.data.subarray((y + 1) * note.width - 400, (y + 1) * note.width), (y + 601) * both.width - 400);
    const { words } = await reader.read(both);
    expect(wordOf(words, '04817265').angle).toBe(90);
    expect(wordOf(words, 'Faktura').angle).toBeUndefined();
  });

  test('reads the same whatever came before it', async () => {
    const first = await reader.read(clean);
    await reader.read(await scanImage(clean, { turn: 90 }));
    expect(await reader.read(clean)).toEqual(first);
  });

  test('is not sure of a blotted amount', async () => {
    const [left, top, right, bottom] = wordOf(printed, '1,230.50').box;
    const isBlot = (x: number, y: number) => Math.abs(x - (left + right) / 2) < 0.006 && y > top && y < bottom;
    const { words } = await reader.read(shaded(clean, (value, x, y) => (isBlot(x, y) ? 60 : value)));
    const there = words.filter(({ box }) => box[0] < right && box[2] > left && Math.abs(box[1] - top) < 0.006);
    expect(there.length).toBeGreaterThan(0);
    expect(Math.min(...there.map(({ confidence }) => confidence))).toBeLessThan(0.8);
    expect(wordOf(words, '111.11').confidence).toBeGreaterThan(0.95);
  });
});

function rowOf(text: string) {
  const [, top, , bottom] = wordOf(printed, text).box;
  return (top + bottom) / 2;
}

describe('a page with nothing on it', () => {
  const white = shaded(clean, () => 255);

  test('is blank, with grain, a shadow or a punch hole too', async () => {
    const punched = shaded(white, (_, x, y) => (Math.hypot(x - 0.05, (y - 0.4) * 1.41) < 0.013 ? 20 : 250 - 70 * x));
    for (const image of [white, await scanImage(white), await scanImage(punched)]) {
      expect(await reader.read(image)).toMatchObject({ blank: true, words: [] });
    }
  });

  test('but a page number is not', async () => {
    const reading = await reader.read(
      await scanImage(await renderImage(drawText(`${'\n'.repeat(30)}                    Page 2`))),
    );
    expect(reading.blank).toBeUndefined();
    expect(textsOf(reading)).toEqual(['2', 'Page']);
  });

  test.each([
    [1, 1],
    [3, 5000],
    [9000, 7],
    [17, 17],
  ])('of %i by %i pixels of noise gives no words', async (width, height) => {
    const data = new Uint8Array(width * height).map((_, index) => Math.imul(index ** 2, 2654435761) >>> 24);
    expect((await reader.read({ data, width, height })).words).toEqual([]);
  });
});

test('a value is read again from its box, on a turned page too', async () => {
  const image = await scanImage(clean, { turn: 90, skew: 1.5 });
  const page = asPage(await reader.read(image));
  const [likeliest] = await reader.reread(image, page, wordOf(page.words, '1,341.61').box);
  expect(likeliest?.text).toBe('1,341.61');
  expect(likeliest?.confidence).toBeGreaterThan(0.8);
});

test.each(['QRCode', 'Code128'] as const)('a %s is decoded where it stands, and not read as text', async (format) => {
  const wasm = readFileSync(createRequire(import.meta.url).resolve('zxing-wasm/writer/zxing_writer.wasm'));
  prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(wasm).buffer } });
  const { symbol } = await writeBarcode('FV/2031/0417', { format });
  const [moduleWidth, moduleHeight] = format === 'QRCode' ? [2.4, 2.4] : [1.2, 36 / symbol.height];
  const bars = [...symbol.data].flatMap((value, index): DrawnPage['bars'] =>
    value
      ? []
      : [
          [
            300 + (index % symbol.width) * moduleWidth,
            500 + Math.floor(index / symbol.width) * moduleHeight,
            moduleWidth,
            moduleHeight + 0.1,
          ],
        ],
  );
  const image = await renderImage({ ...drawn, bars });
  const reading = await reader.read(await scanImage(image, { turn: 180 }));
  expectWholePage(reading);
  for (const codes of [reading.codes, await readCodes(image)]) {
    expect(codes).toMatchObject([{ format, text: 'FV/2031/0417' }]);
    expect(codes?.[0]?.box[0]).toBeCloseTo(300 / drawn.width, 1);
  }
});

describe('a photo', () => {
  const receipt = (total: string) => ({
    ...drawText(`\n\n  Corner Bakery\n  Rye bread and butter\n  Fresh orange juice\n  Total ${total}\n  Thank you`),
    width: 200,
    height: 150,
  });

  test('of one sheet gives it flat and upright, with its outline', async () => {
    const image = await photograph([{ page: receipt('18.45'), at: [0.5, 0.5], angle: 200 }], {
      width: 900,
      height: 800,
    });
    const page = asPage(await reader.read(image));
    expect(page.sheets).toBeUndefined();
    expect(wordOf(page.words, 'Corner').box[1]).toBeLessThan(wordOf(page.words, 'Total').box[1]);
    expect(page.outline?.[0].every((share) => share > 0.5)).toBe(true);
    expect((await reader.reread(image, page, wordOf(page.words, '18.45').box))[0]?.text).toBe('18.45');
  });

  test('of two sheets gives each upright on its own', async () => {
    const placements = [
      { page: receipt('18.45'), at: [0.25, 0.5], angle: -8 },
      { page: receipt('7.20'), at: [0.75, 0.5], angle: 97 },
    ];
    const image = await photograph(placements, { width: 1300, height: 800 });
    const page = asPage(await reader.read(image));
    expect(page.sheets?.map(({ words }) => words.find(({ text }) => /\d/.test(text))?.text)).toEqual(['18.45', '7.20']);
    const { box } = wordOf(page.words, '7.20');
    expect(box[0]).toBeGreaterThan(0.5);
    expect((await reader.reread(image, page, box))[0]?.text).toBe('7.20');
  });
});

describe('settings', () => {
  test('tesseract.js reads a turned page from local data', async () => {
    const other = await createImageReader({ engine: 'tesseract', languages: ['eng'] });
    const reading = await other.read(await scanImage(clean, { turn: 270 })).finally(() => other.close());
    expect(reading).toMatchObject({ engine: 'tesseract', rotation: 90 });
    expect(textsOf(reading)).toEqual(expect.arrayContaining(['Faktura', '1,230.50', 'Amount']));
  });

  test('a language outside the neural alphabet names the package that it needs', async () => {
    const failure = createImageReader({ ...settings, languages: ['eng', 'ell'] });
    await expect(failure).rejects.toThrow(ConfigError);
    await expect(failure).rejects.toThrow('npm install @tesseract.js-data/ell');
  });

  test('a set threshold leaves out what is lighter', async () => {
    const strict = await createImageReader({ ...settings, threshold: 140 });
    const faded = shaded(clean, (value, _, y) => (y > rowOf('Toner') + 0.01 ? Math.max(value, 170) : value));
    const texts = textsOf(await strict.read(faded).finally(() => strict.close()));
    expect(texts).toContain('Faktura');
    expect(texts).not.toContain('Total');
    expect(textsOf(await reader.read(faded))).toContain('Total');
  });

  test('the version changes with the settings that change a reading, and no others', () => {
    expect(engineVersion({ ...settings, languages: ['nld'] })).toBe(engineVersion(settings));
    const others = [{ threshold: 128 }, { engine: 'tesseract' as const }, { languages: ['ell'] }, {}];
    expect(new Set(others.map((other) => engineVersion({ ...settings, ...other }))).size).toBe(4);
  });
});

test('reads a close-set column of small numbers, which looks like a line that runs up the page', async () => {
  const canvas = new Canvas('sans');
  const quantities = ['14', '4', '3', '4', '3', '12', '9', '7', '5'];
  for (const [row, quantity] of quantities.entries()) {
    canvas.text('Oak shelf, oiled finish', 90, 150 + 15 * row);
    canvas.text(quantity, 360, 150 + 15 * row, { align: 'right' });
    canvas.text('40.00', 450, 150 + 15 * row, { align: 'right' });
  }
  const { words } = await reader.read(await scanImage(await renderImage(canvas.page), { seed: 86 }));
  const column = words.filter(({ box }) => box[0] > 0.5 && box[2] < 0.65).sort((a, b) => a.box[1] - b.box[1]);
  expect(column.map(({ text }) => text)).toEqual(quantities);
});

test.each(['mono', 'sans'] as const)('keeps every digit of a close-set column of amounts in %s', async (family) => {
  const canvas = new Canvas(family);
  const amounts = ['0,10', '0,99', '7,29', '0,99', '7,99', '0,75', '7,49', '0,75', '10,35', '50,35', '40,00'];
  for (const [row, amount] of amounts.entries()) {
    canvas.text('Oak shelf', 90, 150 + 10.5 * row, { size: 10 });
    canvas.text(amount, 360, 150 + 10.5 * row, { align: 'right', size: 10 });
  }
  const { words } = await reader.read(await scanImage(await renderImage(canvas.page), { seed: 1 }));
  const column = words.filter(({ box }) => box[0] > 0.45).sort((a, b) => a.box[1] - b.box[1]);
  expect(column.map(({ text }) => text)).toEqual(amounts);
});
