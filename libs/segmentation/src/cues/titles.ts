import type { BuiltInType } from '#contracts';
import type { Cues } from './model.js';
import type { Phrase, Row } from './text.js';
import { type TitleMatch, titlesIn, type Wording, wordingOf } from './title-wording.js';
import type { TitleSense } from './vocabulary.js';

interface Title {
  type: BuiltInType;
  phrase: Phrase;
  wording: Wording;
  strength: number;
  /** Such as "pro forma" or "draft", which turn an invoice into something else wherever they stand. */
  qualifies: boolean;
  isCited: boolean;
}

const WORDING: Record<Wording, number> = {
  alone: 3,
  numbered: 2.8,
  label: 2,
  headline: 2,
  amongWords: 0.6,
  inSentence: 0.2,
};
/** How it is set. Size counts most, since nothing but a name is printed as large as a title. */
const PER_SIZE = 4;
const MOST_FOR_SIZE = 3;
/** Boxes from OCR differ this much for letters of one size. */
const SIZE_NOISE = 1.08;
const BOLD = 0.6;
const CAPITALS = 0.5;
/** Where it stands: a title is in the upper half, above the table, and is no column head. */
const LOW_ON_PAGE = -1.6;
const IN_TABLE = -1.6;
const CELLS_OF_A_TABLE = 4;
const BARE_ORDER = -1.2;
/** Invoices quote orders, deliveries and contracts by number, far more often than those documents lack a heading. */
const REFERENCE = -1.3;
/** A document names itself first; the titles after that are its sections, or documents that it refers to. */
const AFTER_THE_FIRST = -1.6;
const LEADS = { asHeading: 2.4, asLabel: 1.9, untilOutdoneBy: 1 };

function typeOfSense(sense: TitleSense): BuiltInType {
  if (sense === 'order') return 'purchase_order';
  return sense === 'cited' ? 'other' : sense;
}

function strengthOf(phrase: Phrase, { sense }: TitleMatch, wording: Wording, row: Row): number {
  const { words, text } = phrase.cell;
  const forSize = Math.min(MOST_FOR_SIZE, Math.max(0, phrase.size - SIZE_NOISE) * PER_SIZE);
  if (wording === 'inSentence') return WORDING.inSentence + forSize / 2;
  const isInTable = row.phrases.length >= CELLS_OF_A_TABLE || (row.endsInAmount && row.phrases.length > 1);
  const next = row.phrases[row.phrases.indexOf(phrase) + 1];
  const labelsNumber = next !== undefined && /^\S*\d\S*$/.test(next.cell.text);
  const isQuoted =
    ['order', 'purchase_order', 'delivery_note', 'cited'].includes(sense) &&
    (!['alone', 'headline'].includes(wording) || labelsNumber || (sense === 'cited' && row.phrases.length > 1));
  const isLarge = forSize >= 1;
  return (
    WORDING[wording] +
    forSize +
    (words.some((word) => word.bold) ? BOLD : 0) +
    (text === text.toUpperCase() ? CAPITALS : 0) +
    (row.box[1] > 0.5 ? LOW_ON_PAGE : 0) +
    (isInTable && !isLarge ? IN_TABLE : 0) +
    (sense === 'order' ? BARE_ORDER : 0) +
    (isQuoted && !isLarge ? REFERENCE : 0)
  );
}

function titlesOfRow(row: Row, scanned: boolean): Title[] {
  return row.phrases.flatMap((phrase) =>
    titlesIn(phrase, scanned).map((match) => {
      const wording = wordingOf(phrase, match, row.phrases.length === 1);
      const strength = strengthOf(phrase, match, wording, row);
      return {
        type: typeOfSense(match.sense),
        phrase,
        wording,
        strength,
        qualifies: match.senses.includes('qualifier'),
        isCited: match.sense === 'cited',
      };
    }),
  );
}

export function titlesOf(rows: Row[], scanned: boolean): Cues['titles'] {
  const all = rows.flatMap((row) => titlesOfRow(row, scanned));
  // A bill may start with a section on its contract, which then is set no stronger than its own title.
  const asInvoice = Math.max(0, ...all.filter(({ type }) => type === 'invoice').map(({ strength }) => strength));
  const leaders = all.filter(({ isCited, strength }) => !isCited || strength > asInvoice);
  const first =
    leaders.find(({ wording, strength }) => wording !== 'label' && strength >= LEADS.asHeading) ??
    leaders.find(({ strength }) => strength >= LEADS.asLabel);
  const weighed = ({ type, phrase, strength, qualifies, wording }: Title): number => {
    if (!first || type === first.type) return strength;
    if (qualifies && wording !== 'label' && strength >= LEADS.asHeading) return Math.max(strength, first.strength);
    return phrase === first.phrase || strength > first.strength + LEADS.untilOutdoneBy
      ? strength
      : strength + AFTER_THE_FIRST;
  };
  const titles: Cues['titles'] = {};
  for (const title of all) {
    const strength = Math.round(10 * weighed(title)) / 10;
    if (strength > (titles[title.type] ?? 0)) titles[title.type] = strength;
  }
  return titles;
}
