import type { PaymentMethod } from '#contracts';
import { captionsOf } from '../features/captions.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { TextDocument, TextLine } from '../text/model.js';
import { cellOf, conceptsOf, spanOfTerm } from '../text/spans.js';
import { type Candidate, type Choice, choose } from './choice.js';

const METHODS: [Concept, PaymentMethod][] = [
  ['directDebit', 'direct_debit'],
  ['transfer', 'transfer'],
  ['card', 'card'],
  ['cash', 'cash'],
  ['cheque', 'cheque'],
  ['online', 'online'],
];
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
