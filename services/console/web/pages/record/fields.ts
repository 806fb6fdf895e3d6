import type { Field } from '#formats';
import { fieldName, formatDate, formatNumber } from '../../ui/index.js';
import { t } from './messages.js';

export const nameOf = (name: string): string => t.maybe(`field.${name}`) ?? fieldName(name);

/** `/line_items/2/amount` reads "Lines, row 3, Amount". */
export const labelOf = (path: string): string =>
  path
    .split('/')
    .slice(1)
    .map((step) => (/^\d+$/.test(step) ? t('row', { number: Number(step) + 1 }) : nameOf(step)))
    .join(', ');

export const typeOf = ({ type, of }: Field): Field['type'] => (type === 'list' ? (of ?? 'text') : type);

const MONEY = /^(total_|amount|unit_price$|net$|tax$|rounding$)/;

/** For a box to type in: every digit, and no grouping. */
export function textOf(
  value: unknown,
  { name, from = name }: Pick<Field, 'name' | 'from'>,
  useGrouping = false,
): string {
  if (typeof value !== 'number')
    return value === null ? '' : typeof value === 'object' ? JSON.stringify(value) : String(value);
  return formatNumber(value, {
    useGrouping,
    minimumFractionDigits: MONEY.test(from) ? 2 : 0,
    maximumFractionDigits: 20,
  });
}

/** For reading. */
export function shown(value: unknown, name: string): string {
  if (typeof value === 'boolean') return t(value ? 'yes' : 'no');
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value)) return formatDate(value);
  return (name === 'payment_method' && t.maybe(`choice.${value}`)) || textOf(value, { name }, true);
}

/** The built-in fields that are amounts of the whole document. */
export const AMOUNTS = /^(total_|amount_|rounding$)/;

const SECTIONS = [
  ['parties', /^(seller_|payee_|buyer_|iban$)/],
  ['amounts', AMOUNTS],
] as const;

/** The built-in fields by subject. A format of one's own keeps its order. */
export function sectionsOf(fields: Field[], isBuiltIn: boolean): [title: string, fields: Field[]][] {
  if (!isBuiltIn) return [[t('section.own'), fields]];
  const sectionOf = ({ name }: Field) => SECTIONS.find(([, names]) => names.test(name))?.[0] ?? 'document';
  // The account is the seller's, so it comes before the buyer.
  const ordered = fields.toSorted((a, b) => Number(a.name.startsWith('buyer_')) - Number(b.name.startsWith('buyer_')));
  return (['document', 'parties', 'amounts'] as const).map((section) => [
    t(`section.${section}`),
    ordered.filter((field) => sectionOf(field) === section),
  ]);
}

/** Built-in fields that are shown even when they are empty. */
export const USUAL =
  /^(invoice_number|issue_date|due_date|currency|(seller|buyer)_(name|tax_id)|seller_address|iban|total_(net|tax|gross)|line_items)$/;

/** The control for a path, or the first one inside it. */
export const controlAt = (path: string): HTMLElement | null =>
  document.querySelector(`[data-path="${CSS.escape(path)}"], [data-path^="${CSS.escape(`${path}/`)}"]`) ??
  document.querySelector(`[data-list="${CSS.escape(path)}"]`);

export function focusOn(path: string): boolean {
  const control = controlAt(path);
  control?.focus();
  if (control instanceof HTMLInputElement) control.select();
  return control !== null;
}
