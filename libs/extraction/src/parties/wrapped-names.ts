import { hasAny } from '../lexicon/concepts.js';
import type { Span, TextCell, TextLine } from '../text/model.js';
import { cellOf, hasConcept, termsIn } from '../text/spans.js';
import { hasLegalForm, isAddressLine, isCareOf, isOnline, isRouting } from './blocks.js';
import { nameIn } from './name-text.js';

/** In letters: a name in capitals this long has probably filled its column. */
const FULL_LINE = 24;
const MOST_MORE_LINES = 2;

/** Words that end the names of companies of any kind, and name none alone. */
const GENERIC =
  /^(?:services?|logistics|international|management|chartered|surveyors|accountants|solicitors|associates|engineering|construction|europe|(?:verwaltung|beteiligung|handel|vertrieb|betrieb|dienstleistung)s(?:gesellschaft)?)$/i;
const CONJUNCTION = /^(?:and|und|et|i|oraz) \p{Lu}/u;
const POLISH_POSTCODE = /(?:^| )\d\d-\d{3} \p{Lu}/u;

/** "Services Limited", "Verwaltungs GmbH". */
const isGeneric = (cell: TextCell): boolean =>
  hasLegalForm(cell) &&
  !/\d/.test(cell.text) &&
  cell.terms.every(
    ({ concepts, start, end }) =>
      hasAny(concepts, ['legalForm', 'trade']) || GENERIC.test(cell.line.text.slice(start, end)),
  );

/** Little but a legal form or a trade: "SDN BHD", "& Sons Ltd", "Enterprise (North)". */
function isTail(cell: TextCell): boolean {
  const own = cell.terms.filter((term) => !hasAny(term.concepts, ['legalForm', 'trade']));
  const isAddition =
    /^[(&]/.test(cell.text) || (cell.terms[0]?.concepts.has('trade') === true && cell.text.includes('('));
  const isNumbered = /\d/.test(cell.text.replace(/\(.*/, '')) || hasConcept(cell, 'number', 'registry');
  return own.length < cell.terms.length && (own.length === 0 || isAddition) && !isNumbered;
}

/** "& Co. KG" and "Sp. k." go on from a legal form. Two letters may be a state. */
const isLegalFormOnly = ({ terms, text }: TextCell): boolean =>
  /^\D{4,}$/.test(text) && terms.length > 0 && terms.every(({ concepts }) => concepts.has('legalForm'));

/** `isWhole`: all that stands over the address is the name. */
function runsOn(name: Span, next: TextCell, isHeaded: boolean, isWhole: boolean): boolean {
  const cell = cellOf(name);
  const terms = termsIn(name);
  const isCut = /[&-]$|\([^)]*$/.test(cell.text);
  const isComplete = name.end < cell.end - 1 || (terms.at(-1)?.concepts.has('legalForm') && !isCut);
  if (name.end >= cell.end - 1 && isLegalFormOnly(next)) return true;
  if (isComplete || next.text.includes(':') || isAddressLine(next) || isOnline(next) || isCareOf(next)) return false;
  const isUnfinished =
    isCut ||
    terms.at(-1)?.concepts.has('filler') ||
    (hasConcept(name, 'trade') && terms.every((term) => hasAny(term.concepts, ['trade', 'name']))) ||
    /^["„“«]\p{Lu}[^"”“»]*["”“»] \p{Lu}/u.test(next.text);
  const isFull =
    isHeaded && name.text.length >= FULL_LINE && !/\p{Ll}/u.test(name.text + next.text) && !/\d/.test(next.text);
  const goesOn =
    isGeneric(next) ||
    CONJUNCTION.test(next.text) ||
    (isWhole && !/\d/.test(next.text) && !isRouting(next) && nameIn(next) !== undefined);
  return isTail(next) || isFull || goesOn || (isUnfinished === true && nameIn(next) !== undefined);
}

/** A name with the lines that it runs on into. A till wraps its legal form to the margin, out of the name's block. */
export function wholeName(first: Span, block: TextCell[], lines: TextLine[], isHeaded: boolean): Span[] {
  const below = lines[first.line.index + 1]?.cells ?? [];
  const isWrapped =
    below.length === 1 &&
    first.line.cells.length === 1 &&
    below[0]?.terms.every(({ concepts }) => concepts.has('legalForm'));
  // A Polish invoice gives the registered name, which for a sole trader includes the owner's, and no contact.
  const isWhole = isHeaded && block.some(({ text }) => POLISH_POSTCODE.test(text));
  const spans = [first];
  for (const next of isWrapped ? below : block.slice(0, MOST_MORE_LINES)) {
    if (!runsOn(spans.at(-1) as Span, next, isHeaded, isWhole)) break;
    spans.push(nameIn(next) ?? next);
  }
  return spans;
}
