import { textKey } from '#values';
import { cellAfter, cellBefore } from '../features/neighbours.js';
import type { Span, TextCell, TextLine } from '../text/model.js';
import { cellOf, hasConcept, spanOf, termsIn } from '../text/spans.js';
import {
  addressOf,
  blockUnder,
  cellOver,
  hasLegalForm,
  isAddressLine,
  isCareOf,
  isOnline,
  isOrganisation,
  isRouting,
} from './blocks.js';
import type { Party } from './headings.js';
import { nameIn } from './name-text.js';
import { wholeName } from './wrapped-names.js';
import type { Zone, Zones } from './zones.js';

/** A place where a party may be named, with all that tells whose name it is. */
export interface Name {
  spans: Span[];
  text: string;
  /** The name without its legal form, by which its places are matched. */
  key: string;
  /** The party whose heading it follows directly, and the party in whose block it stands. */
  heads?: Party;
  zone?: Party;
  /** Its heading names a guest or a patient, for whom another may pay. */
  isServed?: boolean;
  address: Span[];
  block: TextCell[];
  isOneLine: boolean;
  /** Another name stands directly over it, so it is a contact or a department. */
  isSecond: boolean;
  /** Mostly in lower case, like a slogan or a note. */
  isSentence: boolean;
  /** A short or misread form of a name that stands in full elsewhere. */
  isVariant?: boolean;
}

const MAIL_HOSTS = ['gmail', 'outlook', 'hotmail', 'yahoo', 'example', 'email', 'mail', 'web', 'gmx', 'orange'];
export const isFooter = ({ line }: Span): boolean => line.top > 0.85 * line.pageHeight && line.pageHeight < 1.8;

export const hasTaxId = ({ block }: Name): boolean =>
  block.some((cell) => cell.line.taxIds.some((id) => cellOf(id) === cell));

function keyOf(spans: Span[]): string {
  const words = spans.flatMap((span) =>
    termsIn(span)
      .filter((term) => !term.concepts.has('legalForm'))
      .map((term) => span.line.text.slice(term.start, term.end)),
  );
  return textKey(words.join('') + spans.map(({ text }) => text.replace(/\D/g, '')).join(''));
}

function nameAt(first: Span, lines: TextLine[], zones: Zones, heads?: Party): Name {
  const cell = cellOf(first);
  const block = blockUnder(cell, lines);
  const spans = wholeName(first, block, lines, heads !== undefined);
  const address = addressOf(spans.at(-1) as Span, lines);
  const over = cellOver(first, lines);
  const nameOver =
    over && over.size < 1.3 * cell.size && !zones.all.some(({ heading }) => heading === over)
      ? nameIn(over)
      : undefined;
  return {
    spans,
    text: spans.map(({ text }) => text).join(' '),
    key: keyOf(spans),
    heads,
    zone: zones.partyAt(cell),
    address,
    block,
    isOneLine: address[0]?.line === first.line,
    isSentence:
      !hasLegalForm(first) &&
      (first.text.match(/ \p{Ll}{2}/gu)?.length ?? 0) > Math.max(1, first.text.match(/\p{Lu}/gu)?.length ?? 0),
    isSecond: over !== undefined && (nameOver ? nameOver.end >= over.end - 1 : isAddressLine(over) && !nameIn(over)),
  };
}

function isBeforeValue(span: Span): boolean {
  const NEAR = 0.2;
  return (cellAfter(cellOf(span))?.left ?? Infinity) - span.right < NEAR;
}

/** The name under a heading: the one labelled as the name, or the first; a company goes before its contact. */
function headOf(zone: Zone, lines: TextLine[]): Span | undefined {
  const MOST_LINES = 5;
  const spans = zone.spans.slice(0, MOST_LINES);
  const label = spans.find(
    (span) =>
      hasConcept(span, 'name') && (/^[^:]*:$/.test(span.text) || (termsIn(span).length === 1 && isBeforeValue(span))),
  );
  const labelled = label && cellAfter(cellOf(label));
  if (labelled) return nameIn(labelled);
  const end = spans.findIndex((span) => isAddressLine(span) && !nameIn(span));
  const names = spans.slice(0, end < 0 ? undefined : end).flatMap((span) => nameIn(span) ?? []);
  const [first, second] = names;
  if (first && second && wholeName(first, blockUnder(cellOf(first), lines), lines, false).length > 1) return first;
  return (
    names.slice(0, 2).find(hasLegalForm) ??
    names.slice(0, 2).find(isOrganisation) ??
    names.slice(0, 2).find((name) => hasConcept(name, 'trade')) ??
    names[0] ??
    spans
      .slice(0, 1)
      .flatMap((span) => nameIn(spanOf(span.line, span.start + span.text.indexOf(':') + 1, span.end)) ?? [])[0]
  );
}

/** A word with a digit that follows "Number" or "Reference" is no name. */
function isValueOfLabel(cell: TextCell): boolean {
  const label = cellBefore(cell);
  return label !== undefined && /^\S*\d\S*$/.test(cell.text) && hasConcept(label, 'number', 'reference', 'code');
}

/** The line that opens a block over "c/o" is a name, even if it reads like an address, as a building's owners' does. */
function nameOverCareOf(cell: TextCell, lines: TextLine[]): Span | undefined {
  const careOf = lines
    .slice(cell.line.index + 1, cell.line.index + 3)
    .flatMap(({ cells }) => cells)
    .find(isCareOf);
  if (!careOf || cellOver(careOf, lines) !== cell || !/^\p{Lu}[^:]*$/u.test(cell.text) || isRouting(cell))
    return undefined;
  const over = cellOver(cell, lines);
  return over && nameIn(over)?.end === over.end ? undefined : cell;
}

export function findNames(candidates: TextLine[], lines: TextLine[], zones: Zones): Name[] {
  const heads = new Map<TextCell, Name>();
  for (const zone of zones.all) {
    const head = headOf(zone, lines);
    if (head && !heads.has(cellOf(head)))
      heads.set(cellOf(head), {
        ...nameAt(head, lines, zones, zone.party),
        isServed: hasConcept(zone.heading, 'served'),
      });
  }
  const headings = new Set(zones.all.map(({ heading }) => heading));
  const tails = new Set<TextCell>();
  return candidates
    .flatMap((line) => line.cells)
    .flatMap((cell) => {
      const first =
        heads.has(cell) || headings.has(cell) || tails.has(cell) || isValueOfLabel(cell)
          ? undefined
          : (nameIn(cell) ?? nameOverCareOf(cell, lines));
      const name = heads.get(cell) ?? (first && nameAt(first, lines, zones));
      for (const tail of name?.spans.slice(1) ?? []) tails.add(cellOf(tail));
      return name ?? [];
    });
}

export interface Domain {
  name: string;
  cell: TextCell;
  isMail: boolean;
}

/** The names in the web and mail addresses that stand outside the buyer's block. */
export function domainsOf(lines: TextLine[], zones: Zones): Domain[] {
  return lines
    .flatMap((line) => line.cells)
    .filter((cell) => isOnline(cell) && !['buyer', 'shipTo'].includes(zones.partyAt(cell) ?? ''))
    .flatMap((cell) =>
      [...cell.text.matchAll(/(@|www\.|\/\/(?:www\.)?|^(?=[\w.-]+$)(?!www))([\w-]{3,})\./gi)].map(
        ([, start, name = '']) => ({
          name: textKey(name),
          cell,
          isMail: start === '@',
        }),
      ),
    )
    .filter(({ name }) => !MAIL_HOSTS.includes(name));
}
