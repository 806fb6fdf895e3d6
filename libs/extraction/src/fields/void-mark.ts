import { hasAny } from '../lexicon/concepts.js';
import type { Span, TextDocument, TextLine } from '../text/model.js';
import { intersects, mentions } from '../text/spans.js';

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
