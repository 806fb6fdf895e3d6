import { isDeepStrictEqual } from 'node:util';
import type { ExtractedDocument } from '#contracts';
import type { Classroom, Learned } from './classroom.js';
import { wasLeftOpen } from './convention-lessons.js';
import { ruleFor } from './rules.js';
import type { Study } from './study.js';
import { type Target, targetsOf } from './targets.js';
import { isAt } from './text/geometry.js';
import { MOST_LOOSE_LABELS } from './total-doubts.js';
import { standingOf } from './verify.js';

/** An approval clears these doubts about a reading. It says nothing about the next document's sums or checksums. */
const DOUBTS = /^(?:missing|low_confidence|conflict|unproven|two_totals|date_without_year|wrong_type|lesson_unmet)$/;
/** The extractor chooses these together, so where it had one wrong, the others were right only by luck. */
const FAMILIES = [
  /^(?:total_(?:net|tax|gross)|amount_due|line_items)$/,
  /^(?:seller|buyer)_(?:name|tax_id)$/,
  /_date$/,
];
const LESSONS_PER_FIELD = 3;

const doubtsIn = ({ issues }: ExtractedDocument, path: string): string[] =>
  issues.filter((one) => `${one.path}/`.startsWith(`${path}/`) && DOUBTS.test(one.code)).map(({ code }) => code);

const shown = ({ value }: Target): string | null =>
  value === null ? null : String(Array.isArray(value) ? value.length : value).slice(0, 200);

export function fieldLessons(room: Classroom, study: Study, prefix: string): Learned {
  const replaced: string[] = [];
  const { format, untaught, taught, recall } = room;
  const asRead = targetsOf(format, untaught.data);
  // A date that was read from the right place, in the wrong order, teaches only that order.
  const isOpen = (target: Target): boolean =>
    wasLeftOpen(target, study) &&
    study.spotsOf(target).some(({ spans }) => isAt(spans[0], untaught.evidence[target.path]));
  const isWrong = (index: number): boolean => {
    const target = study.targets[index] as Target;
    return !isDeepStrictEqual(target.value, asRead[index]?.value) && !isOpen(target);
  };
  const context = { evidence: untaught.evidence, doubtsAt: (at: string) => doubtsIn(untaught, at) };
  const isMisplaced = (target: Target, index: number): boolean =>
    isWrong(index) && target.shape === 'value' && (target.value === null || study.spotsOf(target).length > 0);
  const shaken = FAMILIES.filter((family) =>
    study.targets.some((target, index) => family.test(target.field) && isMisplaced(target, index)),
  );
  const isFromXml = untaught.evidence['/invoice_number']?.by === 'xml';
  const lessons = study.targets.flatMap((target, index) => {
    const { field, format: name, path } = target;
    if (!name && (isFromXml || untaught.evidence[path]?.by === 'xml')) return [];
    const known = (recall?.about(field, name) ?? []).map((one) => ({
      id: one.lesson.id,
      looseLabels: (one.lesson.kind === 'field' && one.lesson.looseLabels) || [],
      standing: standingOf(one, target, untaught),
    }));
    const contrary = known.filter(({ standing }) => standing === 'contrary');
    replaced.push(...contrary.map(({ id }) => id));
    const doubts = [...doubtsIn(untaught, path), ...doubtsIn(taught, path)];
    const isInFamily = !name && target.value !== null && shaken.some((family) => family.test(field));
    const isWanted = isWrong(index) || isInFamily || (doubts.length > 0 && (target.value !== null || known.length > 0));
    const isKnown = known.some(({ standing }) => standing === 'agrees') && doubtsIn(taught, path).length === 0;
    const rule = isWanted && !isKnown ? ruleFor(target, study, context, prefix) : undefined;
    if (!rule) return [];
    const kept = known.filter(({ standing }) => standing !== 'contrary');
    replaced.push(
      ...kept.filter(({ standing }, age) => standing === 'agrees' || age + 1 >= LESSONS_PER_FIELD).map(({ id }) => id),
    );
    // An amount that the issuer prints only now and then must not need a person each time.
    if (rule.kind === 'field' && rule.looseLabels) {
      const seen = [...kept.flatMap(({ looseLabels }) => looseLabels), ...rule.looseLabels];
      rule.looseLabels = [...new Set(seen)].slice(-MOST_LOOSE_LABELS);
    }
    const example = { was: shown(asRead[index] as Target), is: shown(target) };
    return [{ ...rule, field, format: name, isCorrection: isWrong(index), example }];
  });
  return { lessons, replaced };
}
