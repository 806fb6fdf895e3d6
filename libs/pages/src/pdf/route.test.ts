import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import fontkit from '@pdf-lib/fontkit';
import { degrees, PDFName } from 'pdf-lib';
import { describe, expect, test } from 'vitest';
import {
  BODY,
  cornerImage,
  firstPage,
  inkIn,
  lockedPdf,
  pdfOf,
  pictureOfText,
  rendered,
  settings,
  show,
  withFile,
  withLimits,
} from '../files.fixture.js';

const FOOTER = 'Example Trading Ltd, 12 Harbour Road, Bristol\nIBAN GB29 NWBK 6016 1331 9268 19';
const BODY_BOX = [0, 0.35, 1, 0.52];
const FOOTER_BOX = [0, 0.85, 1, 1];

const withPicture = (image, place) => async (pdf, page) =>
  page.drawImage(
    await pdf.embedJpg(new Uint8Array(Buffer.isBuffer(image) ? image : await image.jpeg().toBuffer())),
    place,
  );
const WHOLE_PAGE = { x: 0, y: 0, width: 600, height: 800 };
const routeOf = async (bytes) => {
  const { page, needsOcr } = await firstPage(bytes);
  return [page.method, needsOcr];
};

describe('routing', () => {
  test('an empty page is blank without OCR', async () => {
    expect(await routeOf(await pdfOf(''))).toEqual(['blank', false]);
  });

  test("a scan goes to OCR at its own resolution, whatever the scanner's layer says", async () => {
    const bytes = await pdfOf(`3 Tr ${BODY}`, withPicture(cornerImage(900, 1200), WHOLE_PAGE));
    expect(await routeOf(bytes)).toEqual(['ocr', true]);
    const image = await rendered(bytes);
    expect([image.width, image.height, inkIn(image, [0, 0, 0.5, 0.5]), inkIn(image)]).toEqual([900, 1200, 1, 0.25]);
  });

  test('a grey JPEG, and one in CMYK, give the same page as one in colour', async () => {
    for (const space of ['b-w', 'cmyk']) {
      const image = await rendered(
        await pdfOf('', withPicture(cornerImage(900, 1200).toColourspace(space), WHOLE_PAGE)),
      );
      expect([image.width, inkIn(image, [0, 0, 0.5, 0.5]), inkIn(image)]).toEqual([900, 1, 0.25]);
    }
  });

  test('a scan with a digital stamp gives both', async () => {
    const bytes = await pdfOf('', async (pdf, page) => {
      await withPicture(cornerImage(900, 1200), WHOLE_PAGE)(pdf, page);
      page.drawText('Received 2024-03-14', { x: 320, y: 60, size: 14 });
    });
    expect(await firstPage(bytes)).toMatchObject({ text: 'Received 2024-03-14', needsOcr: true });
    expect(inkIn(await rendered(bytes), FOOTER_BOX)).toBe(0);
  });

  test('sharp text over a coarse background keeps its resolution', async () => {
    const bytes = await pdfOf('', async (pdf, page) => {
      await withPicture(cornerImage(300, 400), WHOLE_PAGE)(pdf, page);
      await withPicture(cornerImage(300, 60), { x: 400, y: 100, width: 100, height: 20 })(pdf, page);
    });
    expect((await rendered(bytes)).width).toBe(1800);
  });

  test('a logo costs no OCR', async () => {
    const logo = withPicture(await pictureOfText('ACME'), { x: 50, y: 720, width: 120, height: 40 });
    expect(await routeOf(await pdfOf(BODY, logo))).toEqual(['text', false]);
  });

  test('a picture goes to OCR as a stamp if it is turned, over the text or in the body, but not as a code', async () => {
    const stamp = await (await pictureOfText('VOID')).jpeg().toBuffer();
    const needsOcr = async (place) =>
      (await firstPage(await pdfOf(BODY + show('Invoice', 300, 730), withPicture(stamp, place)))).needsOcr;
    const size = { width: 120, height: 40 };
    expect(await needsOcr({ x: 50, y: 720, ...size, rotate: degrees(15) })).toBe(true);
    expect(await needsOcr({ x: 280, y: 720, ...size })).toBe(true);
    expect(await needsOcr({ x: 300, y: 200, ...size })).toBe(true);
    expect(await needsOcr({ x: 300, y: 200, width: 100, height: 100 })).toBe(false);
  });

  test('a footer as a picture is all that OCR gets', async () => {
    const bytes = await pdfOf(BODY, withPicture(await pictureOfText(FOOTER), { x: 50, y: 40, width: 260, height: 24 }));
    expect(await routeOf(bytes)).toEqual(['mixed', true]);
    const image = await rendered(bytes);
    expect(inkIn(image, BODY_BOX)).toBe(0);
    expect(inkIn(image, FOOTER_BOX)).toBeGreaterThan(0.002);
  });

  test.each([
    ['a footer', FOOTER.replace('\n', ' '), 50, 0.004],
    ['a stamp', 'VOID', 440, 0.02],
  ])('%s drawn as outlines goes to OCR', async (_, text, y, scale) => {
    const font = fontkit.create(
      readFileSync(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf')),
    );
    const bytes = await pdfOf(BODY, (_, page) => {
      let x = 50;
      for (const glyph of font.layout(text).glyphs) {
        page.drawSvgPath(glyph.path.scale(1, -1).toSVG(), { x, y, scale, color: { type: 'Grayscale', gray: 0 } });
        x += glyph.advanceWidth * scale;
      }
    });
    expect(await routeOf(bytes)).toEqual(['mixed', true]);
  });

  const mapped = (start) => async (pdf) => {
    await pdf.flush();
    const font = pdf.context.enumerateIndirectObjects().find(([, object]) => object.has?.(PDFName.of('BaseFont')))[1];
    const map = `begincmap 1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfrange <21> <7E> <${start}> endbfrange endcmap`;
    font.set(PDFName.of('ToUnicode'), pdf.context.register(pdf.context.stream(map)));
  };
  test.each([
    ['private characters', 'E021'],
    ['ideographs', '4E21'],
    ['letters further down the alphabet', '0004'],
    ['accented letters', '0080'],
  ])('a font that maps to %s goes to OCR', async (_, start) => {
    const bytes = await pdfOf(BODY.replaceAll('in full', 'against the payment stated'), mapped(start));
    expect(await routeOf(bytes)).toEqual(['ocr', true]);
    expect(inkIn(await rendered(bytes), BODY_BOX)).toBeGreaterThan(0.01);
  });
});

describe('damage', () => {
  test('an image that cannot be decoded is an error, not a blank page', async () => {
    const bytes = await pdfOf('600 0 0 800 0 0 cm /I Do', ({ context }, page) => {
      const image = {
        Subtype: 'Image',
        Width: 600,
        Height: 800,
        BitsPerComponent: 8,
        ColorSpace: 'DeviceGray',
        Filter: 'JPXDecode',
      };
      page.node.setXObject(PDFName.of('I'), context.register(context.stream('no image', image)));
    });
    await expect(rendered(bytes)).rejects.toMatchObject({ code: 'unreadable_page' });
  });

  test('a scan that breaks off is held', async () => {
    const jpeg = await cornerImage().jpeg().toBuffer();
    const { page } = await firstPage(await pdfOf('', withPicture(jpeg.subarray(0, -500), WHOLE_PAGE)));
    expect(page.issues).toMatchObject([{ code: 'unreadable_page' }]);
  });

  test('a lost index and trailer are rebuilt, with a warning', async () => {
    const whole = Buffer.from(await pdfOf(show('Total')));
    const { text, page } = await firstPage(whole.subarray(0, whole.indexOf('\nxref')));
    expect([text, page.warnings[0].code]).toEqual(['Total', 'repaired_file']);
  });

  test('a file that ends in the middle of a page is held', async () => {
    const whole = Buffer.from(await pdfOf([show('Subtotal'), show('Total')]));
    const { text, page } = await firstPage(whole.subarray(0, whole.indexOf('(Total')));
    expect([text, page.issues[0].code]).toEqual(['Subtotal', 'corrupt_file']);
  });

  test('output before the header is passed over', async () => {
    const bytes = Buffer.concat([
      Buffer.from('<br /><b>Notice</b>: undefined index\n'.repeat(50)),
      await pdfOf(show('Total')),
    ]);
    expect(await firstPage(bytes)).toMatchObject({ text: 'Total', page: { warnings: [] } });
  });
});

test('a locked PDF opens with a listed password, and one with only an owner password opens as it is', async () => {
  const plain = await pdfOf(show('Total'));
  const locked = await lockedPdf(plain, 'zażółć');
  await expect(firstPage(locked)).rejects.toMatchObject({ code: 'password_protected' });
  expect((await firstPage(locked, { ...settings, pdf: { passwords: ['wrong', 'zażółć'] } })).text).toBe('Total');
  expect((await firstPage(await lockedPdf(plain, ''))).text).toBe('Total');
});

test('limits give too_large', async () => {
  const bytes = await pdfOf(['', ''], withPicture(cornerImage(), WHOLE_PAGE));
  for (const limit of [{ pages: 1 }, { fileBytes: 100 }, { pixels: 1000 }]) {
    await expect(firstPage(bytes, withLimits(limit))).rejects.toMatchObject({
      code: 'too_large',
      message: expect.stringContaining(Object.keys(limit)[0]),
    });
  }
});

test('pages stay right when the document is reopened to free memory', async () => {
  const bytes = await pdfOf(Array.from({ length: 520 }, (_, index) => show(`p${index + 1}`)));
  await withFile(bytes, async (file) => {
    for (let number = 1; number <= 520; number++)
      expect((await file.readPage(number)).page.words[0].text).toBe(`p${number}`);
  });
});

test('embedded XML is found by content', async () => {
  const bytes = await pdfOf(BODY, async (pdf) => {
    await pdf.attach(Buffer.from('<Invoice></Invoice>').toString('base64'), 'data.bin');
    await pdf.attach(Buffer.from('hello').toString('base64'), 'note.xml');
  });
  const [only, ...rest] = await withFile(bytes, (file) => file.attachments());
  expect([only.name, Buffer.from(only.bytes).toString(), rest]).toEqual(['data.bin', '<Invoice></Invoice>', []]);
});

test('a mosaic of squares is offered as a picture, and a table is not', async () => {
  const squares = Array.from({ length: 625 }, (_, n) =>
    (n * n) % 7 < 3 ? `${400 + 3 * (n % 25)} ${100 + 3 * Math.floor(n / 25)} 3 3 re f` : '',
  );
  const rules = Array.from({ length: 60 }, (_, n) => `50 ${200 + 9 * n} 100 0.5 re f`);
  const pictures = await withFile(await pdfOf(`${BODY} ${[...squares, ...rules].join(' ')}`), (file) =>
    file.pictures(1),
  );
  expect(pictures.map(({ box }) => box.map((side) => side.toFixed(2)))).toEqual([['0.66', '0.77', '0.80', '0.88']]);
  expect(inkIn(pictures[0].image)).toBeGreaterThan(0.3);
});
