import type { Extraction } from '#contracts';
import type { Choice } from '../fields/choice.js';
import { centsOf } from '../items/items.js';
import type { Reading } from '../reading.js';
import type { PrintedNumber, Span } from '../text/model.js';
import { evidenceOf } from '../text/spans.js';
import { isShareOf, type TaxRow } from './tax-lines.js';

export const isNumber = (span: Span): span is PrintedNumber => 'isMoney' in span;
/** The net total, where a document's one rate applies to all of it. */
function wholeBase({ rate, tax }: TaxRow, net: Choice<number> | undefined): PrintedNumber | undefined {
  const [number, ...more] = net?.spans.filter(isNumber) ?? [];
  return number && rate && more.length === 0 && isShareOf(tax.cents, Math.abs(centsOf(number)), rate.value)
    ? number
    : undefined;
}

export function addTaxBreakdown(result: Extraction, { amounts: { taxRows, sign, fields } }: Reading): void {
  result.data.tax_breakdown = taxRows.map((row, index) => {
    const put = (field: string, number: PrintedNumber | undefined, factor: number): number | null => {
      if (!number) return null;
      result.evidence[`/tax_breakdown/${index}/${field}`] = evidenceOf([number], fields.total_tax?.confidence ?? 0);
      return factor * Math.abs(number.value) || 0;
    };
    return {
      rate: put('rate', row.rate, 1),
      net: put('net', row.net?.number ?? (taxRows.length === 1 ? wholeBase(row, fields.total_net) : undefined), sign),
      tax: put('tax', row.tax.number, sign),
    };
  });
}
