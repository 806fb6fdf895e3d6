import { hasDigit, type Phrase } from './text.js';
import { isTitleSense, type Match, means, type TitleSense, titleWithin } from './vocabulary.js';

/** "Invoice", "Invoice 17", "Invoice no.: 17", "ACME INVOICE" ending its line, the same among other words, or in a sentence. */
export type Wording = 'alone' | 'numbered' | 'label' | 'headline' | 'amongWords' | 'inSentence';

export interface TitleMatch extends Match {
  sense: TitleSense;
}

const MOST_OTHER_WORDS = 4;
const LONGEST_SERIES = 3;

export function titlesIn(phrase: Phrase, scanned: boolean): TitleMatch[] {
  const listed = phrase.matches.flatMap((match) =>
    match.senses.filter(isTitleSense).map((sense) => ({ ...match, sense })),
  );
  // A "contract invoice" or an "invoice report" is an invoice.
  const qualifiesInvoice = ({ sense, start, end }: TitleMatch): boolean =>
    ['cited', 'order'].includes(sense) &&
    listed.some((one) => one.sense === 'invoice' && (one.start === end || one.end === start));
  // A form that is headed "Invoice / credit note" serves as both, and the sign of its total tells which.
  const isOtherUse = ({ sense, start }: TitleMatch): boolean =>
    sense === 'credit_note' &&
    phrase.cell.text.includes('/') &&
    !/\d.*\//.test(phrase.cell.text) &&
    listed.some((one) => one.sense === 'invoice' && one.end === start);
  if (listed.length > 0 || phrase.tokens.length > MOST_OTHER_WORDS + 1)
    return listed.filter((match) => !qualifiesInvoice(match) && !isOtherUse(match));
  return phrase.tokens.flatMap((key, start) => {
    const isKnown = phrase.matches.some((match) => match.start <= start && start < match.end);
    const sense = isKnown ? undefined : titleWithin(key, scanned);
    return sense ? [{ key, senses: [], sense, start, end: start + 1 }] : [];
  });
}

/** Where "for invoice 17" starts, in "Reminder for invoice 17": from there on, the phrase is about another document. */
function endOfOwnWords({ tokens, matches }: Phrase, title: Match): number {
  const next = matches.find(({ start, senses }) => start >= title.end && senses.some(isTitleSense));
  const link = tokens.findIndex(
    (token, index) => index >= title.end && index < (next?.start ?? 0) && means(token, 'about'),
  );
  if (link >= 0) return link;
  return next && title.senses.includes('other') && next.start === title.end ? title.end : tokens.length;
}

function otherWords(phrase: Phrase, title: Match, tokens: string[]): string[] {
  const isPartOfTitle = (index: number): boolean =>
    [title, ...phrase.matches.filter(({ senses }) => senses.some(isTitleSense))].some(
      ({ start, end }) => start <= index && index < end,
    );
  return tokens.filter((token, index) => {
    if (hasDigit(token) || isPartOfTitle(index) || means(token, 'numberMark') || means(token, 'copy')) return false;
    if (index < title.start) return !means(token, 'lead');
    // The series of "Faktura FV 1/2024", and the date of "Rechnung 17 vom 3.4.2024", belong to the title.
    const followsNumber = tokens.slice(title.end, index).some(hasDigit);
    const isSeries = token.length <= LONGEST_SERIES && !followsNumber && hasDigit(tokens[index + 1] ?? '');
    return !(isSeries || means(token, 'original') || (followsNumber && means(token, 'dated')));
  });
}

export function wordingOf(phrase: Phrase, title: Match, isAloneOnLine: boolean): Wording {
  const { text } = phrase.cell;
  const tokens = phrase.tokens.slice(0, endOfOwnWords(phrase, title));
  const others = otherWords(phrase, title, tokens);
  if (others.length > MOST_OTHER_WORDS) return 'inSentence';
  if (others.length > 0)
    return isAloneOnLine && title.end === tokens.length && text === text.toUpperCase() ? 'headline' : 'amongWords';
  const isNumbered = tokens.slice(title.end).some(hasDigit);
  const isMarked =
    tokens.some((token) => token !== 'vat' && means(token, 'numberMark')) || /n(umm?e|r$)/.test(title.key);
  const hasColon = /[^:]:[^:]/.test(text) && !means(tokens[0], 'lead');
  if (hasColon || (!isNumbered && (isMarked || /[^:][:#]$/.test(text)))) return 'label';
  return isNumbered ? 'numbered' : 'alone';
}
