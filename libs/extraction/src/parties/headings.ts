import { cellAfter, cellBefore, cellBelow } from '../features/neighbours.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import type { Span, TextCell, TextLine } from '../text/model.js';
import { conceptsOf, spanOf } from '../text/spans.js';
import { principalStart } from './agents.js';
import { isAddressLine } from './blocks.js';
import { nameIn } from './name-text.js';

export type Party = 'seller' | 'buyer' | 'shipTo' | 'payee';

export interface Heading {
  party: Party;
  /** Where it ends in its line. */
  end: number;
}

const PARTIES: Party[] = ['shipTo', 'payee', 'buyer', 'seller'];
const COMPANIONS: Concept[] = [...PARTIES, 'name', 'address', 'details', 'filler', 'invoice', 'yours', 'ours', 'dated'];
const MOST_WORDS = 5;
/** In letter heights: the gap under a heading. */
export const FIRST_GAP = 3.2;
/** In page widths: how far a name may stand beside a heading that has a colon, that has none, and over its address. */
const REACH = { colon: 0.12, plain: 0.06, addressed: 0.25 };

/** "Sold by Acme" and "Bill to Acme" need no colon. */
function openingOf({ line, terms, start, end }: TextCell): Heading | undefined {
  const [lead, next] = terms;
  const party = PARTIES.find((one) => lead?.concepts.has(one));
  if (!party || lead?.start !== start || !next?.isStrange) return undefined;
  const isPhrase = /[ .]/.test(line.text.slice(start, lead.end));
  return isPhrase && /^ \p{Lu}[^:]*$/u.test(line.text.slice(lead.end, end)) ? { party, end: lead.end } : undefined;
}

/** The party that a cell announces. */
export function headingIn(cell: TextCell): Heading | undefined {
  const principal = principalStart(cell);
  if (principal !== undefined) return { party: 'seller', end: principal };
  const opening = openingOf(cell);
  if (opening) return opening;
  const { line } = cell;
  const colon = cell.text.indexOf(':');
  const end = colon < 0 ? cell.end : cell.start + colon + 1;
  const terms = cell.terms.filter((term) => term.end <= end);
  if (terms.length === 0 || terms.length > MOST_WORDS || /\d(?!:$)/.test(line.text.slice(cell.start, end)))
    return undefined;
  const concepts = conceptsOf(terms.filter((term) => !term.concepts.has('weak') || terms.length === 1));
  const party = PARTIES.find((one) => concepts.has(one));
  if (party === 'shipTo') return { party, end };
  if (!party) {
    const isOfDelivery = concepts.has('delivery') && (concepts.has('address') || terms.length === 1);
    return isOfDelivery && colon === cell.text.length - 1 ? { party: 'shipTo', end } : undefined;
  }
  const endsPhrase = colon < 0 && terms.length === 1 && cell.left - (cellBefore(cell)?.right ?? -1) < 1.5 * cell.size;
  // "Buyer / Lessee" gives the role a second name, or says it in a second language.
  const isAlias = ({ start, isStrange }: Term): boolean =>
    isStrange && terms[0]?.concepts.has(party) === true && /[/(]/.test(line.text.slice(cell.start, start));
  const isPure =
    terms.every((term) => hasAny(term.concepts, COMPANIONS) || (isAlias(term) && !concepts.has('weak'))) &&
    !hasAny(concepts, ['number', 'taxId', 'contact']);
  const isOfPeriod = concepts.has('weak') && line.dates.some((date) => date.start >= end && date.start - end <= 2);
  // "Date, Flight, From, To" heads a table of journeys.
  const isColumn =
    concepts.has('weak') &&
    colon < 0 &&
    line.cells.length > 2 &&
    line.cells[0]?.terms.some((term) => term.concepts.has('date'));
  return isPure && !endsPhrase && !isOfPeriod && !isColumn ? { party, end } : undefined;
}

/** The name on a heading's own line. `below` are the lines under it. */
export function besideHeading(cell: TextCell, end: number, below: TextLine[]): Span | undefined {
  if (end < cell.end) return spanOf(cell.line, end + (cell.line.text[end] === ' ' ? 1 : 0), cell.end);
  const next = cellAfter(cell);
  if (!next || headingIn(next) || !nameIn(next)) return undefined;
  const gap = next.left - cell.right;
  const [under, underNext] = [cellBelow(cell, below, FIRST_GAP), cellBelow(next, below)];
  // In a list of labels and values, another label follows the heading, and the name stands in the values' column.
  const nextValue = under && !nameIn(under) && !/\d/.test(under.text) ? cellAfter(under) : undefined;
  const isListed = nextValue !== undefined && Math.abs(nextValue.left - next.left) < cell.size;
  const isAddressed =
    underNext &&
    isAddressLine(underNext) &&
    underNext.line.index < (under?.line.index ?? Infinity) &&
    gap < REACH.addressed;
  const isNear =
    gap < (cell.text.endsWith(':') ? REACH.colon : REACH.plain) && next.terms.some((term) => term.isStrange);
  return isListed || isAddressed || isNear ? next : undefined;
}
