import type { Page, Reread, Word } from '#contracts';
import type { Reading } from './reading.js';
import type { Span, TextDocument } from './text/model.js';
import { legibilityOf, mentions, wordsOf } from './text/spans.js';

/** An amount below this confidence is read again. */
const DOUBTFUL = 0.85;
const SURE_IDENTIFIER = 0.975;
const SURE_WORD = 0.995;
/** Each second look costs a run of the recogniser, and each other reading a run of the extractor. */
const MOST_WORDS = 10;
const MOST_TRIALS = 8;
const PLAUSIBLE = 0.03;

/** Spaces, and the marks between a label and its value, are no part of the value. */
const bare = (text: string): string => text.replace(/[ :#]/g, '');

/** No sum guards a number or a date, so they are read again sooner than amounts. Check digits settle it either way. */
function isInDoubt(span: Span): boolean {
  const isValid = 'isValid' in span ? span.isValid : undefined;
  return isValid === undefined ? legibilityOf(span) < SURE_IDENTIFIER : !isValid;
}

/** How much of a reading its checksums and sums confirm. */
function proofOf({ fields, totals }: Reading): number {
  const checked = [fields.iban, fields.seller_tax_id, fields.buyer_tax_id].filter((choice) =>
    choice?.spans.some((span) => 'isValid' in span && span.isValid),
  );
  return (
    checked.length +
    (totals
      ? totals.proofs +
        Number(totals.composition.addsUp && !totals.composition.isLoose) +
        Number(totals.settlement.addsUp) -
        Number(totals.unexplained !== undefined)
      : -1)
  );
}

/** Words with a digit, beside the label of a total, that are no amount as they were read. */
function garbledTotals({ lines }: TextDocument): Span[] {
  return lines
    .filter((line) => mentions(line, 'total', 'gross', 'due') && !line.numbers.some(({ isMoney }) => isMoney))
    .flatMap((line) => line.cells.slice(1).slice(-1));
}

function doubtfulWords({ document, fields, dates, totals, listing }: Reading): Word[] {
  const identifiers = [fields.invoice_number, dates.issue, fields.seller_tax_id, fields.iban, fields.buyer_tax_id];
  const amounts = [fields.total_gross, fields.total_net, fields.total_tax, fields.amount_due];
  const isUnsettled = !totals?.proofs || totals.unexplained || (totals.composition.net && !totals.composition.addsUp);
  const spans = [
    ...identifiers.flatMap((choice) => (choice?.spans.some(isInDoubt) ? choice.spans : [])),
    ...amounts.flatMap((choice) => (choice && (isUnsettled || choice.confidence < DOUBTFUL) ? choice.spans : [])),
    ...(isUnsettled ? garbledTotals(document) : []),
    ...(totals?.unexplained ? [totals.unexplained.number] : []),
    ...(listing === totals?.composition.listing
      ? []
      : (listing?.items.flatMap((item) => (item.isProven ? [] : (item.amount ?? []))) ?? [])),
  ];
  return [...new Set(spans.flatMap(wordsOf))]
    .filter(({ confidence, text }) => confidence < SURE_WORD && /\d/.test(text))
    .slice(0, MOST_WORDS);
}

function withWords(pages: Page[], changes: Map<Word, Word>): Page[] {
  return pages.map((page) =>
    page.words.some((word) => changes.has(word))
      ? { ...page, words: page.words.map((word) => changes.get(word) ?? word) }
      : page,
  );
}

/**
 * Looks again at the pixels of doubtful key values. Another reading replaces the first only if a checksum or a sum
 * then holds that did not before; otherwise the second look only raises or lowers the confidence of the first.
 */
export async function rereadDoubts(
  pages: Page[],
  first: Reading,
  read: (pages: Page[]) => Reading,
  reread: Reread,
): Promise<Reading> {
  const changes = new Map<Word, Word>();
  let [proof, trials] = [proofOf(first), 0];
  for (const word of doubtfulWords(first)) {
    const page = pages.find(({ words }) => words.includes(word));
    const readings = page ? await reread(page, word.box) : [];
    if (readings.length === 0) continue;
    const isSame = ({ text }: { text: string }): boolean => bare(text) === bare(word.text);
    const second = readings.filter(isSame).reduce((sum, { confidence }) => sum + confidence, 0);
    const rivals = readings.reduce((sum, { confidence }) => sum + confidence, -second);
    // Two looks at the same pixels are not independent, so agreement counts no more than the second, which has more cuts.
    const confidence = Math.min(Math.max((word.confidence + second) / 2, second), 1 - rivals);
    changes.set(word, { ...word, confidence: Math.min(confidence, SURE_WORD) });
    for (const other of readings.filter((one) => !isSame(one) && one.confidence >= PLAUSIBLE).slice(0, 2)) {
      if (trials++ >= MOST_TRIALS) break;
      const replaced = { ...word, text: other.text, confidence: Math.min(other.confidence, SURE_WORD) };
      const trial = proofOf(read(withWords(pages, new Map(changes).set(word, replaced))));
      if (trial <= proof) continue;
      changes.set(word, replaced);
      proof = trial;
      break;
    }
  }
  return changes.size > 0 ? read(withWords(pages, changes)) : first;
}
