import { cellAfter, cellBefore } from '../features/neighbours.js';
import type { Sign } from '../fields/choice.js';
import type { Span, TextLine } from '../text/model.js';
import { cellOf, hasConcept, wordsOf } from '../text/spans.js';
import { hasLegalForm, isOnline, isRouting } from './blocks.js';
import { nameIn } from './name-text.js';
import { type Domain, isFooter, type Name } from './names.js';

export interface Context {
  lines: TextLine[];
  isReceipt: boolean;
  domains: Domain[];
  /** The first line of the item table. */
  bodyStart: number;
  usualSize: number;
  /** Above zero for a name that the user's lists make the issuer's; below, the addressee's. */
  knownSide: (name: Name) => number;
  /** The keys of the names under the addressee's headings. */
  addressees: Set<string>;
  /** The one bare address under a letterhead that has none, and so the addressee's. */
  loneAddress?: Name;
}

export const HEADS_ADDRESS = 'heads an address';
export const OF_ANY_COMPANY = ['has a legal form', 'names a trade'];
/** The signs of an issuer that an addressee's block may show as well. */
export const OF_ANY_ADDRESS = [...OF_ANY_COMPANY, HEADS_ADDRESS, 'has contact details under it', 'at the top'];

const SHORTEST_DOMAIN_MATCH = 4;
const TILL_HEAD_LINES = 9;
/** In page widths: a label stands no further from its value. */
const BESIDE = 0.12;

export const isIllegible = ({ spans }: Name): boolean =>
  spans.flatMap(wordsOf).every(({ confidence }) => confidence < 0.6);

export const isLarge = ({ spans }: Name, usualSize: number): boolean =>
  cellOf(spans[0] as Span).size > 1.25 * usualSize;

export const isRouted = ({ block, heads }: Name): boolean => !heads && block[0] !== undefined && isRouting(block[0]);

/** What speaks against a name being any party's. */
export function labelSigns({ spans, block, heads }: Name): Sign[] {
  const cell = cellOf(spans[0] as Span);
  const next = cellAfter(cell);
  const isPlain = !heads && !spans.some(hasLegalForm);
  const values = [...cell.line.dates, ...cell.line.numbers.filter(({ isMoney }) => isMoney)];
  const [under] = block;
  const isBold = (span: Span): boolean => wordsOf(span).every(({ bold }) => bold);
  return [
    [
      'stands over a name in bold',
      -0.35,
      isPlain && under && !isBold(cell) && isBold(under) && cell.size <= 1.1 * under.size && nameIn(under),
    ],
    [
      'labels a value',
      -0.3,
      isPlain && next && next.left - cell.right < BESIDE && values.some(({ start }) => start === next.start),
    ],
    [
      "heads a company's name",
      -0.35,
      isPlain &&
        cell.terms.length === 1 &&
        spans.length === 1 &&
        under &&
        hasLegalForm(under) &&
        cell.size <= 1.1 * under.size,
    ],
  ];
}

/** `rank` is how many legible names come before it. */
export function issuerSigns(name: Name, rank: number, context: Context): Sign[] {
  const { isReceipt, domains, bodyStart, usualSize, lines } = context;
  const first = name.spans[0] as Span;
  const { line } = first;
  const isEarly = line.top < 0.2 * line.pageHeight || (rank < 2 && line.index < bodyStart);
  const isAtTop = line.page === lines[0]?.page && (isReceipt ? line.index < TILL_HEAD_LINES : isEarly);
  // Past the letterhead, either party may have its mail address under its own name.
  const matches = ({ name: domain, cell, isMail }: Domain): boolean =>
    !(isMail && rank > 0 && name.block.includes(cell)) &&
    (domain.includes(name.key) || (domain.length >= SHORTEST_DOMAIN_MATCH && name.key.includes(domain)));
  const isCompany = name.spans.some(hasLegalForm) || name.spans.slice(1).some((span) => hasConcept(span, 'legalForm'));
  const isLate = isFooter(first) || (line.index > bodyStart && line.top > 0.3 * line.pageHeight);
  const hasAddress = name.address.length > 0;
  // A carrier's bill lists its customer as the sender of each parcel.
  const isHeaded = name.heads === 'seller' && !(context.addressees.has(name.key) && line.page !== lines[0]?.page);
  return [
    ["under the issuer's heading", 1.3, isHeaded && (!isReceipt || isCompany || hasAddress)],
    [
      "in another party's block",
      -1.5,
      name.zone === 'buyer' || name.zone === 'shipTo' || (context.addressees.has(name.key) && !isHeaded),
    ],
    [
      'labelled as the company',
      0.3,
      !name.zone && isCompany && cellBefore(cellOf(first))?.terms.some(({ concepts }) => concepts.has('name')),
    ],
    ['the account holder', isCompany && context.addressees.size === 0 ? 0.7 : 0.35, name.heads === 'payee'],
    ['has a legal form', isReceipt ? 0.55 : 0.15, isCompany],
    [
      'names a trade',
      isReceipt ? 0.25 : 0.1,
      !isCompany && name.spans.some((span) => hasConcept(span, 'trade') && !hasConcept(span, 'institution')),
    ],
    [HEADS_ADDRESS, 0.25, hasAddress && (isReceipt || !name.isSecond)],
    ['in a one-line address', 0.35, name.isOneLine && (!isReceipt || isCompany)],
    ['has contact details under it', 0.1, name.block.some((cell) => isOnline(cell) || hasConcept(cell, 'contact'))],
    [
      'has a register entry or an account under it',
      0.2,
      !isReceipt && hasAddress && !name.isSecond && name.block.some((cell) => hasConcept(cell, 'registry', 'iban')),
    ],
    ['at the top', isReceipt ? 0.15 + 0.35 * 0.75 ** rank : 0.05 + 0.45 * 0.55 ** rank, isAtTop],
    ['has a line for the attention of someone', -0.25, !isReceipt && hasAddress && isRouted(name)],
    ['in large letters', 0.12, isAtTop && isLarge(name, usualSize)],
    ['the only address, under a letterhead', -0.25, name === context.loneAddress],
    ['in the footer', 0.3, !isReceipt && isLate && (isCompany || hasAddress) && !name.heads],
    [
      'matches a web address',
      isReceipt ? 0.2 : 0.45,
      name.key.length >= SHORTEST_DOMAIN_MATCH && domains.some(matches),
    ],
    ['is not the addressee', 0.15, context.addressees.size > 0 && (hasAddress || isCompany)],
    ['starts with a number', -0.3, /^\d+\W/.test(name.text) && !isCompany],
    ['follows another name', isReceipt ? -0.25 : -0.15, name.isSecond && !isCompany && !name.heads],
    ['in lower case', -0.2, /^\p{Ll}/u.test(name.text)],
    ['reads as a sentence', -0.3, name.isSentence],
    ['a bank', -0.5, hasConcept(first, 'bank') && !isAtTop && !name.heads],
    ['below the items', -0.4, isReceipt && !isAtTop],
    ['hard to read', -0.25, isIllegible(name)],
    ...(isReceipt ? [] : labelSigns(name)),
    ['by a known tax id', context.knownSide(name), context.knownSide(name) !== 0],
  ];
}
