import { compactTaxId, looksLikeVatNumber, readTaxId } from '#values';
import { cellBelow } from '../features/neighbours.js';
import { type Concepts, hasAny } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import type { PrintedTaxId, Span, TextLine } from '../text/model.js';
import { cellAt, intersects, legibilityOf, mentions, spanOf } from '../text/spans.js';
import { asDigits } from './lookalikes.js';

const RANKS = { vat: 3, national: 2, company: 1, register: 0.5, local: 0 };
const PREFIXED = /(?<![A-Za-z\d/-])(?:CHE|ATU|[A-Z]{2})[ -]?[A-Z]{0,2}\d/g;
/** Digits in groups, perhaps with letters in front or among them. */
const ID = /^(?:[A-Z]{1,4}[ -]?)?[A-Z]?\d[A-Z\d]*(?:(?:[ ./-]| - )(?:\d|B[ .]?\d|RT ?\d)[A-Z\d]*|-[A-Z]\b)*/;
const BETWEEN_LABEL_AND_ID = /^[\s.:#°)/,=-]*/;
const SHORTEST_ID = 6;
const LONGEST_ID = 18;
const LONGEST_PRINTED = 32;

/** The starts of a text that end with a group, longest first. */
function stemsOf(text: string): string[] {
  const ends = [...text.matchAll(/[A-Z\d](?![A-Za-z\d])/g)].map(({ index }) => index + 1);
  return ends.reverse().map((end) => text.slice(0, end));
}

function taxIdOf(span: Span, label: string, rank: number): PrintedTaxId {
  const printed = readTaxId(span.text, label);
  const mended = readTaxId(span.text.replace(/(?<=^.{2,}).+/, asDigits), label);
  const taxId = !printed.isValid && mended.isValid && legibilityOf(span) < 1 ? mended : printed;
  // A local tax number is known by its slashes, and no check digit is tested on it.
  if (rank === RANKS.local && !looksLikeVatNumber(taxId.id)) {
    return { ...span, id: span.text.replaceAll(' ', ''), name: 'tax number', rank };
  }
  const isLocal = span.text.includes('/') && taxId.isValid === undefined;
  if (isLocal) return { ...span, ...taxId, id: span.text.replaceAll(' ', ''), rank: RANKS.local };
  return { ...span, ...taxId, rank: taxId.name === 'VAT number' ? RANKS.vat : rank };
}

function rankOf(concepts: Concepts, beside: Term[]): number | undefined {
  if (concepts.has('taxId')) return RANKS.national;
  if (concepts.has('companyId')) return RANKS.company;
  if (concepts.has('localTaxId')) return RANKS.local;
  if (!concepts.has('tax')) return undefined;
  const isNumbered = beside.some((term) => hasAny(term.concepts, ['number', 'registry']));
  return isNumbered ? RANKS.national : RANKS.local;
}

function idAt(line: TextLine, from: number, label: string, rank: number): PrintedTaxId | undefined {
  const start = from + (BETWEEN_LABEL_AND_ID.exec(line.text.slice(from, from + 12))?.[0].length ?? 0);
  const text = ID.exec(line.text.slice(start, start + LONGEST_PRINTED))?.[0] ?? '';
  if (/^[.,]\d\d\b|^ ?%/.test(line.text.slice(start + text.length)) || /^[\d .]+\.\d\d$/.test(text)) return undefined;
  // Letters in front that are a label of their own open another id.
  const isNext = (term: Term): boolean =>
    term.start === start && hasAny(term.concepts, ['taxId', 'companyId', 'registry']);
  if (line.terms.some(isNext)) return undefined;
  const stems = stemsOf(text).filter((stem) => {
    const { length } = compactTaxId(stem);
    return length >= SHORTEST_ID && length <= LONGEST_ID && stem.replace(/\D/g, '').length >= SHORTEST_ID - 1;
  });
  const stem =
    stems.find((one) => looksLikeVatNumber(one) || (readTaxId(one, label).isValid && one === stems[0])) ??
    stems.find(
      (one) =>
        text.startsWith(`${one} - `) ||
        (rank > RANKS.local && readTaxId(one, label).isValid && !/^\d{9}$/.test(compactTaxId(one))),
    ) ??
    stems[0];
  const id = stem ? taxIdOf(spanOf(line, start, start + stem.length), label, rank) : undefined;
  // A label whose value is missing has the next column beside it, which may start with a postcode.
  const isPostcode =
    id &&
    start - from > 1 &&
    !id.isValid &&
    /^ \p{Lu}\p{Ll}{2}[^:\d]*$/u.test(line.text.slice(id.end, cellAt(line, start).end));
  return isPostcode ? undefined : id;
}

const isPartOfLabel = ({ concepts }: Term): boolean =>
  hasAny(concepts, ['number', 'registry', 'taxId', 'tax', 'companyId', 'localTaxId', 'buyer', 'seller', 'code']);

function labelledIn(line: TextLine, labelLine: TextLine): PrintedTaxId[] {
  return labelLine.terms.flatMap((term, index) => {
    const rank = rankOf(term.concepts, labelLine.terms.slice(Math.max(0, index - 2), index + 3));
    if (rank === undefined) return [];
    const cell = cellAt(labelLine, term.start);
    const ends = [term.end];
    for (const next of labelLine.terms.slice(index + 1, index + 5)) {
      if (next.start >= cell.end || /\d/.test(labelLine.text.slice(term.end, next.start + 1))) break;
      if (/^[A-Z]{2}\d/.test(labelLine.text.slice(next.start, next.start + 3))) break;
      const isLink = next.concepts.has('filler') && /^\p{Ll}/u.test(labelLine.text.slice(next.start));
      if (isPartOfLabel(next) || isLink || /^ ?[:)]/.test(labelLine.text.slice(next.end))) ends.push(next.end);
    }
    const label = labelLine.text.slice(term.start, ends.at(-1));
    const isBareTaxWord = rank === RANKS.local && !term.concepts.has('localTaxId');
    // In "VAT/TIN", the second word tells more, and finds the id itself.
    const next = labelLine.terms[index + 1];
    // "GST-3425-26" is one word, and no label.
    if (
      term.concepts.has('tax') &&
      !term.concepts.has('taxId') &&
      /^[-/]\d/.test(labelLine.text.slice(term.end, term.end + 2))
    )
      return [];
    if (isBareTaxWord && next?.concepts.has('taxId') && next.start - term.end <= 3) return [];
    const below = line === labelLine || /\d/.test(cell.text) || isBareTaxWord ? undefined : cellBelow(cell, [line]);
    const starts =
      line === labelLine
        ? ends.reverse()
        : below && !/\d[\d .-]{4}/.test(labelLine.text.slice(term.end))
          ? [below.start]
          : [];
    const id = starts.map((start) => idAt(line, start, label, rank)).find(Boolean);
    const SHORTEST_AFTER_TAX_WORD = 8;
    return id && !(isBareTaxWord && id.id.length < SHORTEST_AFTER_TAX_WORD) ? [id] : [];
  });
}

function prefixedIn(line: TextLine): PrintedTaxId[] {
  return [...line.text.matchAll(PREFIXED)].flatMap(({ index }) => {
    const text = line.text.slice(index, index + LONGEST_PRINTED).split('  ')[0] ?? '';
    const stem = stemsOf(text).find((one) => /^[A-Z\d .-]+$/.test(one) && looksLikeVatNumber(one));
    const id = stem ? taxIdOf(spanOf(line, index, index + stem.length), '', RANKS.vat) : undefined;
    // With wrong check digits it must fill its cell, or end a line that speaks of tax ids.
    const cell = cellAt(line, index);
    const isPlain =
      id?.end === cell.end &&
      (mentions(line, 'taxId') ||
        (index === cell.start && !mentions(line, 'number', 'reference', 'invoice') && /^[A-Z]{2,3} ?\d/.test(text)));
    return id &&
      (id.isValid || (isPlain && id.country !== 'EU')) &&
      !/^[ -]?\d/.test(line.text.slice(id.end)) &&
      !/^NO[ .]/.test(text)
      ? [id]
      : [];
  });
}

/** A cell that is nothing but a valid id with letters in fixed places, such as a Spanish NIF or a GSTIN. */
function selfEvidentIn(line: TextLine): PrintedTaxId[] {
  return line.cells
    .filter(
      ({ text }) =>
        /^#?(?=.*[A-Z])(?=.*\d{4})[A-Z\d-]{9,15}$/.test(text) &&
        (line.cells.length === 1 || !mentions(line, 'number', 'reference')),
    )
    .map((cell) => taxIdOf(spanOf(line, cell.start, cell.end), '', RANKS.national))
    .filter(({ isValid }) => isValid);
}

/** A French trade register lists a company by its SIREN: "RCS Lyon B 303 265 045", "303 265 045 RCS Lyon". */
function registeredIn(line: TextLine): PrintedTaxId[] {
  const match =
    /(?<=\bR\.?C\.?S\b[^\d]{1,30})\d{3} ?\d{3} ?\d{3}(?! ?\d)|(?<!\d ?)\d{3} ?\d{3} ?\d{3}(?= R\.?C\.?S\b)/.exec(
      line.text,
    );
  const id = match && taxIdOf(spanOf(line, match.index, match.index + match[0].length), 'RCS', RANKS.register);
  return id?.isValid ? [id] : [];
}

/** Ids beside or under a label, whatever their check digits, and those that their shape and check digits tell. */
export function findTaxIds(line: TextLine, lines: TextLine[]): PrintedTaxId[] {
  if (!/\d{3}|\d\d[ .-]\d\d/.test(line.text)) return [];
  const above = lines[line.index - 1];
  const found: PrintedTaxId[] = [];
  const under = above?.page === line.page ? labelledIn(line, above) : [];
  for (const id of [
    // Of two labels for one id, as in "C.F. e P.IVA", the higher kind counts.
    ...labelledIn(line, line).sort((a, b) => a.start - b.start || b.rank - a.rank),
    ...under,
    ...prefixedIn(line),
    ...selfEvidentIn(line),
    ...registeredIn(line),
  ]) {
    const others = [...found, ...line.ibans, ...line.ksefNumbers, ...(id.isValid ? [] : line.dates)];
    if (!others.some((other) => intersects(other, id))) found.push(id);
  }
  return found;
}
