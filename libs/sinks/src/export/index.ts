// Records as a download, in the same columns and with the same care for text as the CSV and Excel sinks.
import { utils } from '@e965/xlsx';
import { type Document, rowsIn, valueAt } from '../document.js';
import { BOM, type CsvStyle, csvWriter } from '../files/csv.js';
import { apply, bytesOf } from '../files/excel.js';
import { type Edit, edited, editsOf, ID, type Row, widened } from '../tables/rows.js';

export type { CsvStyle };
export type Tables = Record<'documents' | 'lines', Row[]>;

const additionOf = (rows: Row[]): Edit => ({ stale: new Set(), rows, isInPlace: false });

/** A sink gets only accepted records. A download may hold any, so it says which. */
export function tablesOf(documents: Document[]): Tables {
  const changes = documents.map((document) => ({
    ...document,
    isRetraction: false,
    mayBeThere: false,
    isRepeat: false,
  }));
  const edits = editsOf(changes, {});
  const rows = edits.documents.rows.map((row, index): Row => {
    const { status, issues = [], review } = documents[index]?.record ?? {};
    const verdict = {
      record_status: status ?? null,
      record_issues: [...new Set(issues.map(({ code }) => code))].join(' '),
      record_reviewer: review?.by ?? null,
    };
    return new Map([...[...row].slice(0, 1), ...Object.entries(verdict), ...row]);
  });
  return { documents: rows, lines: edits.lines.rows };
}

/** Documents of one shape have the same columns in both tables. */
function shapeOf({ record: { format, data }, linesAt = '' }: Document): string {
  return JSON.stringify([format, Object.keys(data), linesAt, rowsIn(valueAt(data, linesAt)).length > 0]);
}

/** Reads the batches twice, first for the headings, so that only one is in memory at a time. */
export async function* csvOf(
  batches: () => AsyncIterable<Document[]>,
  table: keyof Tables,
  style: CsvStyle,
): AsyncIterable<string> {
  const { cells, textOf } = csvWriter(style);
  const editOf = (documents: Document[]): Edit => additionOf(tablesOf(documents)[table]);
  yield BOM;
  const samples = new Map<string, Document>();
  for await (const documents of batches()) for (const document of documents) samples.set(shapeOf(document), document);
  const header = widened([ID], editOf([...samples.values()]), 'the export');
  yield textOf([header]);
  for await (const documents of batches()) yield textOf(edited([], header, editOf(documents), cells));
}

export function workbookOf({ documents, lines }: Tables): Uint8Array {
  const book = utils.book_new();
  utils.book_append_sheet(book, { '!data': [] }, 'Documents');
  apply(book, 'Documents', additionOf(documents), 'the export');
  apply(book, 'Lines', additionOf(lines), 'the export');
  return bytesOf(book);
}
