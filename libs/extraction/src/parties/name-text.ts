import { onceFor } from '#values';
import { hasAny } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import type { Span, TextLine } from '../text/model.js';
import { hasConcept, intersects, spanOf, termsIn } from '../text/spans.js';
import { hasLegalForm, hasPostcode, isAddressLine, isCareOf, isOnline, LABELS, segmentsOf } from './blocks.js';

const COUNTRY_CODE = /^(?:AT|BE|CH|DE|ES|FR|GB|IT|LU|NL|PL|PT|US)$/;
/** A customer's code and marks before a name, but for a quotation mark that closes inside the name. */
const LEAD_IN = /^(?:[A-Z]{0,4}\d{4,} - (?=\p{Lu}))?(?:(?!["„“«][^"”“»]+["”“»] \S)[^\p{L}\d])*/u;
const SERIAL = /^\p{L}{1,4}[ -]\d{5,}$/u;
/** A contact's name after the company's: "Acme SA, Julie Renard". */
const PERSON_AFTER = /^\.?, \p{Lu}\p{Ll}+ \p{Lu}[\p{L}-]+$/u;

/** "Acme Ltd Attn: Tom" and "Acme Ltd - Accounts Payable". */
const startsRouting = ({ concepts, start }: Term, { text }: TextLine): boolean =>
  concepts.has('attention') || (concepts.has('department') && /[-,] $/.test(text.slice(0, start)));

/** The part of a cell that can be a party's name, without a label before it or an address or number after it. */
export const nameIn = onceFor((cell: Span): Span | undefined => {
  const { line } = cell;
  if (!/\p{L}/u.test(cell.text) || SERIAL.test(cell.text) || isCareOf(cell)) return undefined;
  if (line.dates.some((date) => intersects(date, cell) && date.readings.length > 0)) return undefined;
  const colon = cell.text.lastIndexOf(':', 30);
  const label = colon < 0 ? undefined : spanOf(line, cell.start, cell.start + colon);
  const isNamed = label && hasConcept(label, 'name', 'payee');
  const lead = termsIn(cell)[0];
  const skipped = isNamed
    ? colon + 1
    : lead?.concepts.has('salutation') || /^For \p{Lu}/u.test(cell.text)
      ? (lead?.end ?? 0) - cell.start
      : 0;
  const start = cell.start + skipped + (LEAD_IN.exec(cell.text.slice(skipped))?.[0].length ?? 0);
  const segments = segmentsOf(spanOf(line, start, cell.end));
  const stop = segments.findIndex(
    (one, index) =>
      index > 0 && (/\d|:/.test(one.text) || isOnline(one) || hasConcept(one, 'street', 'capital', 'address')),
  );
  const whole = spanOf(line, start, segments.at(stop < 0 ? -1 : stop - 1)?.end ?? start);
  const isCity =
    stop > 0 &&
    /^[A-Z]{2}\b(?:,? [A-Z]?\d|$)|^[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$|^\d{5,6}$|^\p{Lu}\p{L}+ \d{5}$/u.test(
      segments[stop]?.text ?? '',
    ) &&
    hasPostcode(cell);
  if (isCity && !hasLegalForm(whole)) return undefined;
  const terms = termsIn(whole);
  const form = terms.findLast(
    (term, index) =>
      index > 0 &&
      term.concepts.has('legalForm') &&
      (term.end - term.start > 2 ||
        (PERSON_AFTER.test(line.text.slice(term.end, whole.end)) && !hasConcept(whole, 'country'))),
  );
  // What follows the legal form and holds a number is the address, or the share capital.
  const rest = terms.find(
    (term) =>
      term.concepts.has('capital') ||
      (term.start > start && startsRouting(term, line)) ||
      (term.start > start &&
        hasAny(term.concepts, ['taxId', 'companyId']) &&
        line.taxIds.some((id) => id.start > term.start && id.end <= cell.end)) ||
      (form && term.start > form.end && /^\.? [^(]*\d|^\.?, /.test(line.text.slice(form.end, whole.end))),
  );
  const registration = / ?\([^()]*\d{4}[^()]*\)?.*$|[ -]\d{5,}-?[A-Z]?$| [(<][^\s@]+@\S+$|[ ,;*-]+$/.exec(whole.text);
  const name = spanOf(
    line,
    start,
    Math.min(
      rest ? start + line.text.slice(start, rest.start).replace(/[ ,-]+$/, '').length : Infinity,
      whole.end - (registration?.[0].length ?? 0),
    ),
  );
  return isNameLike(name) || (isNamed && /\p{L}{3}/u.test(name.text) && !/[:@]/.test(name.text)) ? name : undefined;
});

/** Capitalised words with no value after them. */
const isBrand = ({ text, line, end }: Span): boolean =>
  /^\p{Lu}\p{L}+ \p{Lu}\p{L}+$/u.test(text) && !/^[ .]*[:+(\d]|^ +\S*@/.test(line.text.slice(end));

function isNameLike(name: Span): boolean {
  const { text } = name;
  const terms = termsIn(name);
  const LONGEST = 90;
  const letters = text.replace(/\P{L}/gu, '').length;
  if (
    letters < 2 ||
    COUNTRY_CODE.test(text) ||
    text.length > LONGEST ||
    letters <= text.replace(/[\s.&]/g, '').length * 0.6 ||
    /:(?: |$)/.test(text) ||
    (text.includes(':') && !hasLegalForm(name)) ||
    (isOnline(name) && (!hasLegalForm(name) || /@|www\./i.test(text)))
  )
    return false;
  if (
    terms.every(
      (term) =>
        hasAny(term.concepts, ['legalForm', 'salutation', 'currencyMark', 'filler', 'name', 'country', 'department']) &&
        !term.concepts.has('trade'),
    )
  )
    return false;
  if (
    !hasConcept(name, 'trade') &&
    terms.every((term) =>
      hasAny(term.concepts, [
        'otherDocument',
        'dated',
        'unitName',
        'cash',
        'card',
        'bank',
        'sale',
        'paid',
        'paidInFull',
        'remaining',
        'net',
        'gross',
        'previous',
      ]),
    )
  )
    return false;
  const isSaint = /^St\.? \p{Lu}\D+ \D+$/u.test(text) && !terms.slice(1).some(({ concepts }) => concepts.has('street'));
  if (terms[0]?.concepts.has('street') && !isSaint && !hasConcept(name, 'legalForm', 'trade')) return false;
  if (hasLegalForm(name)) return !hasPostcode(name) && terms.length <= 12;
  // "Mobile" and "Web" are labels, except at the end of a brand.
  if (terms.length === 2 && terms[0]?.isStrange && terms[1]?.concepts.has('contact') && isBrand(name)) return true;
  const labels = terms.filter((term) => hasAny(term.concepts, LABELS)).length;
  const isTitle =
    hasConcept(name, 'invoice', 'creditNote', 'receipt', 'greeting', 'contact', 'page') && labels >= terms.length / 4;
  return (
    !isAddressLine(name) &&
    !isTitle &&
    terms.length <= 8 &&
    (labels === 0 || labels < terms.filter((term) => term.isStrange || term.concepts.has('trade')).length)
  );
}
