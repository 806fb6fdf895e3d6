import { gapBetween } from '../features/neighbours.js';
import type { Span, TextCell, TextLine } from '../text/model.js';
import { overlapOf } from '../text/spans.js';
import { wrappedPrincipalStart } from './agents.js';
import { besideHeading, FIRST_GAP, type Heading, headingIn, type Party } from './headings.js';
import { nameIn } from './name-text.js';

/** What stands under a heading such as "Bill to". */
export interface Zone {
  party: Party;
  heading: Span;
  /** From top to bottom, starting with what follows the heading on its own line. */
  spans: Span[];
}

/** In letter heights: the gap that ends a heading's block. */
const LAST_GAP = 2.6;
const MOST_LINES = 16;

/** The blocks under the headings of the parties. */
export class Zones {
  readonly all: Zone[] = [];
  private readonly parties = new Map<TextCell, Party>();

  /** `lines` are those of `document` in which to look. */
  constructor(lines: TextLine[], document: TextLine[], isTable: (line: TextLine) => boolean) {
    const principals = new Map<TextCell, Heading>();
    const firsts = new Set<Span>();
    const bodyStart = lines.some(isTable) ? lines.findIndex(isTable) : Infinity;
    lines.forEach((line, at) => {
      for (const cell of isTable(line) ? [] : line.cells) {
        const wrapped = wrappedPrincipalStart(cell, document);
        if (wrapped) {
          principals.set(wrapped[0], { party: 'seller', end: wrapped[1] });
          this.all.push({ party: 'seller', heading: cell, spans: [] });
        }
        const heading = principals.get(cell) ?? (wrapped || firsts.has(cell) ? undefined : headingIn(cell));
        // Below the items, "To:" heads a payment slip, and names the seller.
        if (!heading || (at > bodyStart && cell.terms[0]?.concepts.has('weak'))) continue;
        const below = lines.slice(at + 1, at + 1 + MOST_LINES);
        const end = below.findIndex((next) => next.page !== line.page || isTable(next));
        const zone = this.zoneUnder(
          cell,
          heading.party,
          besideHeading(cell, heading.end, below),
          end < 0 ? below : below.slice(0, end),
        );
        if (zone.spans[0]) firsts.add(zone.spans[0]);
        this.all.push(zone);
      }
    });
  }

  partyAt(cell: TextCell): Party | undefined {
    return this.parties.get(cell);
  }

  private zoneUnder(heading: TextCell, party: Party, beside: Span | undefined, below: TextLine[]): Zone {
    const neighbours = heading.line.cells.filter(
      (cell) => cell !== heading && cell !== beside && (headingIn(cell)?.party ?? party) !== party,
    );
    const limit = neighbours.find((cell) => cell.left > heading.left)?.left ?? Infinity;
    const BLOCK_WIDTH = 0.16;
    const extent = {
      left: heading.left - heading.size,
      right: Math.min(limit - heading.size, Math.max(beside?.right ?? heading.right, heading.left + BLOCK_WIDTH)),
    };
    const spans: Span[] = beside ? [beside] : [];
    let last = heading;
    this.parties.set(heading, party);
    for (const line of below) {
      const cells = line.cells.filter((cell) => overlapOf(cell, extent) > 0);
      const [first] = cells;
      if (!first) continue;
      const other = spans.length > 0 ? headingIn(first)?.party : undefined;
      if (gapBetween(last, first) > (spans.length === 0 ? FIRST_GAP : LAST_GAP) || (other && other !== party)) break;
      if (beside && first.terms.length === 1 && first.terms[0]?.concepts.has('name') && nameIn(beside)) break;
      for (const cell of cells) this.parties.set(cell, party);
      spans.push(...cells);
      last = first;
    }
    return { party, heading, spans };
  }
}
