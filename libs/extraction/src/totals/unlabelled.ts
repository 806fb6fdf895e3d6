// The values that a total may take although no label gives it to them.

import { legibilityOf, mentions } from '../text/spans.js';
import type { Amount } from './amounts.js';
import { breakdownOptions, distinct, type Option, optionOf, optionsFor, sumOption } from './options.js';
import { hasUsualRate, isShareOf, type TaxRow } from './tax-lines.js';

export function grossOptions(amounts: Amount[], taxRuns: TaxRow[][], isReceipt: boolean): Option[] {
  const money = amounts.filter(({ number, concepts }) => number.isMoney && !concepts.has('capital'));
  const largest = money.toSorted((a, b) => b.cents - a.cents).slice(0, 3);
  const tendered = isReceipt ? optionsFor('tendered', amounts).map((option) => ({ ...option, fit: 0 })) : [];
  const labelled = distinct([...optionsFor('gross', amounts), ...breakdownOptions(taxRuns, 'gross')]);
  const given = optionsFor('change', amounts).flatMap((change) => tendered.map(({ cents }) => cents - change.cents));
  const paidFor = money.filter(({ cents, roles }) => given.includes(cents) && !roles.change);
  const others = distinct([...[...largest, ...paidFor].map((amount) => optionOf(amount, 'gross')), ...tendered]);
  return [...labelled, ...others.filter(({ cents }) => labelled.every((option) => option.cents !== cents))];
}

/** Under a label that the lexicon lacks, a tax still shows: as a percentage of a net total, or amid a row that adds up. */
export function unnamedTaxes(amounts: Amount[]): Option[] {
  const nets = optionsFor('net', amounts);
  return amounts
    .filter(({ number, cents, roles }, index) => {
      const { line } = number;
      if (
        cents === 0 ||
        number.value * (nets[0]?.parts[0]?.number.value ?? 1) < 0 ||
        roles.discount ||
        roles.charge ||
        roles.withheld ||
        roles.tax ||
        mentions(line, 'earlyDiscount', 'paid')
      )
        return false;
      const rate = line.numbers.find(({ isPercent }) => isPercent);
      const isRateSure = rate !== undefined && legibilityOf(rate) === 1;
      const [before, after] = [amounts[index - 1], amounts[index + 1]];
      const isInRow =
        before?.number.line === line && after?.number.line === line && before.cents + cents === after.cents;
      const bases = isInRow ? [before.cents] : rate ? nets.map((net) => net.cents) : [];
      return bases.some(
        (base) =>
          (isRateSure ? isShareOf(cents, base, rate.value) : hasUsualRate(cents, base)) ||
          isShareOf(cents, base - cents, rate?.value ?? 0),
      );
    })
    .map((amount) => sumOption([amount], 0.1));
}

/** The amounts that fall due on several dates, taken together. */
export function instalments(amounts: Amount[]): Option[] {
  const parts = amounts.filter(({ number, roles }) => roles.due && number.isMoney && number.line.dates.length > 0);
  const dates = new Set(parts.map(({ number }) => number.line.dates[0]?.text));
  return dates.size > 1 && dates.size === parts.length ? [sumOption(parts, 0.5)] : [];
}
