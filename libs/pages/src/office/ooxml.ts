import { posix } from 'node:path';
import { DomUtils } from 'htmlparser2';
import { cutAt } from '../lists.js';
import type { Block, Flow } from './blocks.js';
import { blocksOf, childOf, type Dialect, type Element, elementsOf, parseXml, type Role, type Root } from './markup.js';
import type { Package } from './package.js';

const WORD_ROLES: Record<string, Role> = {
  'w:p': 'paragraph',
  'w:txbxContent': 'division',
  'w:tbl': 'table',
  'w:tr': 'row',
  'w:tc': 'cell',
  'w:tab': 'tab',
  'w:ptab': 'tab',
  'w:br': 'lineBreak',
  'w:cr': 'lineBreak',
  'w:pPr': 'skip',
  'w:del': 'skip',
  'w:moveFrom': 'skip',
  // A second copy of a text box, for old versions of Word.
  'mc:Fallback': 'skip',
};
const SLIDE_ROLES: Record<string, Role> = {
  'a:p': 'paragraph',
  'a:tbl': 'table',
  'a:tr': 'row',
  'a:tc': 'cell',
  'a:br': 'lineBreak',
  'a:pPr': 'skip',
};
/** Shapes whose tops are this close, a centimetre in Office's units, stand side by side. */
const SAME_ROW = 360_000;

function isOn(element: Element, properties: string, name: string): boolean {
  const flag = childOf(childOf(element, properties), name);
  return flag !== undefined && !/^(?:0|false|off)$/.test(flag.attribs['w:val'] ?? '');
}

const word: Dialect = {
  roleOf(element) {
    if (isOn(element, 'w:rPr', 'w:vanish')) return 'skip';
    return element.name === 'w:br' && element.attribs['w:type'] === 'page' ? 'pageBreak' : WORD_ROLES[element.name];
  },
  textOf: (text, { name }) => (name === 'w:t' ? text : ''),
  isBold: (element) =>
    isOn(element, 'w:rPr', 'w:b') ||
    /^(?:Title|Heading)/.test(childOf(childOf(element, 'w:pPr'), 'w:pStyle')?.attribs['w:val'] ?? ''),
  startsPage: (element) => isOn(element, 'w:pPr', 'w:pageBreakBefore'),
  endsPage(element) {
    const section = childOf(childOf(element, 'w:pPr'), 'w:sectPr');
    return section !== undefined && childOf(section, 'w:type')?.attribs['w:val'] !== 'continuous';
  },
  spanOf: (cell) => ({ columns: childOf(childOf(cell, 'w:tcPr'), 'w:gridSpan')?.attribs['w:val'] }),
};

const slide: Dialect = {
  roleOf: ({ name }) => SLIDE_ROLES[name],
  textOf: (text, { name }) => (name === 'a:t' ? text : ''),
  isBold: (element) => childOf(element, 'a:rPr')?.attribs.b === '1',
  spanOf: () => ({}),
};

async function relationsOf(file: Package, part: string): Promise<Element[]> {
  const path = posix.join(posix.dirname(part), '_rels', `${posix.basename(part)}.rels`);
  return elementsOf(parseXml(await file.text(path)), 'Relationship');
}

const targetOf = (part: string, relation: Element | undefined): string =>
  posix.resolve('/', posix.dirname(part), relation?.attribs.Target ?? '').slice(1);

async function mainPartOf(file: Package): Promise<{ root: Root; partsOf(references: Element[]): Promise<Root[]> }> {
  const main = targetOf(
    '',
    (await relationsOf(file, '')).find(({ attribs }) => attribs.Type?.endsWith('/officeDocument')),
  );
  return {
    root: parseXml(await file.text(main)),
    async partsOf(references) {
      if (references.length === 0) return [];
      const relations = new Map((await relationsOf(file, main)).map((relation) => [relation.attribs.Id, relation]));
      // A part that is named again and again would be parsed, and shown, as often.
      const paths = new Set(references.map(({ attribs }) => targetOf(main, relations.get(attribs['r:id']))));
      return Promise.all([...paths].map(async (path) => parseXml(await file.text(path))));
    },
  };
}

/** A page number is stored as Word last saw it, and would be wrong on these pages. */
function dropPageNumbers(margin: Root): void {
  for (const paragraph of elementsOf(margin, 'w:p')) {
    let [instruction, isInField] = ['', false];
    for (const element of DomUtils.findAll(() => true, paragraph.children)) {
      const mark = element.attribs['w:fldCharType'];
      if (mark) isInField = mark !== 'end';
      if (mark === 'begin') instruction = '';
      if (element.name === 'w:instrText') instruction += DomUtils.textContent(element);
      const isResult = element.name === 'w:t' && isInField && /PAGE/.test(instruction);
      if (isResult || /PAGE/.test(element.attribs['w:instr'] ?? '')) DomUtils.removeElement(element);
    }
  }
}

export async function readWord(file: Package): Promise<Flow> {
  const { root, partsOf } = await mainPartOf(file);
  const [section] = elementsOf(root, 'w:sectPr');
  async function marginOf(name: string): Promise<Block[]> {
    const shown = section && childOf(section, 'w:titlePg') ? ['first', 'default'] : ['default'];
    const references = shown.flatMap((type) =>
      (section ? elementsOf(section, name) : []).filter(({ attribs }) => attribs['w:type'] === type),
    );
    const margins = await partsOf(references);
    margins.forEach(dropPageNumbers);
    return margins.map((margin) => blocksOf(margin, word)).find((blocks) => blocks.length > 0) ?? [];
  }
  return {
    body: blocksOf(root, word),
    header: await marginOf('w:headerReference'),
    footer: await marginOf('w:footerReference'),
  };
}

function blocksOfSlide(root: Root): Block[] {
  const shapes = [...elementsOf(root, 'p:sp'), ...elementsOf(root, 'p:graphicFrame')].map((shape, index) => {
    const offset = elementsOf(shape, 'a:off')[0]?.attribs;
    // A placeholder takes its place from the master slide; these come first, in their order.
    return {
      x: Number(offset?.x ?? 0),
      y: offset ? Number(offset.y) : (index - 1e6) * 2 * SAME_ROW,
      blocks: blocksOf(shape, slide),
    };
  });
  return cutAt(
    shapes.sort((a, b) => a.y - b.y),
    (a, b) => b.y - a.y > SAME_ROW,
  ).map((row) => ({
    type: 'table',
    rows: [row.sort((a, b) => a.x - b.x).map(({ blocks }) => ({ blocks, columns: 1 }))],
  }));
}

export async function readPowerPoint(file: Package): Promise<Flow> {
  const { root, partsOf } = await mainPartOf(file);
  const slides = (await partsOf(elementsOf(root, 'p:sldId'))).filter(
    (each) => elementsOf(each, 'p:sld')[0]?.attribs.show !== '0',
  );
  return { body: slides.flatMap((each): Block[] => [{ type: 'pageBreak' }, ...blocksOfSlide(each)]) };
}
