import { type DocumentData, type Evidence, type Extraction, emptyDocumentData, type Issue } from '#contracts';
import { shareInside } from '#pages/layout';
import { readTaxId, sumOf, withinRounding } from '#values';
import { conflict, isAboutReading, isUnmet, unmet } from './doubts.js';
import { confidenceOf, type Finding } from './follow.js';
import type { Answer, Recall } from './recall.js';
import { evidenceOf } from './text/geometry.js';

export type Field = keyof DocumentData;

/** The sums can choose between two places for these. Nothing can for any other value. */
export const TOTALS: Field[] = ['total_net', 'total_tax', 'total_gross'];
/** Just short of what proves a total. */
const UNPROVEN = 0.94;
const SUMMED = 0.96;

/** The extractor knows better how far a name or an address wraps, once it has the right place. */
function hasBetterExtent(
  field: Field,
  own: Evidence | undefined,
  learned: Evidence,
  lesson: Answer['lesson'],
): boolean {
  const isThere = own?.box && learned.box && own.page === learned.page && shareInside(learned.box, own.box) > 0.5;
  return /_(?:name|address)$/.test(field) && lesson.kind === 'field' && !lesson.isAboutExtent && Boolean(isThere);
}

/** A reading, while lessons are laid over it. */
export class Draft<Reading extends Extraction> {
  readonly reading: Reading;

  constructor(base: Reading) {
    const { data, evidence, issues, warnings } = base;
    this.reading = {
      ...base,
      data: { ...data },
      evidence: { ...evidence },
      issues: [...issues],
      warnings: [...warnings],
    };
  }

  /** What a reader doubted of a value goes with that value. What the pages say against the document stays. */
  private forget(field: Field, keeps: (finding: Issue) => boolean = () => false): void {
    const stays = (finding: Issue): boolean => finding.path?.split('/')[1] !== field || keeps(finding);
    this.reading.issues = this.reading.issues.filter((issue) => stays(issue) || !isAboutReading(issue));
    this.reading.warnings = this.reading.warnings.filter(stays);
  }

  private set(field: Field, { value, evidence, label }: Finding, lesson: Answer['lesson']): void {
    const { data, evidence: all } = this.reading;
    const [path, isSame] = [`/${field}`, data[field] === value];
    const isExact = ['xml', 'qr'].includes(all[path]?.by ?? '');
    if (isExact || (!isSame && hasBetterExtent(field, all[path], evidence, lesson))) return;
    this.forget(field, ({ code }) => isSame && code === 'checksum');
    Object.assign(data, { [field]: value });
    const confidence = Math.min(field === 'total_gross' ? UNPROVEN : 1, evidence.confidence);
    if (!isSame || confidence > (all[path]?.confidence ?? 0)) all[path] = { ...evidence, confidence };
    const id = field.endsWith('tax_id') ? readTaxId(String(value), label) : undefined;
    if (id?.isValid === false)
      this.reading.issues.push({
        code: 'checksum',
        cause: 'field',
        path,
        message: `${id.id} is not a valid ${id.name}.`,
      });
  }

  take(field: Field, answer: Answer, chosen?: Finding): void {
    const { data, evidence } = this.reading;
    const [path, [first, rival]] = [`/${field}`, answer.findings];
    if (first) this.set(field, chosen ?? first, answer.lesson);
    if (first && rival && !chosen) this.reading.issues.push(conflict(path, first, rival));
    if (first) return;
    if (answer.isMistake) {
      this.forget(field);
      Object.assign(data, { [field]: emptyDocumentData()[field] });
      delete evidence[path];
    }
    if (isUnmet(answer, path in evidence)) this.reading.issues.push(unmet(path, answer.lesson));
  }

  takeTable(field: Field, columns: string[], { items, lesson }: NonNullable<ReturnType<Recall['table']>>): void {
    const { data, evidence } = this.reading;
    if (items.length === 0) return void this.reading.issues.push(unmet(`/${field}`, lesson));
    this.forget(field);
    for (const path of Object.keys(evidence)) if (path.startsWith(`/${field}/`)) delete evidence[path];
    const rows = items.map((item, index) =>
      columns.map((key) => {
        const { spans, values: [value = null, other] = [] } = item[key] ?? {};
        const isSure = spans && other === undefined;
        if (isSure) evidence[`/${field}/${index}/${key}`] = evidenceOf(spans, confidenceOf(spans));
        return [key, isSure ? value : null];
      }),
    );
    Object.assign(data, { [field]: rows.map(Object.fromEntries) });
  }

  /** Three misread amounts do not add up. */
  creditSums(): void {
    const { data, evidence } = this.reading;
    const { total_net: net, total_tax: tax, total_gross: gross } = data;
    if (!net || tax === null || gross === null || !withinRounding(sumOf([net, tax]), gross)) return;
    for (const field of [...TOTALS, ...(data.amount_due === gross ? ['amount_due'] : [])]) {
      const found = evidence[`/${field}`];
      if (found?.by === 'learned' && tax !== 0) evidence[`/${field}`] = { ...found, confidence: SUMMED };
    }
  }
}
