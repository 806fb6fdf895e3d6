import { CFB, utils, write } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { firstPage, withFile, zipOf } from '../files.fixture.js';
import { tablesOf } from '../layout/index.js';

const ROWS = [
  ['Item', 'Quantity', 'Amount'],
  ['Green tea', '2', '24.50'],
  ['Cups', '', '1200.25'],
];
const table = (row, cell) => ROWS.map((cells) => `<${row}>${cells.map(cell).join('')}</${row}>`).join('');
const relations = (entries) =>
  `<Relationships>${Object.entries(entries)
    .map(([id, target]) => `<Relationship Id="${id}" Type="x/${id}" Target="${target}"/>`)
    .join('')}</Relationships>`;
const ooxml = (main, type, parts) =>
  zipOf({
    '[Content_Types].xml': `<Types><Override PartName="/${main}" ContentType="application/vnd.openxmlformats-officedocument.${type}.main+xml"/></Types>`,
    '_rels/.rels': relations({ officeDocument: main }),
    ...parts,
  });
const paragraph = (text, properties = '') => `<w:p><w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r></w:p>`;
const docx = (body, parts = {}) =>
  ooxml('word/document.xml', 'wordprocessingml.document', {
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    ...parts,
  });

function workbook(
  bookType,
  rows = [
    ['Invoice 17, for goods delivered in March'],
    [],
    ...ROWS.map((cells) => cells.map((cell) => Number(cell) || cell)),
  ],
) {
  const book = utils.book_new(utils.aoa_to_sheet(rows));
  return write(book, { type: 'buffer', bookType });
}

/** The least that Word 97 writes: a header, the text, and a table that lists it as one piece. */
function doc(text) {
  const START = 0x800;
  const main = Buffer.concat([Buffer.alloc(START), Buffer.from(text, 'utf16le')]);
  for (const [at, value] of [
    [0, 0xa5ec],
    [0x18, START],
    [0x4c, text.length],
    [0x1a2, 16],
    [0x1a6, 21],
  ])
    main.writeUInt32LE(value, at);
  const pieces = Buffer.alloc(64);
  for (const [at, value] of [
    [16, 2],
    [17, 16],
    [25, text.length],
    [31, START],
  ])
    pieces.writeUInt32LE(value, at);
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, '/WordDocument', main);
  CFB.utils.cfb_add(container, '/0Table', pieces);
  return CFB.write(container, { type: 'buffer' });
}

test.each([
  ['doc', () => doc(`Invoice 17\r${ROWS.map((cells) => `${cells.join('\x07')}\r`).join('')}`)],
  [
    'docx',
    () =>
      docx(
        `${paragraph('Invoice 17')}${paragraph('999', '<w:vanish/>')}<w:tbl>${table('w:tr', (text) => `<w:tc>${paragraph(text)}</w:tc>`)}</w:tbl>`,
      ),
  ],
  [
    'docx with tabs',
    () =>
      docx(
        paragraph('Invoice 17') +
          paragraph('') +
          ROWS.map((cells) => paragraph(cells.join('</w:t><w:tab/><w:t>'))).join(''),
      ),
  ],
  [
    'pptx',
    () =>
      ooxml('ppt/presentation.xml', 'presentationml.presentation', {
        'ppt/presentation.xml': '<p:presentation><p:sldId r:id="one"/></p:presentation>',
        'ppt/_rels/presentation.xml.rels': relations({ one: 'slides/slide1.xml' }),
        'ppt/slides/slide1.xml': `<p:sld><p:graphicFrame><a:off x="0" y="900000"/><a:tbl>${table('a:tr', (text) => `<a:tc><a:p><a:t>${text}</a:t></a:p></a:tc>`)}</a:tbl></p:graphicFrame><p:sp><a:p><a:t>Invoice 17</a:t></a:p></p:sp></p:sld>`,
      }),
  ],
  [
    'odt',
    () =>
      zipOf({
        mimetype: 'application/vnd.oasis.opendocument.text',
        'content.xml': `<office:body><text:h>Invoice<text:s/>17</text:h><table:table>${table('table:table-row', (text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`)}</table:table></office:body>`,
      }),
  ],
  [
    'html',
    () =>
      Buffer.from(
        `<!DOCTYPE html><html><h1>Invoice\n <b>1</b>7</h1><p style="display:none">999</p><table>${table('tr', (text) => `<td>${text}`)}</table>`,
      ),
  ],
  [
    'text',
    () =>
      Buffer.from(
        `\ufeffInvoice 17\r\n\r\n${ROWS.map((cells) => cells.map((cell) => cell.padEnd(12)).join('')).join('\r\n')}`,
        'utf16le',
      ),
  ],
  ['xlsx', () => workbook('xlsx')],
  ['xls', () => workbook('xls')],
  ['ods', () => workbook('ods')],
])('%s keeps its table, with a warning', async (_, make) => {
  const { page, text, needsOcr } = await firstPage(await make());
  expect([page.method, needsOcr, page.warnings[0].code]).toEqual(['office', false, 'read_as_text']);
  expect(text).toMatch(/^Invoice 17/);
  expect(text).not.toContain('999');
  const cells = tablesOf(page)[0].rows.map((row) => row.cells.map((cell) => (cell?.text ?? '').replace(/\.5$/, '.50')));
  expect(cells).toEqual(ROWS);
});

test("a workbook's dates and numbers can be read in only one way", async () => {
  const row = [
    { t: 'n', v: 45385, z: 'm/d/yy' },
    { t: 'n', v: 1234, z: '#,##0' },
    590123412345678,
    { t: 'n', v: 0.23, z: '0%' },
  ];
  expect((await firstPage(workbook('xlsx', [row]))).text).toBe('2024-04-03 1234 590123412345678 23%');
});

test("Word's footer is on each page, without its stale page number", async () => {
  const body = `${paragraph('One')}<w:p><w:r><w:br w:type="page"/></w:r></w:p>${paragraph('Two')}<w:sectPr><w:footerReference w:type="default" r:id="foot"/></w:sectPr>`;
  const bytes = await docx(body, {
    'word/_rels/document.xml.rels': relations({ foot: 'footer1.xml' }),
    'word/footer1.xml':
      '<w:ftr><w:p><w:r><w:t>Acme</w:t></w:r><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:ftr>',
  });
  const { page } = await withFile(bytes, (file) => file.readPage(2));
  expect(page.words.map((word) => word.text)).toEqual(['Two', 'Acme']);
});

test('a document of pictures alone is refused, not read as blank', async () => {
  await expect(firstPage(await docx(paragraph('')))).rejects.toMatchObject({ code: 'unsupported_format' });
});

test('a footer of many words stands once, and not on each page', async () => {
  const pages = `${paragraph('Page')}<w:p><w:r><w:br w:type="page"/></w:r></w:p>`.repeat(3);
  const bytes = await docx(`${pages}<w:sectPr><w:footerReference w:type="default" r:id="foot"/></w:sectPr>`, {
    'word/_rels/document.xml.rels': relations({ foot: 'footer1.xml' }),
    'word/footer1.xml': `<w:ftr>${paragraph('term '.repeat(5000))}</w:ftr>`,
  });
  const wordsOn = (number) => withFile(bytes, async (file) => (await file.readPage(number)).page.words.length);
  expect([await wordsOn(1), await wordsOn(3)]).toEqual([1, 5001]);
});

test('a line of very many columns is read, and a table of very many is refused', async () => {
  const html = (body) => Buffer.from(`<!DOCTYPE html><html>${body}`);
  const wordsIn = (bytes) => withFile(bytes, async (file) => (await file.readPage(1)).page.words.length);
  expect(await wordsIn(html(`<pre>${'1.50   '.repeat(200_000)}</pre>`))).toBe(200_000);
  expect(await wordsIn(Buffer.from('1.50\t'.repeat(200_000)))).toBe(200_000);
  const wide = html(`<table><tr>${'<td colspan=64>x'.repeat(300)}</table>`);
  await expect(wordsIn(wide)).rejects.toMatchObject({ code: 'too_large' });
});
