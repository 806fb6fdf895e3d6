// When the party that was taken for the seller may be another.
import { textKey } from '#values';
import { type Candidate, type Choice, IN_DOUBT } from '../fields/choice.js';
import type { Span, TextLine } from '../text/model.js';
import { cellOf, hasConcept, spanOf } from '../text/spans.js';
import { cellOver, hasLegalForm, isAddressLine, isOnline } from './blocks.js';
import { type Context, HEADS_ADDRESS, OF_ANY_ADDRESS } from './name-signs.js';
import { hasTaxId, isFooter, type Name } from './names.js';
import { IN_FOOTER, IN_NO_BLOCK, UNDER_SELLER } from './tax-id-signs.js';

type Chosen = Choice<string> | undefined;

/** Two parties' places differ by a few weak signs only, so a smaller lead than between labels is safe. */
export const NAME_MARGIN = 0.15;
/** In page widths: a letterhead starts above this, and an envelope's window below. */
const LETTERHEAD = 0.14;

export const doubted = (choice: Chosen): Chosen =>
  choice && { ...choice, confidence: Math.min(choice.confidence, IN_DOUBT) };

const restsOn = ({ features }: Candidate<string>, ...reasons: string[]): boolean =>
  features.every(([one]) => reasons.includes(one));

export const closeRivalsOf = (seller: Chosen): (string | undefined)[] =>
  seller?.rivals.filter(({ score }) => seller.score - score < NAME_MARGIN).map(({ key }) => key) ?? [];

/** Whether a document's only party shows nothing that an addressee would not, as on a page printed for letter paper. */
export function mayBeAddressee(issuer: Choice<string>, names: Name[], { bodyStart }: Context): boolean {
  const own = names.filter(({ key }) => key === issuer.key);
  const isLetterhead = ({ spans, block }: Name): boolean =>
    (spans[0] as Span).line.top < LETTERHEAD ||
    block.some((cell) => isOnline(cell) || (hasConcept(cell, 'contact') && /\d/.test(cell.text)));
  const isOtherParty = ({ key, spans, block }: Name): boolean => {
    const cell = cellOf(spans[0] as Span);
    const isApart = key !== issuer.key && own.every((name) => !name.block.includes(cell));
    return (
      isApart && cell.line.index < bodyStart && block.length >= 2 && block.every(({ text }) => !text.includes(':'))
    );
  };
  return (
    issuer.features.every(([reason, weight]) => weight < 0 || OF_ANY_ADDRESS.includes(reason)) &&
    !own.some(isLetterhead) &&
    !names.some(isOtherParty)
  );
}

/** Whether an id stands with another company's name and not the seller's. A brand may be that company's, so it is no sign. */
export function isOfOtherCompany(taxId: Chosen, seller: Name[], names: Name[]): boolean {
  const isCompany = ({ spans }: Name): boolean => spans.some(hasLegalForm);
  if (!taxId || !restsOn(taxId, IN_FOOTER, IN_NO_BLOCK)) return false;
  if (!seller.some((name) => isCompany(name) || name.heads === 'seller')) return false;
  const cell = cellOf(taxId.spans[0] as Span);
  const owners = names.filter(({ spans, block }) => cellOf(spans[0] as Span) === cell || block.includes(cell));
  // The small print also spells out the seller's legal form, and names its bank.
  const isOther = (name: Name): boolean =>
    isCompany(name) &&
    name.address.length > 0 &&
    !/\)$/.test(name.text) &&
    !hasConcept(cellOf(name.spans[0] as Span), 'bank', 'iban', 'capital');
  const texts = [cell, ...owners.flatMap(({ spans }) => spans.map(cellOf))].map(({ text }) => textKey(text));
  return (
    owners.some(isOther) &&
    !seller.some((name) => owners.includes(name) || texts.some((text) => text.includes(name.key)))
  );
}

/** An id that is the seller's only by its place is in doubt if the seller may be the buyer, or a third party. */
export function noSurerThanName(taxId: Chosen, seller: Chosen, buyer: Chosen, mayBeBuyer: boolean): Chosen {
  if (!taxId) return undefined;
  const rivals = closeRivalsOf(seller);
  const mayBeSwapped = buyer !== undefined && rivals.includes(buyer.key);
  const isRivalCompany = ({ key, spans, features }: Candidate<string>): boolean =>
    rivals.includes(key) && spans.some(hasLegalForm) && features.some(([reason]) => reason === HEADS_ADDRESS);
  const mayBeThirdParty =
    (rivals.length > 0 && taxId.rivals.some((rival) => restsOn(rival, IN_NO_BLOCK))) ||
    (isFooter(taxId.spans[0] as Span) &&
      seller?.rivals.some((rival) => rival.key !== buyer?.key && isRivalCompany(rival)));
  const isInDoubt =
    (mayBeBuyer && restsOn(taxId, UNDER_SELLER, IN_NO_BLOCK)) ||
    (mayBeSwapped && restsOn(taxId, UNDER_SELLER)) ||
    (mayBeThirdParty && restsOn(taxId, UNDER_SELLER, IN_FOOTER));
  return isInDoubt ? doubted(taxId) : taxId;
}

/** Whether the nearest company named before an id, in its cell or straight over it, is not the seller and no bank. */
export function followsOtherCompany(taxId: Chosen, seller: Name[], lines: TextLine[]): boolean {
  const MOST_LINES = 4;
  const id = taxId?.spans[0];
  if (!id || !taxId.features.every(([reason]) => reason === UNDER_SELLER || reason === IN_NO_BLOCK)) return false;
  if (!seller.some(({ spans }) => spans.some(hasLegalForm))) return false;
  let span: Span | undefined = spanOf(id.line, cellOf(id).start, id.start);
  for (let step = 0; span && step <= MOST_LINES; step++, span = cellOver(span, lines)) {
    const [cell, key] = [cellOf(span), textKey(span.text)];
    if (seller.some((name) => key.includes(name.key) || name.spans.some((one) => cellOf(one) === cell))) return false;
    if (hasConcept(span, 'bank', 'iban', 'account', 'registry', 'capital') && !hasLegalForm(span)) return false;
    // "Co. Dublin" is a county.
    if (hasLegalForm(span) && !isAddressLine(span) && !/\bCo\.? \p{L}+$/u.test(span.text)) return !key.includes('bank');
  }
  return false;
}

/** "Supplier" and "Seller" may head two companies, each with its own id. */
export function hasTwoSellers(taxId: Chosen, names: Name[]): boolean {
  const sellers = new Set(names.filter((name) => name.heads === 'seller' && hasTaxId(name)).map(({ key }) => key));
  return sellers.size > 1 && (taxId?.rivals.length ?? 0) > 0;
}
