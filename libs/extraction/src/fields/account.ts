import { type Caption, captionsOf, leftCaption } from '../features/captions.js';
import { cellAbove, linesBefore } from '../features/neighbours.js';
import { hasAny } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import type { KnownParties } from '../parties/tax-ids.js';
import type { Zones } from '../parties/zones.js';
import type { PrintedCode, Span, TextDocument, TextLine } from '../text/model.js';
import { cellOf, conceptsOf, hasConcept, mentions } from '../text/spans.js';
import { applying, CHECKED, type Choice, type Feature, IN_DOUBT, rank, type Sign } from './choice.js';

/** The label before the word "IBAN", as in "Your account: IBAN …". */
function leadIn(iban: PrintedCode): Caption[] {
  const own = leftCaption(iban);
  const before = own && leftCaption(own.span);
  return before && hasAny(before.concepts, ['account', 'bank']) && before.strangers < 2 ? [before] : [];
}

const IN_BUYERS_BLOCK = "in the buyer's block";
const BY_TERMS = 'by the payment terms';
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

/** Whether its label, the words before it or the heading over it give the account to the reader. */
function isCalledBuyers(iban: PrintedCode, captions: Caption[], before: Term[], lines: TextLine[]): boolean {
  const isLabelled = [...captions.slice(0, 1), ...leadIn(iban)].some(
    ({ concepts }) => hasAny(concepts, ['buyer', 'yours']) && !hasAny(concepts, ['payment', 'transfer', 'ours']),
  );
  const over = before.every(({ concepts }) => concepts.has('iban')) ? cellAbove(cellOf(iban), lines) : undefined;
  const heading = over && over.terms.length <= 3 && !/\d/.test(over.text) ? over.terms : [];
  return isLabelled || namesYourAccount(before) || namesYourAccount(heading);
}

/** Whether its paragraph, or the line that opens its list of bank details, speaks of a direct debit. */
function isDebited({ line }: PrintedCode, paragraph: TextLine[], lines: TextLine[]): boolean {
  const opening = linesBefore(line, lines, MOST_BANK_LINES).find((one) => !isBankDetail(one));
  const isNear = opening && line.top - opening.bottom < 2 * (line.index - opening.index) * opening.size;
  const context = isNear ? [...paragraph, opening] : paragraph;
  return context.some((one) => mentions(one, 'directDebit')) && !paragraph.some((one) => mentions(one, 'transfer'));
}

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
  const before = cellOf(iban)
    .terms.filter(({ end }) => end <= iban.start)
    .slice(-LEAD_IN);
  const isOurs = captions.some(({ concepts }) => hasAny(concepts, ['ours', 'seller', 'payee']));
  const isAskedFor = paragraph.some((line) => mentions(line, 'transfer', 'payment', 'payee', 'due'));
  const features: Sign[] = [
    ['an account', 0.7, true],
    ['right check digits', 0.3, iban.isValid],
    ["labelled as the buyer's", -2, isCalledBuyers(iban, captions, before, lines)],
    ['for a refund', -2, !isFooter && hasConcept(cellOf(iban), 'refund')],
    ['to be debited', -2, !isFooter && !isOurs && isDebited(iban, paragraph, lines)],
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
  if (has(IN_BUYERS_BLOCK) && !has(BY_TERMS)) return { ...best, rivals, confidence: IN_DOUBT };
  return { ...best, rivals, confidence: isValid ? CHECKED : Math.min(0.9, best.legibility) };
}
