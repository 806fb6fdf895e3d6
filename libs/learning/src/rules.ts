import type { EvidenceMap } from '#contracts';
import { follow } from './follow.js';
import type { FieldLesson, Kind, Rule, Value, Way } from './lesson.js';
import { waysToSpot } from './places/teach.js';
import type { Study } from './study.js';
import type { Target } from './targets.js';
import { extentOf } from './text/extent.js';
import { isAt } from './text/geometry.js';
import { isSameValue, locate, type Spot } from './text/locate.js';
import { outerRows, overlaps, textOf } from './text/rows.js';
import { valuesOn } from './text/values.js';
import { looseLabelsOf } from './total-doubts.js';

type Single = Extract<Target, { shape: 'value' }>;

/** What the extractor gave for the record without any lesson. */
export interface Untaught {
  evidence: EvidenceMap;
  /** The codes of the issues that it raised about a path. */
  doubtsAt(path: string): string[];
}

const MOST_WAYS = 4;
/** These stay as they are while the layout does, so the reviewer's word answers them until a new amount appears. */
const OF_THE_LAYOUT = ['unproven', 'two_totals'];

function waysTo(spots: Spot[], { variable, scene }: Study): Way[] {
  const ways = spots.slice(-4 * MOST_WAYS).flatMap((spot) => waysToSpot(spot, variable, scene));
  const labelled = ways.filter(({ place }) => place.anchor !== 'position');
  const distinct = new Map(
    (labelled.length > 0 ? labelled : ways).map((way) => [
      JSON.stringify([way.reader, way.place.label, way.place.left, way.place.landmarks.length > 0]),
      way,
    ]),
  );
  return [...distinct.values()].slice(-MOST_WAYS);
}

/** Where the extractor went wrong. */
function mistakeOf(target: Single, study: Study, { evidence }: Untaught): Way | undefined {
  const [marked, [span]] = [evidence[target.path], study.markedWords(target.path, evidence)];
  if (!marked || !span || study.spotsOf(target).some(({ spans }) => overlaps(spans[0], span))) return undefined;
  const { kind } = target;
  const [typed] = kind === 'text' ? [] : valuesOn(span.row, { kind }).filter(({ spans }) => isAt(spans[0], marked));
  const spot: Spot = typed
    ? { spans: typed.spans, reader: { kind } }
    : { spans: [span], reader: { kind: 'text', ...extentOf([span], textOf(span)) } };
  return waysToSpot(spot, study.variable, study.scene)[0];
}

function accountsOf(approved: Value, { scene, targets }: Study): FieldLesson['accounts'] {
  const printed = outerRows(scene.rows).flatMap((row) =>
    valuesOn(row, { kind: 'iban' }).flatMap(({ values }) => values),
  );
  const currency = targets.find(({ field }) => field === 'currency')?.value as string | null | undefined;
  return { approved: String(approved), printed: [...new Set(printed.map(String))], currency };
}

/** The issuer's own name, id and address never change, so they are known wherever they stand. */
function phraseFor(target: Single, study: Study, issuerPrefix: string): string | undefined {
  const { field, definition, path } = target;
  const isConstant = field.startsWith(issuerPrefix);
  const [spot] = study.spotsOf(target);
  if (isConstant && spot) return spot.spans.map(textOf).join(' ');
  const isMeant = field === `${issuerPrefix}name` || ['choice', 'yes_no'].includes(definition.type);
  if (!isMeant || (spot && target.format)) return undefined;
  const clicked = study.isClicked(target) ? study.markedWords(path) : spot?.spans;
  // A name that only a logo shows is what the issuer's tax id stands for.
  const id = study.targets.find((other) => isConstant && other.field === `${issuerPrefix}tax_id`);
  const spans = clicked?.length ? clicked : id && study.spotsOf(id)[0]?.spans;
  return spans?.map(textOf).join(' ');
}

function ruleForValue(target: Single, study: Study, untaught: Untaught, issuerPrefix: string): Rule | undefined {
  const { value, path, kind } = target;
  const phrase = value === null ? undefined : phraseFor(target, study, issuerPrefix);
  if (phrase && value !== null) return { kind: 'phrase', phrase, value };
  const [ways, wrong] = [waysTo(study.spotsOf(target), study), mistakeOf(target, study, untaught)];
  const isAbsent = value === null || (value === false && !target.format);
  if (ways.length === 0 && !isAbsent) return undefined;
  const read = untaught.evidence[path];
  const isRead =
    kind === 'text' &&
    study.spotsOf(target).some(({ spans }) => isAt(spans[0], read)) &&
    !isSameValue(kind, read?.text ?? '', value ?? '');
  const settles = untaught.doubtsAt(path).filter((code) => OF_THE_LAYOUT.includes(code));
  return {
    kind: 'field',
    ways,
    wrong,
    ...(isRead && { isAboutExtent: true }),
    ...(settles.length > 0 && { settles }),
    ...(target.field === 'total_gross' && {
      looseLabels: looseLabelsOf(
        study.scene,
        study.targets.map((one) => one.value),
      ),
    }),
    ...(kind === 'iban' && value !== null && { accounts: accountsOf(value, study) }),
  };
}

export const isSameList = (kind: Kind, a: Value[], b: Value[]): boolean =>
  a.length === b.length && a.every((one) => b.some((other) => isSameValue(kind, one, other)));

function ruleForList({ kind, value }: Extract<Target, { shape: 'list' }>, study: Study): Rule | undefined {
  const [first] = value;
  const ways = first === undefined ? [] : waysTo(locate(outerRows(study.scene.rows), kind, first), study);
  const rules = ways.map(({ reader, place }): FieldLesson => {
    const isWordByWord = kind === 'text' && value.every((one) => !String(one).includes(' '));
    const way = {
      reader: { ...reader, ...(isWordByWord && { tokens: 1 }) },
      place: { ...place, fromEnd: undefined, rivalScore: undefined },
    };
    return { kind: 'field', ways: [way], isList: true, id: '', field: '', format: 'any', isCorrection: true };
  });
  return rules.find((rule) =>
    isSameList(
      kind,
      follow(rule, study.scene).map((one) => one.value),
      value,
    ),
  );
}

/** How to read a target as it was approved. Nothing, if it is not on the pages. */
export function ruleFor(target: Target, study: Study, untaught: Untaught, issuerPrefix: string): Rule | undefined {
  if (target.shape === 'value') return ruleForValue(target, study, untaught, issuerPrefix);
  if (target.shape === 'list') return ruleForList(target, study);
  const table = target.value.length > 0 ? study.tableOf(target) : undefined;
  // Without a heading, any figures in line with a breakdown would pass for it.
  const isVague = target.field === 'tax_breakdown' && table?.heading.length === 0;
  return table && !isVague ? { kind: 'table', ...table } : undefined;
}
