import { compactTaxId, isValidIban, normaliseIban, textKey } from '#values';
import type { Cell } from './cells.js';
import type { Row } from './table.js';

/** A spreadsheet keeps this many digits of a number, and turns the rest into zeros. */
const KEPT_DIGITS = 15;
const ENDS_IN_ZEROS = new RegExp(`^\\d{${KEPT_DIGITS}}0{3,}$`);
const SCIENTIFIC = /^\d(?:[.,]\d+)?E\+\d+$/i;

/** A numeric column is exported as 5260001246.0. */
const NEEDLESS_DECIMALS = /^(\d+)[.,]0{1,2}$/;

function isRounded({ text, stored }: Cell): boolean {
  if (stored === 'number') return text.length > KEPT_DIGITS;
  return SCIENTIFIC.test(text);
}

/** An identifier's text. Throws if a spreadsheet has taken it for a number or a date, and so destroyed it. */
export function intact<Column>(row: Row<Column>, cell: Cell, what: string, isDamaged = isRounded(cell)): string {
  if (!isDamaged && cell.stored !== 'date') return cell.text.replace(NEEDLESS_DECIMALS, '$1');
  const harm = cell.stored === 'date' ? 'turned into a date' : 'rounded';
  throw row.error(
    `the ${what} ${cell.text} has been ${harm} by a spreadsheet. Format the column as text, and enter it again.`,
  );
}

/** One cell may list several. Placeholders such as "n/a" have no digit. */
function partsOf(text: string): string[] {
  return text.split(/[;,|\n]| \/ /).filter((part) => /\d/.test(part));
}

export function taxIdsOf<Column>(row: Row<Column | 'taxId'>): string[] {
  return row
    .all('taxId')
    .flatMap((cell) => partsOf(intact(row, cell, 'tax id')))
    .map(compactTaxId);
}

export function accountsOf<Column>(row: Row<Column | 'account'>): string[] {
  return row.all('account').flatMap((cell) => {
    const endsInZeros = ENDS_IN_ZEROS.test(cell.text) && !isValidIban(cell.text);
    return partsOf(intact(row, cell, 'account', isRounded(cell) || endsInZeros)).map(normaliseIban);
  });
}

/** Rules and other decoration in the column of names are no name. */
export function nameOf<Column>(row: Row<Column | 'name'>): string | null {
  const text = row.one('name')?.text ?? '';
  return textKey(text) ? text.replace(/\s+/g, ' ') : null;
}
