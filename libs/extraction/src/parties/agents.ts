// In "Issued by Agent Ltd on behalf of Acme", the seller is the one named last.
import { cellAbove, cellBelow, linesAfter } from '../features/neighbours.js';
import { hasAny } from '../lexicon/concepts.js';
import { type Term, TermSpotter } from '../lexicon/terms.js';
import type { TextCell, TextLine } from '../text/model.js';
import { conceptsOf } from '../text/spans.js';
import { nameIn } from './name-text.js';

const isLink = ({ concepts }: Term): boolean => concepts.has('onBehalf');

function namesAgent(terms: Term[]): boolean {
  if (!terms.some(({ concepts }) => hasAny(concepts, ['issue', 'seller']))) return false;
  return terms.some((term) => term.isStrange) && !conceptsOf(terms).has('buyer');
}

const pastColon = ({ line, end }: TextCell, from: number): number =>
  Math.min(end, from + Number(line.text[from] === ':'));

/** Where in its line the words before the principal's name end. */
export function principalStart(cell: TextCell): number | undefined {
  const at = cell.terms.findIndex(isLink);
  return at >= 0 && namesAgent(cell.terms.slice(0, at)) ? pastColon(cell, (cell.terms[at] as Term).end) : undefined;
}

/** The same where the sentence that starts in `cell` breaks before or inside "on behalf of". */
export function wrappedPrincipalStart(cell: TextCell, lines: TextLine[]): [cell: TextCell, start: number] | undefined {
  const next = namesAgent(cell.terms) ? cellBelow(cell, linesAfter(cell.line, lines)) : undefined;
  if (!next) return undefined;
  const seam = cell.text.length + 1;
  const spotter = new TermSpotter();
  const terms = spotter.spot(`${cell.text} ${next.text}`, () => 1);
  spotter.settle();
  const at = terms.findIndex((term) => isLink(term) && term.start <= seam && term.end > seam);
  // Over a signature, "on behalf of the seller" names nobody.
  const isNamed = at >= 0 && (at === terms.length - 1 || terms.slice(at + 1).some((term) => term.isStrange));
  return isNamed ? [next, pastColon(next, next.start + (terms[at] as Term).end - seam)] : undefined;
}

/** Whether a cell starts with the name of the agent in the sentence over it. */
export function isOfAgent(cell: TextCell, lines: TextLine[]): boolean {
  const over = cellAbove(cell, lines);
  const end = over && principalStart(over);
  const name = end === undefined ? undefined : nameIn(cell);
  return over !== undefined && name !== undefined && over.line.text.slice(over.start, end).includes(name.text);
}
