import type { BuiltInType } from '#contracts';
import { type Cues, HEADING } from '../cues/model.js';
import type { HintSense } from '../cues/vocabulary.js';

export interface Typed {
  type: string;
  typeConfidence: number;
}

/** Log-odds before any evidence. Invoices are most of the post; a page that shows nothing at all is `other`. */
const PRIORS: Record<BuiltInType, number> = {
  invoice: 0,
  credit_note: -2,
  receipt: -2,
  purchase_order: -2,
  delivery_note: -2,
  other: 0,
};
/** A title outweighs all else, as the issuer's own word. */
const PER_TITLE = 2;
/** Such documents print "Invoice" too, for the one that they correct, chase or announce. */
const OUTRANKS_INVOICE = 0.8;
/** They do so fully with a title as strong as the invoice's, and not at all with one this much weaker. */
const RIVAL = { least: 2.8, margin: 1.5 };
/** What each different phrase of a kind adds to a type, and how many of them count. */
const HINTS: [HintSense, BuiltInType, weight: number, most: number][] = [
  ['billing', 'invoice', 0.6, 3],
  ['billing', 'credit_note', 0.4, 3],
  ['notPayable', 'other', 5, 1],
  ['dunning', 'other', 2, 4],
  ['remitting', 'other', 2.5, 2],
  ['ordering', 'purchase_order', 2, 2],
  ['delivering', 'delivery_note', 1.5, 2],
];
const TOTAL = 1.5;
const NO_PRICES = 3;
/** With no total, "Invoice no." is as likely to head a column of invoices that the page is about. */
const LABEL_WITHOUT_TOTAL = 0.6;
/** A priced page that nowhere names its kind may have lost its title to OCR, and be a quote. */
const UNNAMED = 1.2;
const NAMED = 0.5;
const UNNAMED_INVOICE = 0.6;
const PROSE = { fewestWords: 12, numeric: 0.15, unsure: 0.33 };
const NEGATIVE_TOTAL = 3;
const TILL_SLIP = 9;
const TILL_ROLL = { narrow: 52, wide: 72 };

const clamp = (value: number): number => Math.max(0, Math.min(1, value));

/** From 0 to 1: narrow, priced, and with the words and the time of day that a till prints. */
export function tillLikeness(cues: Cues): number {
  if (cues.amounts === 0 && cues.total === undefined) return 0;
  const narrowness = clamp((TILL_ROLL.wide - cues.lettersAcross) / (TILL_ROLL.wide - TILL_ROLL.narrow));
  const marks =
    (cues.hints.till ?? 0) + (cues.hasTime ? 2 : 0) + (cues.shape < 0.6 ? 1.5 : 0) - (cues.hints.billing ?? 0) / 2;
  return narrowness * clamp(marks / 3);
}

/** From 0 to 1. A page that is barely read, or full of figures, may have prices that were not recognised. */
function proseLikeness({ words, numeric, unsure }: Cues): number {
  return clamp(words / PROSE.fewestWords) * clamp(2 - numeric / PROSE.numeric) * clamp(1 - unsure / PROSE.unsure);
}

/** The first page names the type. A later one speaks only where the first has no heading, as after a cover sheet. */
function titlesOf(pages: Cues[]): Cues['titles'] {
  const headed = pages.find(
    (page) => !page.isAttachment && Object.values(page.titles).some((title) => title >= HEADING),
  );
  return (headed ?? pages[0])?.titles ?? {};
}

function builtInOdds(pages: Cues[]): Record<BuiltInType, number> {
  const odds = { ...PRIORS };
  const [first] = pages;
  if (!first) return { ...odds, other: Number.MAX_SAFE_INTEGER };
  const body = pages.filter((page) => page === first || !page.isAttachment);

  const total = body.findLast((page) => page.total !== undefined)?.total;
  const till = tillLikeness(first);
  const titles = { ...titlesOf(pages) };
  if (total === undefined && titles.invoice && titles.invoice < HEADING) titles.invoice *= LABEL_WITHOUT_TOTAL;

  for (const [type, strength] of Object.entries(titles) as [BuiltInType, number][]) odds[type] += PER_TITLE * strength;
  const asInvoice = PER_TITLE * (titles.invoice ?? 0);
  for (const type of ['credit_note', 'other'] as const) {
    const rivalry = clamp(1 + ((titles[type] ?? 0) - Math.max(RIVAL.least, titles.invoice ?? 0)) / RIVAL.margin);
    odds[type] += rivalry * OUTRANKS_INVOICE * asInvoice;
  }
  for (const [sense, type, weight, most] of HINTS) {
    odds[type] += weight * Math.min(most, Math.max(...body.map((page) => page.hints[sense] ?? 0)));
  }
  if (total !== undefined) {
    for (const type of ['invoice', 'credit_note', 'receipt', 'purchase_order'] as const) odds[type] += TOTAL;
    if (Object.keys(titles).length === 0) odds.other += UNNAMED;
  } else if (body.every((page) => page.amounts === 0)) {
    odds.other += NO_PRICES * (titles.other ? 1 : proseLikeness(first));
    odds.delivery_note += NO_PRICES;
  }
  // An "invoice" for less than nothing is a credit note, and a till's "tax invoice" is a receipt.
  if (total !== undefined && total < 0)
    odds.credit_note = Math.max(odds.credit_note, odds.invoice + NEGATIVE_TOTAL * (1 - 2 * till));
  odds.receipt += till * TILL_SLIP;
  if (till > 0.5) odds.receipt += Math.max(0, asInvoice - PER_TITLE * (titles.receipt ?? 0));
  return odds;
}

/** A priced letter that never calls itself an invoice, or that says it is none, may as well be a quote, however it is laid out. */
export function builtInTypeOf(pages: Cues[]): Typed {
  const typed = likeliest(builtInOdds(pages));
  const isNamed = pages.some(({ namesInvoice, titles }) => namesInvoice || (titles.invoice ?? 0) >= NAMED);
  const [first] = pages;
  // A reminder without a title names the invoice that it chases.
  const mayChase = (first?.hints.dunning ?? 0) > 1 && (first?.titles.invoice ?? 0) < HEADING && first?.hasSalutation;
  return typed.type === 'invoice' && (!isNamed || first?.hints.denial || mayChase)
    ? { ...typed, typeConfidence: Math.min(typed.typeConfidence, UNNAMED_INVOICE) }
    : typed;
}

function likeliest(odds: Record<string, number>): Typed {
  const [type, most] = Object.entries(odds).reduce((a, b) => (b[1] > a[1] ? b : a));
  return { type, typeConfidence: 1 / Object.values(odds).reduce((sum, value) => sum + Math.exp(value - most), 0) };
}
