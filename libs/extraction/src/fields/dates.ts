import { datesUnder } from '#values';
import type { Caption } from '../features/captions.js';
import { despiteOrphans, orphansOf } from '../features/orphans.js';
import { bestFit, type Rule } from '../features/rules.js';
import { isInOtherSection } from '../features/sections.js';
import { KINDS } from '../features/titles.js';
import { edgeLines } from '../text/countries.js';
import type { PrintedDate, TextDocument, TextLine } from '../text/model.js';
import { intersects, legibilityOf } from '../text/spans.js';
import { applying, type Choice, choose, type Sign } from './choice.js';
import { captionsOfDate, DUE, isLabel, issueRule, SALE, STANDS_IN } from './date-labels.js';
import { issueSigns, TIME } from './issue-date.js';
import type { References } from './references.js';

/** One reading; two if the date is ambiguous; none if it has no year. */
export type DateChoice = Choice<string[]>;

export interface Dates {
  issue?: DateChoice;
  sale?: DateChoice;
  due?: DateChoice;
}

const FLOORS = { issue: 0.3, sale: 0.45, due: 0.4 };

/** Whether a date ends a discount for early payment: "2% Skonto bis 15.06." or "bis 15.06. mit 2% Skonto". */
function endsEarlyDiscount({ line, start, end }: PrintedDate): boolean {
  const clauseStart = Math.max(...line.dates.map((other) => (other.end <= start ? other.end : 0)));
  const clause = (from: number, to: number): string => line.text.slice(from, to);
  return line.terms.some(
    (term) =>
      term.concepts.has('earlyDiscount') &&
      (term.start >= end
        ? !/[,;] |\. \p{Lu}| - |\d{4}/u.test(clause(end, term.start)) && /%/.test(clause(end, term.end + 8))
        : term.start >= clauseStart && !/[,;:] | - /.test(clause(term.end, start))),
  );
}

/** German ends its sentence with the word: "ist am 6.2.2024 fällig". */
function isDueAfter({ line, end }: PrintedDate): boolean {
  return line.terms.some(
    (term) => term.start === end + 1 && term.concepts.has('due') && /^\p{Ll}/u.test(line.text.slice(term.start)),
  );
}

function isInRange({ line, start, end }: PrintedDate): boolean {
  const RANGE = /^ ?(?:-|to|bis(?: zum)?|au|do|al?|tot|t\/m|through|until) ?$/i;
  return line.dates.some((other) =>
    RANGE.test(other.start > start ? line.text.slice(end, other.start) : line.text.slice(other.end, start)),
  );
}

/** "Date" with one unknown word may be the date of anything. */
function isQualified({ concepts, strangers, terms, span }: Caption): boolean {
  return strangers >= 1 && concepts.size === 1 && concepts.has('date') && terms.length <= 3 && !/[\d:]/.test(span.text);
}

export function readDates(
  { lines, conventions }: TextDocument,
  type: string,
  isItem: (line: TextLine) => boolean,
  references: References,
): Dates {
  const number = references.number?.spans[0];
  const edges = edgeLines(lines);
  const found = edges
    .filter((line) => !isItem(line))
    .flatMap((line) => line.dates)
    .filter((date) => !(number?.line === date.line && intersects(number, date)))
    .map((date) => ({ date, value: datesUnder(date.readings, conventions), captions: captionsOfDate(date, lines) }));

  const chooseBy = (
    role: Rule,
    floor: number,
    more: (one: (typeof found)[number], weight: number) => Sign[] = () => [],
  ): DateChoice | undefined => {
    const candidates = found.map((one) => {
      const { date, value, captions } = one;
      const { weight, caption } = bestFit(role, captions, isLabel);
      const features = applying([
        [`label "${caption?.span.text}"`, weight, caption],
        ['a date of something unknown', -0.15, caption && isQualified(caption)],
        // Being the only date does not make an "Effective date" the day of issue.
        [
          'alone, but of something else',
          -0.3,
          role === issueRole &&
            !isReceipt &&
            caption &&
            isQualified(caption) &&
            legibilityOf(caption.span) === 1 &&
            isOneOf(found),
        ],
        ['in the section of something else', -0.4, isInOtherSection(caption, lines, KINDS[type])],
        ...more(one, weight),
        ['no year', weight > 0.6 ? -0.3 : -2, value.length === 0],
        ['one end of a period', -0.7, isInRange(date)],
      ]);
      return { value, key: value.join() || date.text, spans: [date], features };
    });
    return choose(candidates, floor);
  };

  const isReceipt = type === 'receipt';
  const isOneOf = (some: typeof found): boolean =>
    new Set(some.map(({ value }) => value.join()).filter(Boolean)).size === 1;
  const context = {
    lines,
    isReceipt,
    number,
    corrected: references.corrected?.spans[0],
    isOnly: isOneOf(found),
    isOnlyUnclaimed: isOneOf(found.filter(({ date, captions }) => !captions.some(isLabel) && !isInRange(date))),
    bodyStart: lines.find(isItem)?.index ?? Infinity,
    times: isReceipt ? edges.filter(({ text }) => TIME.test(text)) : [],
  };
  const issueRole = issueRule(type, references.corrected !== undefined);
  const head = edges.filter((line) => line.page === lines[0]?.page && line.index < context.bodyStart);
  const issue =
    despiteOrphans(
      chooseBy(issueRole, FLOORS.issue, ({ date, captions }, weight) => issueSigns(date, captions, weight, context)),
      isReceipt
        ? []
        : orphansOf(
            issueRole,
            'date',
            head,
            found.flatMap(({ captions }) => captions),
          ),
    ) ?? chooseBy(STANDS_IN, FLOORS.issue);
  const due = chooseBy(DUE, FLOORS.due, ({ date, value }, weight) => [
    ['before the issue date', -0.45, value.length > 0 && value.every((day) => day < (issue?.value[0] ?? ''))],
    ['the day of issue', -0.1, value.join() === issue?.value.join()],
    ['before the word "due"', 0.9, weight === 0 && isDueAfter(date)],
    ['ends a discount', -0.4, endsEarlyDiscount(date)],
  ]);
  return { issue, due, sale: chooseBy(SALE, FLOORS.sale) };
}
