import type { PaymentMethod } from '#contracts';
import { readYesNo } from '#values';
import { type Caption, captionsOf, leftCaption } from '../features/captions.js';
import { cellAbove, cellBelow, linesAfter, linesBefore } from '../features/neighbours.js';
import { centsOf } from '../items/items.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import { hasConcept } from '../parties/blocks.js';
import type { KnownParties } from '../parties/tax-ids.js';
import type { Zones } from '../parties/zones.js';
import type { PrintedCode, PrintedNumber, Span, TextDocument, TextLine } from '../text/model.js';
import { cellOf, conceptsOf, legibilityOf, mentions, spanOf } from '../text/spans.js';
import { applying, type Candidate, type Choice, certain, choose, type Feature, rank, type Sign } from './choice.js';

const METHODS: [Concept, PaymentMethod][] = [
  ['directDebit', 'direct_debit'],
  ['transfer', 'transfer'],
  ['card', 'card'],
  ['cash', 'cash'],
  ['cheque', 'cheque'],
  ['online', 'online'],
];
/** The confidence of a value that its check digits confirm. */
export const CHECKED = 0.99;

const spanOfTerm = (line: TextLine, term: Term): Span => spanOf(line, term.start, term.end);

export function readPaymentMethod(
  { lines }: TextDocument,
  isItem: (line: TextLine) => boolean,
): Choice<PaymentMethod> | undefined {
  const candidates = lines
    .filter((line) => !isItem(line))
    .flatMap((line) =>
      line.terms.flatMap((term): Candidate<PaymentMethod>[] => {
        const value = METHODS.find(([concept]) => term.concepts.has(concept))?.[1];
        if (!value) return [];
        const span = spanOfTerm(line, term);
        const captions = captionsOf(span, lines);
        const isNamed = [
          ...captions,
          { concepts: conceptsOf(cellOf(span).terms.filter((one) => one.concepts.has('paid'))) },
        ].some(({ concepts }) => hasAny(concepts, ['method', 'payment', 'paid', 'paidInFull']));
        const hasAmount = line.numbers.some(
          (number) => number.isMoney && number.value !== 0 && number.start > term.start,
        );
        const weight = isNamed
          ? 1
          : hasAmount
            ? 0.8
            : value === 'direct_debit'
              ? 0.7
              : value === 'transfer'
                ? 0.5
                : 0.2;
        return [{ value, spans: [span], features: [[isNamed ? 'named as the method' : 'mentioned', weight]] }];
      }),
    );
  return choose(candidates, 0.45);
}

/** The label before the word "IBAN", as in "Your account: IBAN …". */
function leadIn(iban: PrintedCode): Caption[] {
  const own = leftCaption(iban);
  const before = own && leftCaption(own.span);
  return before && hasAny(before.concepts, ['account', 'bank']) && before.strangers < 2 ? [before] : [];
}

const IN_BUYERS_BLOCK = "in the buyer's block";
const BY_TERMS = 'by the payment terms';
/** Below the default threshold: check digits do not tell whose account it is. */
const MAY_BE_BUYERS = 0.7;
const MOST_BANK_LINES = 5;
/** In words. */
const LEAD_IN = 6;

const isBankDetail = (line: TextLine): boolean =>
  line.ibans.length === 0 &&
  /^[^:]{1,20}:/.test(line.text) &&
  !mentions(line, 'directDebit') &&
  mentions(line, 'bank', 'account', 'contact', 'payee', 'otherDocument');

/** Words that end in "your account" or "your bank details". */
function namesYourAccount(terms: Term[]): boolean {
  const rest = terms.slice(terms.findLastIndex(({ concepts }) => concepts.has('yours')) + 1);
  return (
    rest.length < terms.length &&
    rest.length > 0 &&
    rest.every(({ concepts }) => hasAny(concepts, ['account', 'bank', 'iban', 'details', 'number']))
  );
}

const isAtFoot = ({ line }: Span): boolean => line.top > 0.88 * line.pageHeight;

function ownershipFeatures(
  iban: PrintedCode,
  { lines }: TextDocument,
  zones: Zones,
  hasFooterAccount: boolean,
  currency?: string,
): Feature[] {
  const captions = captionsOf(iban, lines);
  const paragraph = [
    iban.line,
    ...linesBefore(iban.line, lines, 2).filter(
      (line) => iban.line.top - line.bottom < 2 * line.size && line.ibans.length === 0,
    ),
  ];
  const isFooter = isAtFoot(iban);
  const isNamedBuyers = [...captions.slice(0, 1), ...leadIn(iban)].some(
    ({ concepts }) => hasAny(concepts, ['buyer', 'yours']) && !hasAny(concepts, ['payment', 'transfer', 'ours']),
  );
  const before = cellOf(iban)
    .terms.filter(({ end }) => end <= iban.start)
    .slice(-LEAD_IN);
  const over = before.every(({ concepts }) => concepts.has('iban')) ? cellAbove(cellOf(iban), lines) : undefined;
  const isCalledYours =
    namesYourAccount(before) ||
    (over !== undefined && over.terms.length <= 3 && !/\d/.test(over.text) && namesYourAccount(over.terms));
  const opening = linesBefore(iban.line, lines, MOST_BANK_LINES).find((line) => !isBankDetail(line));
  const isDebited =
    !isFooter &&
    [
      ...paragraph,
      ...(opening && iban.line.top - opening.bottom < 2 * (iban.line.index - opening.index) * opening.size
        ? [opening]
        : []),
    ].some((line) => mentions(line, 'directDebit')) &&
    !paragraph.some((line) => mentions(line, 'transfer'));
  const isOurs = captions.some(({ concepts }) => hasAny(concepts, ['ours', 'seller', 'payee']));
  const isAskedFor = paragraph.some((line) => mentions(line, 'transfer', 'payment', 'payee', 'due'));
  const features: Sign[] = [
    ['an account', 0.7, true],
    ['right check digits', 0.3, iban.isValid],
    ["labelled as the buyer's", -2, isNamedBuyers || isCalledYours],
    ['for a refund', -2, !isFooter && hasConcept(cellOf(iban), 'refund')],
    ['to be debited', -2, isDebited && !isOurs],
    [IN_BUYERS_BLOCK, -0.35, zones.partyAt(cellOf(iban)) === 'buyer'],
    [BY_TERMS, 0.2, isAskedFor],
    ["in the document's currency", 0.25, currency !== undefined && iban.line.text.includes(currency)],
    [
      'a VAT account',
      -0.35,
      captions.slice(0, 1).some(({ concepts }) => concepts.has('tax') && concepts.has('account')),
    ],
    [
      'a former account, or one for something else',
      -0.35,
      hasAny(conceptsOf(before), ['previous', 'otherDocument']) || cellOf(iban).terms.at(-1)?.concepts.has('previous'),
    ],
    ['in the footer', -0.1, isFooter],
    // The letter paper's account is surely the seller's.
    [
      'in a sentence that asks for no payment',
      -0.15,
      hasFooterAccount && !isAskedFor && !isOurs && cellOf(iban).terms.filter(({ isStrange }) => isStrange).length > 2,
    ],
  ];
  return applying(features);
}

/** The account to pay. A seller may print several, and any of them will do, so a rival costs no confidence. */
export function readAccount(
  document: TextDocument,
  zones: Zones,
  currency?: string,
  known?: KnownParties,
): Choice<string> | undefined {
  const isOwn = ({ value }: PrintedCode): boolean =>
    Boolean(known?.companies?.withAccount(value).length && !known.suppliers?.withAccount(value).length);
  const printed = document.lines.flatMap((line) => line.ibans);
  const ibans = printed.every(isOwn) ? printed : printed.filter((iban) => !isOwn(iban));
  const hasFooterAccount = ibans.some(isAtFoot);
  const [best, ...rivals] = rank(
    ibans.map((iban) => ({
      value: iban.value,
      spans: iban.rest ? [iban, iban.rest] : [iban],
      features: ownershipFeatures(iban, document, zones, hasFooterAccount, currency),
    })),
  ).filter(({ score }) => score > 0);
  if (!best) return undefined;
  const isValid = ibans.some((iban) => iban.value === best.value && iban.isValid);
  const has = (reason: string): boolean => best.features.some(([one]) => one === reason);
  if (has(IN_BUYERS_BLOCK) && !has(BY_TERMS)) return { ...best, rivals, confidence: MAY_BE_BUYERS };
  return { ...best, rivals, confidence: isValid ? CHECKED : Math.min(0.9, best.legibility) };
}

/** A statement such as "reverse charge", unless a form prints it with "no" beside it. */
export function readStatement({ lines }: TextDocument, concept: Concept): Choice<true> | undefined {
  for (const line of lines) {
    const term = line.terms.find(({ concepts }) => concepts.has(concept));
    if (!term || readYesNo(/[\p{L}☐]+/u.exec(line.text.slice(term.end))?.[0] ?? '') === false) continue;
    const span = spanOfTerm(line, term);
    return certain(true, [span], 'stated', Math.min(0.9, legibilityOf(span)));
  }
  return undefined;
}

/** A stamp or sentence that says that nothing is left to pay. */
export function readPaidMark({ lines }: TextDocument, grossCents: number | undefined): Span | undefined {
  for (const line of lines.filter((one) => mentions(one, 'paid', 'paidInFull'))) {
    const isOfTotal = (number: PrintedNumber): boolean =>
      Math.abs(centsOf(number)) === grossCents && number.end < cellOf(number).end - 3;
    if (!line.numbers.every((number) => !number.isMoney || isOfTotal(number))) continue;
    for (const cell of line.cells) {
      const concepts = conceptsOf(cell.terms);
      const MOST_WORDS = 10;
      const isSentence =
        (concepts.has('paidInFull') ||
          (concepts.has('paid') && !concepts.has('partial') && hasAny(concepts, ['card', 'cash', 'online']))) &&
        cell.terms.length <= MOST_WORDS;
      if (hasAny(concepts, ['condition', 'earlyDiscount', 'due', 'deadline', 'previous', 'tax', 'days'])) continue;
      // A form leaves room for the receiver to sign.
      if (/[_.]{4}/.test(line.text.slice(cell.start))) continue;
      const last = cell.terms.at(-1);
      const endsPaid =
        last?.concepts.has('paid') &&
        !last.concepts.has('partial') &&
        !/[:\d]/.test(line.text.slice(last.end, cell.end));
      const caption = last && leftCaption({ line, start: last.start });
      const isStatus =
        caption && hasAny(caption.concepts, ['payment', 'method']) && caption.span.end <= (last?.start ?? 0) - 2;
      const isStamp =
        cell.terms.length === 1 &&
        cell.text === cell.text.toUpperCase() &&
        line.numbers.length === 0 &&
        line.cells.length <= 2;
      const isHeading = cellBelow(cell, linesAfter(line, lines))?.line.numbers.some(({ isMoney }) => isMoney);
      if (isSentence || (endsPaid && (isStatus || (isStamp && !isHeading)))) return cell;
    }
  }
  return undefined;
}
