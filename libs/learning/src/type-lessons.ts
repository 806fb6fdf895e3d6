import type { Page } from '#contracts';
import { median } from '#pages/layout';
import type { Classroom, Learned } from './classroom.js';
import { recognise } from './issuer.js';
import type { Layout, TypeLesson } from './lesson.js';
import { isFixed } from './places/describe.js';
import type { Study } from './study.js';
import { boxOf, heightOf } from './text/geometry.js';
import { keyOf, type Row, rowsOf, type Span, wordingOf } from './text/rows.js';

/** Times the usual height of a row. */
const LARGE = 1.25;

/** What a first page prints in large letters: the title, and perhaps a name or a stamp. */
function largeCellsOf(rows: Row[]): { cell: Span; key: string }[] {
  const first = rows.filter(({ isOnFirstPage }) => isOnFirstPage);
  const usual = median(first.map(heightOf));
  return first
    .flatMap(({ cells }) => cells)
    .filter((cell) => boxOf(cell)[3] - boxOf(cell)[1] > LARGE * usual)
    .map((cell) => ({ cell, key: keyOf(wordingOf(cell)) }))
    .filter(({ key }) => key);
}

/** A pro forma or a draft has the invoice's form and another title, so all large words must be the same. */
function hasTitle({ title, largeCells }: TypeLesson, rows: Row[]): boolean {
  const keys = largeCellsOf(rows).map(({ key }) => key);
  return keys.length <= largeCells && title.every((key) => keys.includes(key));
}

/** The type that a reviewer gave to this issuer's documents with this title. */
export function taughtType(pages: Page[], layouts: Layout[]): string | undefined {
  const typed = layouts.filter(({ lessons }) => lessons.some(({ kind }) => kind === 'type'));
  const rows = rowsOf(typed.length > 0 ? pages : []);
  return recognise(rows, typed).find(({ layout }) =>
    layout.lessons.some((lesson) => lesson.kind === 'type' && hasTitle(lesson, rows)),
  )?.layout.type;
}

export function typeLessons({ approval, untaught: { type }, recall }: Classroom, { scene, variable }: Study): Learned {
  const known = (recall?.about('type') ?? []).flatMap(({ lesson }) =>
    lesson.kind === 'type' && hasTitle(lesson, scene.rows) ? [lesson] : [],
  );
  const replaced = known.filter(({ value }) => value !== type).map(({ id }) => id);
  const large = largeCellsOf(scene.rows);
  const title = large.filter(({ cell }) => isFixed(cell, variable)).map(({ key }) => key);
  const isWanted = approval.settlesType && title.length > 0 && replaced.length === known.length;
  const lesson = {
    kind: 'type' as const,
    field: 'type',
    value: type,
    title,
    largeCells: large.length,
    isCorrection: false,
  };
  return { lessons: isWanted ? [lesson] : [], replaced };
}
