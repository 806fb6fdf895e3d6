import type { Evidence, Page } from '#contracts';
import type { Conventions } from '#values';
import { unlessContradicted } from './conventions.js';
import { type Finding, follow, isKnownMistake } from './follow.js';
import { type Party, recognise } from './issuer.js';
import type { FieldLesson, Layout, Lesson, PhraseLesson, TableLesson } from './lesson.js';
import type { Scene } from './places/find.js';
import { type ReadTable, readTable } from './tables/read.js';
import { isScanned } from './text/geometry.js';
import { rowsOf } from './text/rows.js';

export interface Recalled<Each extends Lesson = Lesson> {
  lesson: Each;
  scene: Scene;
}

/** What an issuer's lessons say about one field of a document. */
export interface Answer {
  /** The newest lesson that leads to something, or else the newest. */
  lesson: FieldLesson | PhraseLesson;
  scene: Scene;
  findings: Finding[];
  /** The extractor's own value is one that a reviewer has ruled out. */
  isMistake: boolean;
  /** Nothing was found, and on this document that may be a failure to read. */
  mayBeMissed: boolean;
}

export interface DocumentToRecall {
  pages: Page[];
  /** Those that its format reads. */
  filteredPages: Page[];
  type: string;
}

/** A credit note may have its invoices' form, and still mean something else by the same labels. */
const holdsForEveryType = ({ kind, field }: Lesson): boolean =>
  kind === 'convention' || kind === 'type' || field.startsWith('seller_');

/** The lessons that apply to one document, newest first. */
export class Recall {
  readonly conventions: Conventions = {};
  readonly all: Recalled[];

  constructor({ pages, filteredPages, type }: DocumentToRecall, layouts: Layout[], read?: Party) {
    const whole = rowsOf(layouts.length > 0 ? pages : []);
    const recognised = recognise(whole, layouts, read);
    const rows = filteredPages.length === pages.length ? whole : rowsOf(recognised.length > 0 ? filteredPages : []);
    // A document has one issuer. If the signs of two fit, the later review has corrected the earlier.
    const issuer = recognised[0]?.layout.issuer.key;
    this.all = recognised
      .filter(({ layout }) => layout.issuer.key === issuer)
      .flatMap(({ layout, shift }) =>
        layout.lessons
          .filter((lesson) => layout.type === type || holdsForEveryType(lesson))
          .map((lesson) => ({ lesson, scene: { rows, shift, conventions: this.conventions } })),
      );
    const taught = this.all.map(({ lesson }) => (lesson.kind === 'convention' ? lesson.conventions : {}));
    Object.assign(this.conventions, unlessContradicted(Object.assign({}, ...taught.reverse()), rows));
  }

  about(field: string, format?: string): Recalled[] {
    return this.all.filter(({ lesson }) => lesson.field === field && lesson.format === format);
  }

  /** `own` is the evidence of the value that was read without lessons. */
  answer(
    field: string,
    format: string | undefined,
    own: Evidence | undefined,
    currency?: string | null,
  ): Answer | undefined {
    const known = this.about(field, format).filter(
      (one): one is Recalled<FieldLesson | PhraseLesson> =>
        one.lesson.kind === 'phrase' ||
        (one.lesson.kind === 'field' && [undefined, currency].includes(one.lesson.accounts?.currency)),
    );
    const answers = known.map(({ lesson, scene }) => ({ lesson, scene, findings: follow(lesson, scene) }));
    const chosen = answers.find(({ findings }) => findings.length > 0) ?? answers[0];
    if (!chosen) return undefined;
    const isOptional = known.some(({ lesson }) => lesson.kind === 'field' && lesson.ways.length === 0);
    return {
      ...chosen,
      isMistake: known.some(({ lesson, scene }) => lesson.kind === 'field' && isKnownMistake(lesson, own, scene)),
      mayBeMissed: !isOptional && known.some(({ scene }) => scene.rows.some(isScanned)),
    };
  }

  table(field: string, format?: string): (ReadTable & { lesson: TableLesson }) | undefined {
    const tables = this.about(field, format).flatMap(({ lesson, scene }) =>
      lesson.kind === 'table' ? [{ lesson, ...readTable(lesson, scene) }] : [],
    );
    return tables.find(({ items }) => items.length > 0) ?? tables[0];
  }
}
