import type { TextDocument } from '../text/model.js';
import { mentions } from '../text/spans.js';
import type { Ledger } from './ledger.js';
import type { Option } from './options.js';
import { placesOf, type Totals } from './totals.js';

/** A credit note is negative however it is printed. Only a correction can also raise what is owed, and says so. */
export function signOf({ lines }: TextDocument, ledger: Ledger, { gross }: Totals, type: string): 1 | -1 {
  const places = placesOf(ledger, gross.cents);
  const named = places.filter(({ roles }) => roles.gross);
  const isPrintedNegative = 2 * named.filter(({ number }) => number.value < 0).length > named.length;
  if (type !== 'credit_note')
    return isPrintedNegative || gross.parts.some(({ concepts }) => concepts.has('refund')) ? -1 : 1;
  if (!lines.some((line) => mentions(line, 'correction'))) return -1;
  if (places.some(({ number, concepts }) => number.value < 0 || concepts.has('refund'))) return -1;
  const change = ledger.correctedBy;
  return change > 0 ||
    (change === 0 && places.some(({ concepts }) => concepts.has('due') || concepts.has('difference')))
    ? 1
    : -1;
}

/** Only a dash before the total makes this a credit note: the page does not say so, and its net total has no minus. */
export function hasOneMinus({ lines }: TextDocument, { gross, composition: { net } }: Totals): boolean {
  const isNegative = ({ parts }: Option): boolean => parts.some(({ number }) => number.value < 0);
  return (
    net !== undefined &&
    isNegative(gross) &&
    !isNegative(net) &&
    !lines.some((line) => mentions(line, 'creditNote', 'refund'))
  );
}
