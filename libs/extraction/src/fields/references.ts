import { referencesOn } from '../candidates/references.js';
import type { Caption } from '../features/captions.js';
import { cellBelow, linesAfter } from '../features/neighbours.js';
import { despiteOrphans, orphansOf } from '../features/orphans.js';
import { bestFit, type Rule } from '../features/rules.js';
import { edgeLines } from '../text/countries.js';
import type { Span, TextDocument, TextLine } from '../text/model.js';
import { cellOf, spanOf } from '../text/spans.js';
import { applying, type Candidate, type Choice, choose, type Feature } from './choice.js';
import { CORRECTED, captionsOfNumber, isLabel, ORDER, ownNumberRule } from './reference-labels.js';
import { placementSigns, shapeFeatures } from './reference-signs.js';

export interface References {
  number?: Choice<string>;
  order?: Choice<string>;
  corrected?: Choice<string>;
}

const FLOOR = 0.4;

/** A number that ends its cell with a dash or a slash goes on in the line below. */
function withRest(span: Span, lines: TextLine[]): Span[] {
  const cell = cellOf(span);
  const rest =
    cell.end - span.end <= 1 && /\w[-/]$/.test(cell.text) ? cellBelow(span, linesAfter(span.line, lines)) : undefined;
  return rest && /^[\w/-]+$/.test(rest.text) && /\d/.test(rest.text)
    ? [spanOf(span.line, span.start, cell.end), rest]
    : [span];
}

function candidatesFor(
  role: Rule,
  found: [Span, Caption[]][],
  lines: TextLine[],
  extra: (span: Span, weight: number, captions: Caption[]) => Feature[],
): Candidate<string>[] {
  return found.flatMap(([span, captions]) => {
    const { weight, caption } = bestFit(role, captions, isLabel);
    const more = extra(span, weight, captions);
    if (weight === 0 && more.every(([, bonus]) => bonus <= 0)) return [];
    const label: Feature[] = caption ? [[`label "${caption.span.text}"`, weight]] : [];
    const features = [...label, ...more, ...shapeFeatures(span, caption, captions)];
    const spans = withRest(span, lines);
    return [{ value: spans.map(({ text }) => text.replace(/ ?([/-]) ?/g, '$1')).join(''), spans, features }];
  });
}

/** The document's own number, and the numbers of the order and of the invoice that it corrects. */
export function readReferences({ lines }: TextDocument, type: string, isItem: (line: TextLine) => boolean): References {
  const found = edgeLines(lines)
    .filter((line) => !isItem(line))
    .flatMap((line) => referencesOn(line))
    .map((span): [Span, Caption[]] => [span, captionsOfNumber(span, lines, type)]);
  const placement = (span: Span, weight: number, captions: Caption[]): Feature[] =>
    applying(placementSigns(span, weight, captions, lines, type));
  const own = ownNumberRule(type);
  const head = edgeLines(lines).filter((line) => line.page === lines[0]?.page && !isItem(line));
  const number = despiteOrphans(
    choose(candidatesFor(own, found, lines, placement), FLOOR),
    orphansOf(
      own,
      'number',
      head,
      found.flatMap(([, captions]) => captions),
    ),
  );
  const others = (role: Rule): Choice<string> | undefined =>
    choose(
      candidatesFor(role, found, lines, () => []).filter(({ value }) => value !== number?.value),
      FLOOR,
    );
  return {
    number,
    order: type === 'purchase_order' ? undefined : others(ORDER),
    corrected: type === 'credit_note' ? others(CORRECTED) : undefined,
  };
}
