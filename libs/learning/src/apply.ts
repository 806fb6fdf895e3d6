import type { Extraction } from '#contracts';
import { builtInFields } from '#formats';
import { sumOf } from '#values';
import { Draft, type Field, TOTALS } from './draft.js';
import type { Finding } from './follow.js';
import type { Lesson } from './lesson.js';
import type { Answer, Recall } from './recall.js';
import { weighTotal } from './total-doubts.js';

const MOST_RIVALS = 4;

/** A tax that was taught on one rate is printed once for each rate, and is then their sum. */
function choicesFor(field: Field, findings: Finding[]): Finding[] {
  const [first] = findings;
  if (!first || field !== 'total_tax' || findings.some(({ label }) => label !== first.label)) return findings;
  const text = findings.map(({ evidence }) => evidence.text).join('; ');
  const value = sumOf(findings.map((one) => Number(one.value)));
  return findings.some((one) => one.value === value)
    ? findings
    : [...findings, { ...first, value, evidence: { ...first.evidence, text } }];
}

/** What was only confirmed, and what the sums test anyway, may yield to the extractor. */
const isFirm = ({ field, isCorrection }: Lesson): boolean =>
  field !== 'tax_breakdown' && (isCorrection || !/^(?:total|amount|line)_/.test(field));
/** Lines that the extractor had right are its own again, for as long as they add up. */
const isNoSpareTable = ({ kind, isCorrection }: Lesson): boolean => kind !== 'table' || isCorrection;

function combinations(answers: [Field, Answer][]): Partial<Record<Field, Finding>>[] {
  return answers
    .filter(([field, { findings }]) => TOTALS.includes(field) && findings.length > 1 && findings.length <= MOST_RIVALS)
    .reduce<Partial<Record<Field, Finding>>[]>(
      (chosen, [field, { findings }]) =>
        chosen.flatMap((some) => choicesFor(field, findings).map((one) => ({ ...some, [field]: one }))),
      [{}],
    );
}

/**
 * Reads the built-in fields where an issuer's lessons say. The result still has every check before it.
 * `passes` runs them, to choose where the lessons leave a choice.
 */
export function applyLessons<Reading extends Extraction>(
  base: Reading,
  recall: Recall,
  passes: (reading: Reading) => boolean,
): Reading {
  const ask = (field: string, currency?: string | null): Answer | undefined =>
    recall.answer(field, undefined, base.evidence[`/${field}`], currency);
  const currency = (ask('currency')?.findings[0]?.value as string | undefined) ?? base.data.currency;
  const answers = builtInFields.flatMap(({ name }): [Field, Answer][] => {
    const answer = ask(name, currency);
    return answer ? [[name as Field, answer]] : [];
  });
  const tables = builtInFields.flatMap(({ name, fields }) => {
    const table = fields && recall.table(name);
    return table ? [{ field: name as Field, columns: fields.map((column) => column.name), table }] : [];
  });

  function readingWith(uses: (lesson: Lesson) => boolean, chosen: Partial<Record<Field, Finding>> = {}): Reading {
    const draft = new Draft(base);
    for (const [field, answer] of answers) if (uses(answer.lesson)) draft.take(field, answer, chosen[field]);
    for (const { field, columns, table } of tables) if (uses(table.lesson)) draft.takeTable(field, columns, table);
    draft.creditSums();
    const { lesson, scene, findings: [first] = [] } = answers.find(([field]) => field === 'total_gross')?.[1] ?? {};
    if (lesson?.kind === 'field' && scene && first && uses(lesson))
      weighTotal(draft.reading, base, { lesson, scene, finding: chosen.total_gross ?? first });
    return draft.reading;
  }

  for (const uses of [isNoSpareTable, () => true, isFirm]) {
    const choices = combinations(answers.filter(([, { lesson }]) => uses(lesson)));
    const [only, second] = choices.map((chosen) => readingWith(uses, chosen)).filter(passes);
    if (only && !second) return only;
  }
  return readingWith(isNoSpareTable);
}
