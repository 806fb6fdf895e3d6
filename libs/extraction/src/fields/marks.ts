// What a document says of itself in a stamp or a sentence.

import { readYesNo } from '#values';
import { leftCaption } from '../features/captions.js';
import { cellBelow, linesAfter } from '../features/neighbours.js';
import { centsOf } from '../items/items.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { PrintedNumber, Span, TextDocument, TextLine } from '../text/model.js';
import { cellOf, conceptsOf, intersects, legibilityOf, mentions, spanOfTerm } from '../text/spans.js';
import type { Option } from '../totals/options.js';
import { type Choice, certain } from './choice.js';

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

/** A stamp, status or title that says that the document is cancelled or a draft. */
export function readVoidMark({ lines }: TextDocument, isItem: (line: TextLine) => boolean): Span | undefined {
  return lines
    .filter((line) => mentions(line, 'void') && !isItem(line) && !line.numbers.some(({ isMoney }) => isMoney))
    .flatMap(({ cells }) => cells)
    .find(({ terms, line }) => {
      const words = terms.filter(
        (term) => term.end - term.start > 2 && !line.dates.some((date) => intersects(date, term)),
      );
      return (
        words.some(({ concepts }) => concepts.has('void')) &&
        words.every(
          ({ concepts }) =>
            hasAny(concepts, ['void', 'method', 'invoice', 'number', 'series', 'filler']) && !concepts.has('condition'),
        )
      );
    });
}

/** "Refund" alone over a receipt's total, or as the label of a payment of all of it. */
export function readRefundMark({ lines }: TextDocument, gross: Option): Span | undefined {
  const end = gross.parts[0]?.number.line.index ?? 0;
  return lines.find((line) => {
    const isPlain =
      mentions(line, 'refund') &&
      line.terms.every(({ concepts }) =>
        hasAny(concepts, ['refund', 'card', 'cash', 'receipt', 'document', 'weak', 'currencyMark']),
      );
    return (
      isPlain &&
      (line.numbers.length === 0 ? line.index < end : line.numbers.some((number) => centsOf(number) === gross.cents))
    );
  })?.cells[0];
}
