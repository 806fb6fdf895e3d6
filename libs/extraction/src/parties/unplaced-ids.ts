// What suggests that a tax id in neither party's block is the buyer's.
import { remembered, textKey } from '#values';
import { cellBefore } from '../features/neighbours.js';
import { edgeLines } from '../text/countries.js';
import type { PrintedTaxId, Span, TextCell, TextLine } from '../text/model.js';
import { cellOf, hasConcept } from '../text/spans.js';
import { cellOver } from './blocks.js';
import type { Name } from './names.js';

/** In words. */
const LONGEST_LABEL = 4;
const LANGUAGES = ['en', 'de', 'fr', 'pl', 'nl', 'es', 'it'];

const namesOfCountry = remembered((code): string[] =>
  LANGUAGES.map((language) => textKey(new Intl.DisplayNames(language, { type: 'region' }).of(code) ?? code)),
);

/** From the name to the end of its address. */
function isLevelWith(cell: TextCell, { spans, address }: Name): boolean {
  const [first, last] = [cellOf(spans[0] as Span), cellOf((address.at(-1) ?? spans.at(-1)) as Span)];
  return first.line.page === cell.line.page && cell.bottom > first.top && cell.top < last.bottom;
}

export const followsCustomer = (cell: TextCell, lines: TextLine[]): boolean =>
  [cellOver(cell, lines), cellBefore(cell)].some(
    (other) =>
      other &&
      other.terms.length <= LONGEST_LABEL &&
      other.terms.some(({ concepts }) => concepts.has('buyer') && !concepts.has('weak')),
  );

/** It follows the customer's number, or stands beside the buyer's address and not the seller's. `cells` are its label and itself. */
export function isAmongBuyersDetails(cells: TextCell[], lines: TextLine[], seller: Name[], buyer: Name[]): boolean {
  const cell = cells[0] as TextCell;
  const isBeside = (names: Name[]): boolean => names.some((name) => isLevelWith(cell, name));
  return followsCustomer(cell, lines) || (isBeside(buyer) && !isBeside(seller));
}

/** Such a note must give the buyer's id. */
export const isInReverseChargeNote = (cell: TextCell, lines: TextLine[]): boolean =>
  [cell, cellOver(cell, lines)].some((one) => one && hasConcept(one, 'reverseCharge'));

/** The buyer's address names the id's country, and the seller's address, other ids or accounts another. */
export function isOfBuyersCountry(id: PrintedTaxId, lines: TextLine[], seller: Name[], buyer: Name[]): boolean {
  const { country } = id;
  if (!country) return false;
  // What stands under a sender's line is the addressee's.
  const blocksOf = (names: Name[]): TextCell[] => names.flatMap(({ block, isOneLine }) => (isOneLine ? [] : block));
  const namesIt = ({ text }: TextCell): boolean => namesOfCountry(country).some((name) => textKey(text).endsWith(name));
  const isAbroad = (): boolean =>
    blocksOf(seller).some((cell) => hasConcept(cell, 'country')) ||
    edgeLines(lines).some(
      ({ taxIds, ibans }) =>
        taxIds.some((other) => other.country && other.country !== country) ||
        ibans.some(({ value }) => !value.startsWith(country)),
    );
  return isAbroad() && blocksOf(buyer).some(namesIt) && !blocksOf(seller).some(namesIt);
}
