import { cellBefore } from '../features/neighbours.js';
import type { Sign } from '../fields/choice.js';
import type { Span } from '../text/model.js';
import { cellOf, hasConcept, termsIn } from '../text/spans.js';
import { cellOver, hasLegalForm, isAddressLine, isOnline, isOrganisation } from './blocks.js';
import { type Context, isIllegible, isLarge, isRouted, labelSigns } from './name-signs.js';
import { isFooter, type Name } from './names.js';

export function loneAddressIn(names: Name[], usualSize: number): Name | undefined {
  const [head] = names;
  const [only, ...others] = names.filter(
    ({ address, spans, key, isSecond }) =>
      address.length > 0 && !isSecond && !isFooter(spans[0] as Span) && key !== head?.key,
  );
  if (!head || !only || others.length > 0 || names.some(({ heads }) => heads)) return undefined;
  const isBare = only.block.every(
    (cell) => !isOnline(cell) && cell.line.taxIds.length === 0 && !/\d{3}[ -]\d{2,}[ -]?\d{3}/.test(cell.text),
  );
  const isApart = head.address.length === 0 && !only.isOneLine && !isLarge(only, usualSize);
  return isBare && isApart && isLarge(head, usualSize) && head.spans[0]?.line.index === 0 ? only : undefined;
}

/** The address follows at once, or after a contact's name. */
function headsAddress({ address, spans }: Name, block: Span[]): boolean {
  const [first] = address;
  return first !== undefined && block.filter(({ line }) => line.index < first.line.index).length < spans.length + 2;
}

/** "Association loi 1901" and "Société d'avocats" say what the name over them is. */
function describesForm(span: Span): boolean {
  const [form, next] = termsIn(span);
  const rest = span.line.text.slice(next?.start ?? span.end, span.end);
  return form?.concepts.has('legalForm') === true && !/^(?:\p{Ll}{1,3}[ '’]){0,2}\p{Lu}/u.test(rest);
}

/** `issuer` is every place of the issuer's name. */
export function addresseeSigns(
  name: Name,
  issuer: Name[],
  { lines, isReceipt, bodyStart, knownSide, addressees, usualSize }: Context,
): Sign[] {
  const first = name.spans[0] as Span;
  const cell = cellOf(first);
  const isAbove = first.line.page === lines[0]?.page && first.line.index < bodyStart && !isFooter(first);
  const senders = issuer.filter(({ isOneLine }) => isOneLine).flatMap(({ spans }) => spans.map(cellOf));
  const isInWindow = senders.some(
    (sender) =>
      Math.abs(sender.left - cell.left) < 2 * cell.size &&
      cell.top > sender.top &&
      cell.top - sender.top < 6 * cell.size,
  );
  const over = cellOver(first, lines);
  const isOwnBlock = issuer.some(
    (own) =>
      name.block.includes(cellOf(own.spans[0] as Span)) ||
      (!own.isOneLine && own.address[0] && own.address[0].line === name.address[0]?.line && own.block.includes(cell)),
  );
  const label = first.start > cell.start ? cell : cellBefore(cell);
  const isNamed = label?.terms[0]?.concepts.has('name') && label.text.includes(':');
  const isAddressed = name.address.length > 0 && !name.isOneLine && !isReceipt;
  // A heading's block ends with its address, even where the next address follows closely.
  const isNextBlock = isAddressed && isAbove && !name.heads && over === undefined && name.spans.some(hasLegalForm);
  const zone = isNextBlock && name.zone !== 'seller' ? undefined : name.zone;
  // As under a heading, a company goes before the person or department over it.
  const followsContact =
    over !== undefined &&
    isAddressed &&
    isOrganisation(first) &&
    !isOrganisation(over) &&
    (hasLegalForm(first) || !hasConcept(over, 'trade')) &&
    !isAddressLine(over) &&
    !describesForm(first) &&
    !issuer.some(({ spans }) => spans.some((span) => cellOf(span) === over));
  return [
    ["under the addressee's heading", name.isServed ? 0.65 : 1.2, name.heads === 'buyer'],
    [
      "in the issuer's block",
      -1.5,
      zone === 'seller' || zone === 'payee' || (isOwnBlock && name.isSecond && !name.heads),
    ],
    [
      'a delivery address',
      name.heads !== 'shipTo'
        ? -0.5
        : addressees.size === 0 && (isAddressed || name.spans.some(hasLegalForm))
          ? -0.05
          : -0.1,
      zone === 'shipTo',
    ],
    ['heads an address', headsAddress(name, name.block) ? 0.55 : 0.4, isAddressed],
    [
      'heads a block',
      0.3,
      name.address.length === 0 && name.block.length >= 2 && /^\p{Lu}/u.test(name.text) && !isReceipt,
    ],
    ['set like a logo', -0.25, !name.heads && first.line.index < 2 && isLarge(name, usualSize)],
    ['labelled as a name', 0.45, isNamed && !name.zone && !isReceipt],
    ["under the sender's line", 0.25, isInWindow],
    ['after a form of address', 0.25, over !== undefined && over.terms.length === 1 && hasConcept(over, 'salutation')],
    ['has a legal form', 0.2, name.spans.some(hasLegalForm)],
    [
      'follows another name',
      -0.3,
      name.isSecond && !name.heads && !followsContact && !(name.spans.some(hasLegalForm) && over?.terms.length === 1),
    ],
    ['a public body, after its contact', 0.2, followsContact && !name.spans.some(hasLegalForm)],
    ['has a line for the attention of someone', 0.15, isAddressed && isRouted(name)],
    ['reads as a sentence', -0.3, name.isSentence && !name.heads],
    ['hard to read', -0.3, isIllegible(name) && !name.heads],
    ['below the items', -0.6, !isAbove && !name.heads],
    ...labelSigns(name),
    ['by a known tax id', -knownSide(name), knownSide(name) !== 0],
  ];
}
