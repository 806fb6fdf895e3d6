import type { Surface } from '#contracts';
import { readDates } from '../fields/dates.js';
import { readReferences } from '../fields/references.js';
import { readParties } from '../parties/parties.js';
import { documentOf } from '../text/kept.js';
import type { TextCell, TextLine } from '../text/model.js';
import { mentions } from '../text/spans.js';
import { readAmounts } from '../totals/amounts.js';
import { optionsFor } from '../totals/options.js';

/** What one page says about the document that it belongs to. */
export interface PageFacts {
  number?: string;
  /** `YYYY-MM-DD`; day first where the page leaves that open. */
  date?: string;
  /** `key` is the same for every spelling of one company's id. */
  taxIds: { id: string; key: string; issuer: boolean }[];
  /** An amount labelled as the gross total or as due. A subtotal or a sum carried forward is none. */
  total?: number;
  /** A title or a label, not a sentence, speaks of an invoice. */
  namesInvoice: boolean;
}

/** Weaker labels do not close a document, and weaker guesses would split one. */
const CLOSING_LABEL = 0.55;
const SURE = 0.5;
const MOST_AMOUNTS_IN_TEXT = 2;

const LONGEST_LABEL = 7;

const namesInvoice = ({ terms }: TextCell): boolean =>
  terms.length <= LONGEST_LABEL && terms.some(({ concepts }) => concepts.has('invoice'));
const looksLikeRow = (line: TextLine): boolean =>
  line.numbers.filter(({ isMoney }) => isMoney).length >= MOST_AMOUNTS_IN_TEXT;

/** Labels and geometry alone, with no tables or sums, so that it is cheap enough for every page. */
export function pageFacts(surface: Surface, { withTaxIds = true } = {}): PageFacts {
  const document = documentOf([{ number: 1, ...surface }]);
  const { lines } = document;
  const { number } = readReferences(document, 'other', looksLikeRow);
  const { issue } = readDates(document, 'other', looksLikeRow, { number });
  const parties =
    withTaxIds && lines.some((line) => line.taxIds.length > 0)
      ? readParties(document, 'other', looksLikeRow)
      : undefined;
  const issuer = parties?.seller.taxId?.spans[0];
  const labelled = lines.filter((line) =>
    [line, lines[line.index - 1]].some((near) => near && mentions(near, 'total', 'gross', 'due', 'invoice')),
  );
  const [total] = optionsFor(
    'gross',
    readAmounts(labelled, lines, () => false),
  );
  return {
    namesInvoice: lines.some((line) => mentions(line, 'invoice') && line.cells.some(namesInvoice)),
    number: number && number.score >= SURE ? number.value : undefined,
    date: issue && issue.score >= SURE ? issue.value[0] : undefined,
    taxIds: (parties?.taxIds ?? []).map(({ key, places }) => ({
      id: places[0]?.id ?? key,
      key,
      issuer: places.some((place) => place === issuer),
    })),
    total: total && total.fit >= CLOSING_LABEL ? total.parts[0]?.number.value : undefined,
  };
}
