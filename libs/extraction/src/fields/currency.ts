import { currenciesOfMark, matchesOf, readCurrency } from '#values';
import { captionsOf } from '../features/captions.js';
import { type Country, countriesIn, edgeLines } from '../text/countries.js';
import type { PrintedNumber, Span, TextDocument, TextLine } from '../text/model.js';
import { cellOf, conceptsOf, legibilityOf, spanOf } from '../text/spans.js';
import type { Amount } from '../totals/amounts.js';
import { type Choice, choose, type Feature } from './choice.js';

interface Mark {
  codes: string[];
  span: Span;
  feature: Feature;
}

const LEGIBLE = 0.5;
/** A code that weighs less may be a word in a text, as in "CAD drawings", and does not decide what "$" is. */
const DELIBERATE = 0.5;
const MARK = /(?<![\p{L}])(?:\p{Lu}{0,3}\$(?:US|CA)?|\p{L}{2,7}(?![\p{L}]))|\p{Sc}/gu;

/** In "Canadian dollars", the word before tells which of the `shared` currencies is meant. */
function withCountry({ line, start, text }: Span, shared: string[]): string[] {
  const before = line.text.slice(0, start).trimEnd().split(' ').at(-1)?.replaceAll('.', '');
  const codes = currenciesOfMark(`${before} ${text.replace(/s$/i, '')}`);
  return codes.length > 0 ? codes : shared;
}

/** Marks that stand by no amount: "Currency: EUR", "Total (EUR)", "Price €". */
function loneMarksOn(line: TextLine, lines: TextLine[]): Mark[] {
  return matchesOf(MARK, line.text).flatMap(({ 0: text, index }): Mark[] => {
    const common = currenciesOfMark(text);
    if (common.length === 0 && !/^[A-Z]{3}$/.test(text)) return [];
    const span = spanOf(line, index, index + text.length);
    const isNamed = captionsOf(span, lines).some(
      ({ concepts, strangers }) => concepts.has('currency') && strangers < 3,
    );
    const isRare = common.length === 0;
    const concepts = conceptsOf(cellOf(span).terms);
    const isInHeading = (['total', 'amount', 'price', 'net', 'gross', 'due'] as const).some((one) => concepts.has(one));
    const named = common.length > 1 && (isNamed || isInHeading) ? withCountry(span, common) : common;
    const codes = isRare && isNamed ? readCurrency(text) : named;
    if (isNamed && codes.length > 0) return [{ codes, span, feature: ['named as the currency', 1] }];
    const isWord = /^\p{L}\p{Ll}{1,2}$/u.test(text) && text !== 'zł' && !isInHeading;
    const isAlone = cellOf(span).text.length <= text.length + 2 || line.text[index - 1] === '(';
    const weight = isInHeading ? 0.7 : isAlone || text.length > 3 ? 0.52 : 0.35;
    return isRare || isWord || legibilityOf(span) < LEGIBLE
      ? []
      : [{ codes, span, feature: [isInHeading ? 'in a heading' : 'printed', weight] }];
  });
}

/** TeX's euro sign is the letter "e" of a symbol font, and old fonts keep it in the place of "¤". */
function euroGlyphs(lines: TextLine[]): Mark[] {
  const marks = lines.flatMap((line) =>
    line.numbers
      .filter(({ decimals, end }) => decimals === 2 && /^ ?(?:e|¤|AC)(?= {2}|$)/.test(line.text.slice(end, end + 6)))
      .map(
        ({ start, end }): Mark => ({
          codes: ['EUR'],
          span: spanOf(line, start, end + 2),
          feature: ['a euro glyph beside an amount', 0.5],
        }),
      ),
  );
  return marks.length > 1 ? marks : [];
}

/** "R" and "Fr." beside a total are currencies only on the documents of their own countries. */
function localMarks(totals: PrintedNumber[], countries: Country[]): Mark[] {
  return totals.flatMap((total) => {
    const cell = cellOf(total);
    const country = countries.find(({ mark }) =>
      cell.terms.some(({ start, end }) => cell.line.text.slice(start, end) === mark),
    );
    return country?.currency
      ? [{ codes: [country.currency], span: cell, feature: ['a local sign', 0.5] as Feature }]
      : [];
  });
}

/** The currency of the totals. A sign that several countries share is decided by a code or by the addresses. */
export function readCurrencyOf(
  { lines }: TextDocument,
  closing: Pick<Amount, 'number' | 'mark'>[],
  isRow: (line: TextLine) => boolean,
): Choice<string> | undefined {
  const totals = closing.map(({ number }) => number);
  const edges = [...new Set([...edgeLines(lines), ...totals.map((total) => total.line)])];
  const priced = edges
    .flatMap((line) => line.numbers)
    .filter(
      (number) =>
        number.currencies.length > 0 &&
        (number.decimals > 0 || totals.includes(number) || !/^[A-Z]{3}\d/.test(number.text)),
    );
  const marks: Mark[] = [
    ...priced.map((span): Mark => {
      const feature: Feature = totals.includes(span)
        ? ['beside a total', span === totals[0] ? 1.3 : 1]
        : ['beside an amount', span.decimals === 0 && legibilityOf(span) < 1 ? 0.3 : 0.55];
      return { codes: span.currencies, span, feature };
    }),
    ...edges.filter((line) => !isRow(line)).flatMap((line) => loneMarksOn(line, lines)),
  ];
  const named = closing[0]?.mark;
  if (named)
    marks.push({ codes: currenciesOfMark(named.text), span: named, feature: ['in the label of the total', 0.95] });
  const countries = countriesIn(lines);
  if (marks.length === 0) marks.push(...euroGlyphs(edges), ...localMarks(totals, countries));
  const spelt = marks
    .filter(({ codes, feature }) => codes.length === 1 && feature[1] >= DELIBERATE)
    .sort((a, b) => b.feature[1] - a.feature[1]);
  const local = countries.flatMap(({ currency }) => currency ?? []);
  const hints = [...spelt.flatMap(({ codes }) => codes), ...local];
  const candidates = marks.map(({ codes, span, feature }) => {
    const hinted = hints.find((code) => codes.includes(code));
    // A bare dollar sign is the US dollar unless the page says otherwise; crowns and rupees have no such default.
    const [first, ...others] = spelt.filter((mark) => mark.codes.some((code) => codes.includes(code)));
    const isDisputed = others.some(
      (mark) => mark.codes[0] !== first?.codes[0] && mark.feature[1] === first?.feature[1],
    );
    const isGuess = codes.length > 1 && (isDisputed || (!hinted && codes[0] !== 'USD' && codes[0] !== 'INR'));
    const features: Feature[] = isGuess ? [['a sign that several currencies share', 0.3]] : [feature];
    return { value: hinted ?? codes[0] ?? '', spans: [span], features };
  });
  const isOnly = new Set(candidates.map(({ value }) => value)).size === 1;
  for (const { value, features } of isOnly ? candidates : []) {
    features.push(['the only currency', 0.1]);
    if (local.includes(value)) features.push(["the country's currency", 0.15]);
  }
  // The doubt in a word such as "€12.50" is mostly about its digits.
  return choose(candidates, 0.3, { trustIn: ({ legibility }) => legibility ** 0.25 });
}
