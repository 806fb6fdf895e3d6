import type { DocumentData, Page } from '#contracts';
import { median } from '#pages/layout';
import { isValidIban, taxIdKey, textKey } from '#values';
import type { Layout, Sign } from './lesson.js';
import { isFixed, isInHead, type Variable } from './places/describe.js';
import { labelBefore } from './places/labels.js';
import { isAligned, isAlike, isScanned, reachOf, type Shift } from './text/geometry.js';
import { locate } from './text/locate.js';
import { cellOf, edgeRows, keyOf, type Row, rowsOf, type Span, textOf, wordingOf } from './text/rows.js';
import { digitsOf, identifiersOn } from './text/values.js';

export type Party = { name: string | null; taxId: string | null };
export type Recognition = Pick<Layout, 'issuer' | 'signs' | 'marks' | 'wording'>;
type Marked = { mark: string; span: Span };

const [SHORTEST_MARK, LONGEST_MARK] = [3, 80];
const MOST_MARKS = 512;
const MOST_WORDING = 60;
const LETTERHEAD_CELLS = 3;
/** Notes, payment terms and optional rows come and go. */
const LEAST_SHARED_WORDING = 0.4;
/** As shares of the page's height: about two lines, and the end of the part where the parties are named. */
const [SAME_HEIGHT, HEAD] = [0.035, 0.25];

/** An order is issued by its buyer, and all else by its seller. */
export function issuerIn(data: Partial<DocumentData>, type: string): Party {
  const [name = null, taxId = null] =
    type === 'purchase_order' ? [data.buyer_name, data.buyer_tax_id] : [data.seller_name, data.seller_tax_id];
  return { name, taxId };
}

const issuerKeyOf = ({ name, taxId }: Party): string =>
  (taxId ? `id:${taxIdKey(taxId)}` : `name:${textKey(name ?? '')}`).slice(0, LONGEST_MARK);

const ofCell = (span: Span): Marked => ({ span, mark: keyOf(wordingOf(span)).slice(0, LONGEST_MARK) });
const ofIdentifier = (span: Span): Marked => ({ span, mark: digitsOf(textOf(span)).slice(0, LONGEST_MARK) });
const isTelling = ({ mark }: Marked): boolean => mark.length >= SHORTEST_MARK;

function markedIn(rows: Row[]): Marked[] {
  const edges = edgeRows(rows);
  return [...edges.flatMap(identifiersOn).map(ofIdentifier), ...edges.flatMap(({ cells }) => cells.map(ofCell))].filter(
    isTelling,
  );
}

/** All by which a document's issuer might be known: the long numbers and the cells at its head and foot. */
export function marksOf(pages: Page[]): string[] {
  const worded = pages.filter(({ words }) => words.length > 0);
  const rows = rowsOf(worded.filter((_, index) => index === 0 || index === worded.length - 1));
  return [...new Set(markedIn(rows).map(({ mark }) => mark))].slice(0, MOST_MARKS);
}

function signOf(found: Marked[], variable: Variable): Sign[] {
  const [first] = found.filter(isTelling);
  const places = found
    .filter(({ mark }) => mark === first?.mark)
    .map(({ span }) => ({
      ...reachOf(span),
      label: keyOf(labelBefore(span)?.text ?? ''),
      ...(isInHead(span.row, variable) && { top: span.row.top }),
    }));
  return first ? [{ mark: first.mark, places }] : [];
}

/**
 * An issuer is known by its tax id, or else its name, where it prints it. Where no person has vouched for either,
 * its letterhead must be the same too.
 */
export function recognitionOf(
  rows: Row[],
  party: Party,
  isVouchedFor: boolean,
  variable: Variable,
): Recognition | undefined {
  const edges = edgeRows(rows);
  const ids = party.taxId ? locate(edges, 'tax_id', party.taxId).map(({ spans }) => ofIdentifier(spans[0])) : [];
  const names = party.name ? locate(edges, 'text', party.name).map(({ spans }) => ofCell(cellOf(spans[0]))) : [];
  const fixed = edges
    .flatMap(({ cells }) => cells.filter((cell) => isFixed(cell, variable)).map(ofCell))
    .filter(isTelling);
  const accounts = edges.flatMap(identifiersOn).filter((span) => isValidIban(textOf(span)));
  const sites = fixed.filter(({ span }) => /www\.|https?:|@/.test(textOf(span)));
  const [own] = [...signOf(ids, variable), ...signOf(names, variable)];
  const unlabelled = fixed.filter(({ span }) => !textOf(span).includes(':')).slice(0, LETTERHEAD_CELLS);
  const letterhead = [...unlabelled, ...sites.slice(0, 1), ...accounts.slice(0, 1).map(ofIdentifier)];
  const signs = [own ?? [], own && isVouchedFor ? [] : letterhead.flatMap((one) => signOf([one], variable))].flat();
  const isUntold = !own && sites.length + accounts.length === 0 && (party.name ?? party.taxId) !== null;
  if (isUntold || signs.length === 0) return undefined;
  const name = party.name ?? party.taxId ?? (unlabelled[0] && textOf(unlabelled[0].span));
  if (!name) return undefined;
  const isOnce = ({ mark }: Marked): boolean => fixed.filter((other) => other.mark === mark).length === 1;
  return {
    issuer: { key: issuerKeyOf({ ...party, name }), name: name.slice(0, 200), taxId: party.taxId },
    signs,
    marks: [...new Set([...signs, ...names.filter(isTelling)].map(({ mark }) => mark))],
    wording: fixed
      .filter(isOnce)
      .slice(0, MOST_WORDING)
      .map(({ mark, span }) => [
        mark,
        reachOf(span).left,
        ...(isInHead(span.row, variable) ? [span.row.top] : []),
      ]) as Layout['wording'],
  };
}

function isInPlace({ mark, places }: Sign, marked: Marked[], shift: Shift): boolean {
  const allowsMisreading = (span: Span): boolean => isScanned(span.row) && !/^\d+$/.test(mark);
  return marked
    .filter((found) => isAlike(mark, found.mark, allowsMisreading(found.span)))
    .some(({ span, span: { row } }) =>
      places.some(
        ({ top, label, ...reach }) =>
          isAligned(reach, reachOf(span), shift.x) &&
          (top === undefined
            ? (!row.isOnFirstPage || row.top > HEAD) &&
              isAlike(label, keyOf(labelBefore(span)?.text ?? ''), isScanned(row))
            : row.isOnFirstPage && Math.abs(row.top - top - shift.y) < SAME_HEIGHT),
      ),
    );
}

/**
 * The layouts of which this is a document, newest first, each with how far it has shifted. That the issuer is named is not enough:
 * it may be the buyer here, on a form that both use. `read` is the issuer as the extractor has it.
 */
export function recognise(rows: Row[], layouts: Layout[], read?: Party): { layout: Layout; shift: Shift }[] {
  const marked = markedIn(rows);
  const byMark = new Map(marked.map(({ mark, span }) => [mark, span]));
  const readKey = read && issuerKeyOf(read);
  return layouts
    .toSorted((a, b) => b.at.localeCompare(a.at))
    .flatMap((layout) => {
      const shared = layout.wording.flatMap(([key, left, top]) => {
        const span = byMark.get(key);
        return span ? [{ x: reachOf(span).left - left, y: top === undefined ? [] : [span.row.top - top] }] : [];
      });
      if (shared.length < LEAST_SHARED_WORDING * layout.wording.length) return [];
      const shift = { x: median(shared.map(({ x }) => x)), y: median(shared.flatMap(({ y }) => y)) };
      const isNamesake = layout.isSellerRead && !!read?.taxId && !layout.issuer.taxId;
      const isIts =
        layout.signs.every((sign) => isInPlace(sign, marked, shift)) ||
        (layout.isSellerRead && readKey === layout.issuer.key);
      return isIts && !isNamesake ? [{ layout, shift }] : [];
    });
}
