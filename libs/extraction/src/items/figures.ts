import type { PrintedNumber, TextLine } from '../text/model.js';
import { cellOf, overlapOf } from '../text/spans.js';
import { type Column, type ColumnRole, columnOf } from './columns.js';

/** The numbers of one row, by what they are. */
export interface Figures {
  amount?: PrintedNumber;
  gross?: PrintedNumber;
  quantity?: PrintedNumber;
  price?: PrintedNumber;
  rate?: PrintedNumber;
  position?: PrintedNumber;
  /** Quantity × price gives the amount. */
  isProven: boolean;
}

interface Placed {
  number: PrintedNumber;
  role: ColumnRole | undefined;
  /** It stands between two headings, so the nearer one is only a guess. */
  isBetween: boolean;
}

const MOST_NUMBERS = 10;
const HIGHEST_TAX_RATE = 30;
/** Prices are quoted for one, a hundred or a thousand. */
const PRICE_BASES = [1, 100, 1000];

/** Whether quantity × price gives the amount, allowing for a price that was rounded for print. Signs do not count. */
function multipliesTo(quantity: number, price: number, amount: number): boolean {
  const slack = 0.011 + Math.min(Math.abs(quantity) * 0.005, Math.abs(amount) * 0.002);
  return Math.abs(Math.abs(quantity * price) - Math.abs(amount)) <= slack;
}

/** A number amid a description is part of it; one in the run of numbers that ends its cell may be a column's. */
function isAmidText(number: PrintedNumber): boolean {
  const { terms } = cellOf(number);
  const LONGEST_UNIT = 9;
  const after = terms.filter((term) => term.start >= number.end && term.isStrange && term.end - term.start > 2);
  return after.length > 1 || after.some((term) => term.end - term.start > LONGEST_UNIT);
}

/** "2 x Shelf @ 40.00". */
function isFactor({ line, start, end }: PrintedNumber): boolean {
  return (
    /^ ?[x×] \p{L}/u.test(line.text.slice(end, end + 4)) ||
    /(?:@|\bat|\bQty:?| à) $/.test(line.text.slice(Math.max(0, start - 6), start))
  );
}

/** "6:30" under "Hours" is six and a half. */
function durationsOn(line: TextLine, columns: Column[]): PrintedNumber[] {
  return line.cells.flatMap((cell) => {
    const [, hours, minutes] = /^(\d{1,3}):([0-5]\d)(?: ?h)?$/.exec(cell.text) ?? [];
    if (!hours || columnOf(cell, columns)?.role !== 'quantity') return [];
    const value = Math.round(100 * (Number(hours) + Number(minutes) / 60)) / 100;
    return [{ ...cell, value, readings: [], decimals: 0, currencies: [], isPercent: false, isMoney: false }];
  });
}

function place(numbers: PrintedNumber[], columns: Column[]): Placed[] {
  return numbers.map((number) => {
    const column = columnOf(number, columns);
    const cell = cellOf(number);
    const followsText = cell.terms.some((term) => term.end <= number.start && term.isStrange);
    const isOff = column && overlapOf(column, number) < -cell.size;
    const isText = column?.role !== 'position' && (isAmidText(number) || (followsText && isOff));
    const isInWords = (isText || column?.role === 'description') && isFactor(number);
    if (isInWords) return { number, role: undefined, isBetween: false };
    return {
      number,
      role: isText ? 'description' : column?.role,
      isBetween: column !== undefined && overlapOf(column, number) < 0,
    };
  });
}

/** How a quantity and a price explain an amount: outright, for a hundred, less a discount, or with tax added. */
function explains(quantity: number, price: number, amount: number, others: Placed[]): number {
  if (multipliesTo(quantity, price, amount)) return 3;
  const full = Math.abs(quantity * price);
  for (const { number, role } of others) {
    const size = Math.abs(number.value);
    const mayBeRate = number.isPercent || role === 'discount' || role === 'tax';
    if (mayBeRate && role !== 'tax' && multipliesTo(quantity * (1 - size / 100), price, amount)) return 2.5;
    if (mayBeRate && role !== 'discount' && multipliesTo(quantity * (1 + size / 100), price, amount)) return 2;
    if (mayBeRate && role !== 'discount' && multipliesTo(quantity / (1 + size / 100), price, amount)) return 2;
    if (role === 'discount' && multipliesTo(1, full - size, amount)) return 2.5;
    if (role === 'tax' && multipliesTo(1, full + size, amount)) return 2;
  }
  return PRICE_BASES.some((base) => multipliesTo(quantity / base, price, amount)) ? 1 : 0;
}

function fitOf({ role, number, isBetween }: Placed, wanted: 'quantity' | 'price'): number {
  if (role === wanted) return isBetween ? 0.6 : 1.5;
  if (role === 'position' || role === 'code' || role === 'tax' || role === 'discount') return -3;
  const looksRight = wanted === 'price' ? number.isMoney : !number.isMoney;
  return (
    (role === 'description' ? -1.2 : 0) +
    (looksRight ? 0.2 : 0) -
    (wanted === 'quantity' && number.currencies.length > 0 ? 2 : 0)
  );
}

function figuresOf(placed: Placed[], columns: Column[], extra: Placed[]): Figures & { score: number } {
  const plain = placed.filter(({ number }) => !number.isPercent);
  const inRole = (role: ColumnRole): Placed[] => plain.filter((one) => one.role === role);
  const nearest = (role: ColumnRole): Placed | undefined => {
    const roleColumns = columns.filter((column) => column.role === role);
    const column =
      role === 'amount'
        ? (roleColumns.findLast(({ concepts }) => concepts.has('net') || concepts.has('excl')) ?? roleColumns.at(-1))
        : roleColumns[0];
    return (
      column &&
      inRole(role).findLast(
        ({ number }) =>
          columnOf(number, roleColumns) === column &&
          (role !== 'quantity' || (overlapOf(number, column) > -0.06 && number.currencies.length === 0)),
      )
    );
  };
  const gross = nearest('gross');
  const last = plain.findLast(({ number }) => number.isMoney);
  const amount = columns.length > 0 ? (nearest('amount') ?? gross ?? inRole('amount').at(-1)) : last;
  let best = { quantity: nearest('quantity'), price: nearest('price'), isProven: false, score: 0 };
  const others = [...placed, ...extra].filter((one) => one !== amount);
  const isQuantityFirst = columns.find(({ role }) => role === 'quantity' || role === 'price')?.role !== 'price';
  const factors = others.filter(({ number }) => !number.isPercent);
  for (const quantity of amount ? factors : []) {
    for (const price of factors) {
      if (price === quantity) continue;
      const proof = explains(quantity.number.value, price.number.value, amount?.number.value ?? 0, others);
      const order =
        quantity.number.start < price.number.start === isQuantityFirst ? (columns.length > 0 ? 0.4 : 0.05) : 0;
      const score = proof + fitOf(quantity, 'quantity') + fitOf(price, 'price') + order;
      if (proof > 0 && score > Math.max(best.score, 2)) best = { quantity, price, isProven: true, score };
    }
  }
  const hasTaxColumn = columns.some(({ role }) => role === 'tax');
  const rates = placed.filter(
    ({ number, role, isBetween }) =>
      number.value <= HIGHEST_TAX_RATE &&
      number.value >= 0 &&
      (number.isPercent
        ? role === 'tax' || (hasTaxColumn && isBetween && role !== 'discount' && role !== 'description')
        : role === 'tax' && isRate(number, amount?.number)),
  );
  return {
    amount: amount?.number,
    gross: gross?.number,
    quantity: best.quantity?.number,
    price: best.price?.number,
    rate: rates.length === 1 ? rates[0]?.number : undefined,
    position: inRole('position').find(({ number }) => number.decimals === 0 && !number.isMoney)?.number,
    isProven: best.isProven,
    score: best.score,
  };
}

/** A bare number under "VAT" is a rate if it is whole; with cents or a currency it may be the tax itself. */
function isRate(number: PrintedNumber, amount: PrintedNumber | undefined): boolean {
  const LOWEST_RATE = 4;
  return !number.isMoney && amount !== undefined && (number.value === 0 || number.value >= LOWEST_RATE);
}

/** Gives a row's numbers their roles, by column and by arithmetic. `more` are lines that continue the row. */
export function readFigures(line: TextLine, columns: Column[], more: TextLine[] = []): Figures {
  const numbers = [...durationsOn(line, columns), ...line.numbers.slice(-MOST_NUMBERS)];
  const extra = place(more.flatMap((next) => next.numbers).slice(0, MOST_NUMBERS / 2), columns).map(
    (one): Placed => (one.role === 'amount' || one.role === 'gross' ? { ...one, role: undefined } : one),
  );
  const whole = figuresOf(place(numbers, columns), columns, extra);
  if (whole.isProven) return whole;
  const parted = numbers
    .filter((number) => number.parts)
    .map((split) =>
      figuresOf(
        place(
          numbers.flatMap((number) => (number === split ? (number.parts ?? []) : number)),
          columns,
        ),
        columns,
        extra,
      ),
    );
  return parted.find((figures) => figures.isProven) ?? whole;
}
