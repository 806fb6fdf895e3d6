import { degrees, PDFDocument, type PDFImage, type PDFPage } from 'pdf-lib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Canvas, renderImage } from '#samples';
import { invoicePdf } from '../support/documents.js';
import { installation } from '../support/sheaf.js';

/** Red letters in a frame, on a clear ground. */
async function rubberStamp(text: string, turn = 0) {
  const canvas = new Canvas('sans');
  canvas.text(text, 50, 100, { size: 40, bold: true });
  const { data, width, height } = await renderImage(canvas.page, 150);
  const raw = (image) => image.toColourspace('b-w').raw().toBuffer({ resolveWithObject: true });
  const step = async (image, change) => sharp(await change(image).png().toBuffer());
  let image = sharp(data, { raw: { width, height, channels: 1 } });
  for (const change of [
    (some) => some.trim(),
    (some) => some.extend({ top: 18, bottom: 18, left: 18, right: 18, background: 'white' }),
    (some) => some.extend({ top: 5, bottom: 5, left: 5, right: 5, background: 'black' }),
    (some) => some.rotate(turn, { background: 'white' }),
  ])
    image = await step(image, change);
  const { data: gray, info } = await raw(image);
  const rgba = Buffer.from([...gray].flatMap((level) => [200, 20, 20, 0.8 * (255 - level)]));
  return sharp(rgba, { raw: { width: info.width, height: info.height, channels: 4 } })
    .png()
    .toBuffer();
}

type Apply = (page: PDFPage, image: PDFImage) => void;

const at =
  (x: number, y: number, turn = 0): Apply =>
  (page, image) =>
    page.drawImage(image, { x, y, ...image.scale(0.45), rotate: degrees(turn) });

const asAnnotation: Apply = (page, image) => {
  const { context } = page.doc;
  const { width, height } = image.scale(0.3);
  const look = { Subtype: 'Form', BBox: [0, 0, 1, 1], Resources: { XObject: { I: image.ref } } };
  const AP = { N: context.register(context.stream('/I Do', look)) };
  page.node.addAnnot(
    context.register(context.obj({ Subtype: 'Stamp', Rect: [240, 805, 240 + width, 805 + height], AP })),
  );
};

const STAMPS: [text: string, where: string, turn: number, apply: Apply][] = [
  ['VOID', 'level, over the table', 0, at(200, 480)],
  ['CANCELLED', 'turned, over the table', 0, at(180, 430, 25)],
  ['VOID', 'askew in its picture, on empty paper', -20, at(220, 170)],
  ['CANCELLED', 'as an annotation in the letterhead', 0, asAnnotation],
  ['PAID', 'turned, beside the totals', 0, at(150, 400, -15)],
  ['PAID', 'level, over the table', 0, at(330, 490)],
  ['NOT PAID', 'turned', 0, at(180, 200, 20)],
  ['RECEIVED', 'level, over the table', 0, at(60, 490)],
];

test('a picture stamp on a digital invoice is read, and changes no printed value', async () => {
  const sheaf = installation();
  const names: string[] = [];
  for (const [index, [text, , turn, apply]] of STAMPS.entries()) {
    const plain = await invoicePdf(index + 1);
    const pdf = await PDFDocument.load(plain);
    apply(pdf.getPage(0), await pdf.embedPng(new Uint8Array(await rubberStamp(text, turn))));
    sheaf.write(`plain-${index}.pdf`, plain);
    names.push(sheaf.write(`${index}.pdf`, await pdf.save()));
  }
  const plain = await sheaf.records('extract', ...names.map((name) => `plain-${name}`));
  const stamped = await sheaf.records('extract', ...names);

  for (const [index, [text, where]] of STAMPS.entries()) {
    const [{ data, issues }, before] = [stamped[index], plain[index].data];
    // An unsure "PAID" is held as well.
    const codes = issues.map(({ code }) => code).filter((code) => text !== 'PAID' || code !== 'low_confidence');
    const settled = text === 'PAID' ? { amount_paid: before.total_gross, amount_due: 0 } : {};
    expect.soft({ data, codes }, `${text}, ${where}`).toEqual({
      data: { ...before, ...settled },
      codes: ['VOID', 'CANCELLED'].includes(text) ? ['marked_void'] : [],
    });
  }
});
