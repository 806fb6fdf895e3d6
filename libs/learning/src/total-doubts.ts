import { type Extraction, fieldIssue, type Issue } from '#contracts';
import { sumOf } from '#values';
import type { Finding } from './follow.js';
import type { FieldLesson } from './lesson.js';
import type { Scene } from './places/find.js';
import { labelBefore, labelOver } from './places/labels.js';
import { isAt, isScanned } from './text/geometry.js';
import { keyOf, outerRows, type Span, textOf } from './text/rows.js';
import { valuesOn } from './text/values.js';

/** A printed amount that is none of a record's values. */
interface LooseAmount {
  span: Span;
  label: string;
}

const PATH = '/total_gross';
const MONEY = /[.,]\d\d$/;
export const MOST_LOOSE_LABELS = 40;
/** The extractor gives less to a total that another amount contests. */
const UNCONTESTED = 0.8;

/** Without their signs. The rows of a list also explain their subtotal. */
function figuresIn(value: unknown): number[] {
  if (typeof value === 'number') return [Math.abs(value)];
  if (typeof value !== 'object' || value === null) return [];
  const subtotal = Array.isArray(value) ? [Math.abs(sumOf(value.map((row) => Number(row?.amount) || 0)))] : [];
  return [...Object.values(value).flatMap(figuresIn), ...subtotal];
}

function looseAmounts({ rows, conventions }: Scene, values: unknown): LooseAmount[] {
  const explained = new Set([0, ...figuresIn(values)]);
  return outerRows(rows)
    .flatMap((row) => valuesOn(row, { kind: 'number' }, conventions))
    .filter(({ values: readings }) => !readings.some((reading) => explained.has(Math.abs(Number(reading)))))
    .map(({ spans: [span] }) => span)
    .filter((span) => MONEY.test(textOf(span)) && !/^ ?%/.test(span.row.text.slice(span.end, span.end + 2)))
    .map((span) => ({ span, label: (labelBefore(span) ?? labelOver(span))?.text ?? '' }));
}

/** The labels of the amounts that a reviewer saw and gave no role. */
export const looseLabelsOf = (scene: Scene, approved: unknown): string[] =>
  [...new Set(looseAmounts(scene, approved).map(({ label }) => keyOf(label)))].slice(-MOST_LOOSE_LABELS);

function newTotal({ span, label }: LooseAmount): Issue {
  const subject = label ? `"${label}" gives ${textOf(span)}` : `${textOf(span)} stands`;
  const message = `${subject} on page ${span.row.page}. No approved document of this issuer had that, so it may be the total.`;
  return fieldIssue('two_totals', 'total_gross', message);
}

/**
 * A lesson answers the extractor's doubts about the gross total only for the amounts that the reviewer saw.
 * One under a new label, such as "Amended total", keeps the document for a person.
 */
export function weighTotal(
  reading: Extraction,
  untaught: Extraction,
  { lesson, scene, finding }: { lesson: FieldLesson; scene: Scene; finding: Finding },
): void {
  const { settles = [], looseLabels = [] } = lesson;
  const [own, taught] = [untaught.evidence[PATH], reading.evidence[PATH]];
  const isSame = untaught.data.total_gross === finding.value;
  const objection = untaught.issues.find(({ code }) => code === 'two_totals');
  const place = scene.rows.findLast(({ cells }) => cells.some((cell) => isAt(cell, finding.evidence)));
  // Above a total that a sum proves stand only its parts, unless the extractor has named one as a rival.
  const isRival = ({ span }: LooseAmount): boolean =>
    reading.data.total_net === null ||
    span.row.index >= (place?.index ?? 0) ||
    isAt(span, own) ||
    Boolean(objection?.message.includes(textOf(span)));
  const stranger = looseAmounts(scene, reading.data).find(
    (amount) => !looseLabels.includes(keyOf(amount.label)) && isRival(amount),
  );
  if (stranger) {
    const wasSure = isSame && (own?.confidence ?? 0) >= UNCONTESTED;
    if (!wasSure && !objection) reading.issues.push(newTotal(stranger));
    return;
  }
  if (!isSame || settles.includes('two_totals'))
    reading.issues = reading.issues.filter(({ code }) => code !== 'two_totals');
  // No approval can vouch for what OCR makes of the next scan.
  if (
    settles.includes('unproven') &&
    place &&
    !isScanned(place) &&
    finding.evidence.confidence > (taught?.confidence ?? 0)
  )
    reading.evidence[PATH] = finding.evidence;
}
