// Amounts that a document prints for information, and that are no part of what it bills.
import { currenciesOfMark } from '#values';
import type { CorrectionState } from '../features/corrections.js';
import { linesBefore } from '../features/neighbours.js';
import { centsOf, type Listing } from '../items/items.js';
import type { TextLine } from '../text/model.js';
import { legibilityOf, mentions, overlapOf } from '../text/spans.js';
import type { Amount } from './amounts.js';

/** Below this, a strange currency sign is more likely a misread one. */
const LEGIBLE_MARK = 0.8;
const NAMES_TOTAL = 0.6;
/** "1-30", "31 - 60 days", "90+", "Over 90". */
const AGE = /^(?:\d{1,2} ?- ?[369]0|[369]0 ?\+|(?:over |> ?)[369]0|[369]0 days)\b/i;

const currenciesOf = ({ number, mark }: Amount): string[] =>
  number.currencies.length === 0 && mark ? currenciesOfMark(mark.text) : number.currencies;

/** A second currency is a conversion for information: the tax in the state's currency, a total in euros. */
export function inMainCurrency(amounts: Amount[], listings: Listing[]): Amount[] {
  const totals = amounts.filter(({ roles }) => (roles.gross ?? 0) >= NAMES_TOTAL);
  const main = [
    listings.find(({ hasHeading }) => hasHeading)?.items[0]?.amount?.currencies ?? [],
    ...totals.map(({ number }) => number.currencies),
    ...totals.filter(({ roles }) => roles.due).map(currenciesOf),
    ...totals.map(currenciesOf),
  ].find(({ length }) => length > 0);
  if (!main) return amounts;
  return amounts.filter((amount) => {
    const own = currenciesOf(amount);
    const isLegible =
      legibilityOf(amount.number) > LEGIBLE_MARK && legibilityOf(amount.mark ?? amount.number) > LEGIBLE_MARK;
    return own.length === 0 || own.some((code) => main.includes(code)) || !isLegible;
  });
}

const isAccountBalance = ({ concepts }: Pick<Amount, 'concepts'>): boolean =>
  concepts.has('remaining') && (concepts.has('account') || concepts.has('buyer'));

/** The customer's whole account, by how long each part has been owed. */
const isAgeing = (line: TextLine, lines: TextLine[]): boolean =>
  line.numbers.length > 3 &&
  linesBefore(line, lines, 2).some(({ cells }) => cells.filter(({ text }) => AGE.test(text)).length > 1);

/** "20%: tip 17.30, total 111.15", or a row of such a table: the guest has not chosen it. */
const isSuggestedTip = (line: TextLine, lines: TextLine[]): boolean =>
  line.numbers.some(({ isPercent }) => isPercent) &&
  line.numbers.filter(({ isMoney }) => isMoney).length > 1 &&
  !mentions(line, 'tax') &&
  [line, ...linesBefore(line, lines)].some((near) => mentions(near, 'tip'));

/** A final invoice may list the earlier instalments, each with its date and totals, over its own net total. */
const isEarlierInstalment = (line: TextLine, lines: TextLine[], amounts: Amount[]): boolean =>
  line.dates.length > 0 &&
  line.numbers.filter(({ isMoney }) => isMoney).length > 2 &&
  linesBefore(line, lines, 4).some((one) => mentions(one, 'previous') && one.numbers.length === 0) &&
  amounts.some(
    ({ number, roles, isByColumn }) => number.line.index > line.index && (roles.net ?? 0) > NAMES_TOTAL && !isByColumn,
  );

/** Leaves out the payment of the last bill, an instalment's order, what a correction changes, and tax that the buyer accounts for. */
export function withoutBackground(
  amounts: Amount[],
  lines: TextLine[],
  states: (CorrectionState | undefined)[],
  isInstalment: boolean,
): Amount[] {
  const earlier = amounts.filter(({ concepts, cents }) => concepts.has('previous') && cents > 0);
  const hasOwnDue = amounts.some((amount) => (amount.roles.due ?? 0) > NAMES_TOTAL && !isAccountBalance(amount));
  return amounts.filter(({ number: { line, value }, concepts, roles, cents }) => {
    const paysEarlier =
      roles.paid &&
      earlier.some((bill) => bill.cents === cents && Math.abs(line.index - bill.number.line.index - 1) <= 1);
    const isOfOrder =
      isInstalment &&
      (concepts.has('order') || concepts.has('otherDocument') || isEarlierInstalment(line, lines, amounts));
    const isCorrected = (states[line.index] ?? 'difference') !== 'difference' && !roles.due && value >= 0;
    const isOfAccount =
      (isAgeing(line, lines) || (hasOwnDue && isAccountBalance({ concepts }))) &&
      !(roles.due && amounts.some((one) => one.cents === cents && one.number.line !== line));
    const isReversed = roles.tax && value !== 0 && mentions(line, 'reverseCharge') && line.cells.length === 1;
    return !(paysEarlier || isOfOrder || isCorrected || isReversed || isOfAccount || isSuggestedTip(line, lines));
  });
}

/** The amounts that have only their column's heading for a label, and that a total under them sums up. */
export function termsOfColumnSums(amounts: Amount[]): Amount[] {
  const MOST_ROWS = 40;
  return amounts.flatMap((total, index) => {
    if (!total.concepts.has('total') || total.isByColumn) return [];
    const terms: Amount[] = [];
    let sum = 0;
    for (const above of amounts.slice(Math.max(0, index - MOST_ROWS), index).reverse()) {
      if (overlapOf(above.number, total.number) <= 0) continue;
      if (!above.isByColumn) break;
      terms.push(above);
      sum += centsOf(above.number);
    }
    return terms.length > 1 && sum === centsOf(total.number) ? terms : [];
  });
}
