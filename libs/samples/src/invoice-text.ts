const PARTIES = [
  '**Harbour Tools GmbH**',
  'Kaistrasse 4, 20457 Hamburg',
  'VAT ID: DE136695976',
  '',
  'Bill to:',
  'Meadow Farms SARL',
  '8 rue Haute, 67000 Strasbourg',
  'VAT ID: FR40303265045',
];
const DETAILS_COLUMN = 47;

const LINES_AND_TOTALS = `Description              Quantity      Unit price       Amount
Chain hoist                     2          400.00       800.00
Steel cable                     4           50.00       200.00

                                     Net total        1,000.00
                                     VAT 19%            190.00
                                     Total EUR        1,190.00`;

/** A plain invoice for `drawText` and `pageFromText`, with these lines beside its parties and under its totals. */
export function invoiceText(details: string[], foot: string[]): string {
  const right = ['**Invoice**', ...details];
  const head = PARTIES.map((left, index) => (left.padEnd(DETAILS_COLUMN) + (right[index] ?? '')).trimEnd());
  return ['', ...head, '', LINES_AND_TOTALS, '', ...foot, ''].join('\n');
}
