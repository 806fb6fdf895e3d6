import type { Caption } from '../features/captions.js';
import { type Rule, rule, weigh } from '../features/rules.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { PrintedNumber } from '../text/model.js';

export type Role = keyof typeof RULES;
/** How well an amount's label fits each role, from 0 to 1. */
export type Roles = Partial<Record<Role, number>>;

// biome-ignore format: one list
const NO_TOTAL: Concept[] = [
  'count', 'quantity', 'capital', 'carry', 'previous', 'earlyDiscount', 'change', 'beforeCorrection',
  'afterCorrection', 'inWords', 'price', 'page',
];
/** A shop may call its total a price. */
const NOT_OF_SUMS = NO_TOTAL.filter((concept) => concept !== 'price');
const PLAIN = '!tax !net !subtotal !excl !base !paid !payment !discount !charge !tip !withheld !tendered !cash !card';

const RULES = {
  gross: rule(
    {
      'gross total !subtotal': 1,
      'gross amount !subtotal !paid !rounding': 0.9,
      'gross !subtotal !discount !charge !paid !rounding !price': 0.8,
      'total incl !paid !subtotal !net': 0.95,
      'amount incl !paid !net': 0.8,
      [`final ${PLAIN}`]: 1,
      'final gross': 1,
      [`invoice total ${PLAIN}`]: 0.95,
      [`invoice amount ${PLAIN}`]: 0.9,
      [`creditNote total ${PLAIN}`]: 0.95,
      [`creditNote amount ${PLAIN}`]: 0.9,
      [`total due !remaining ${PLAIN}`]: 0.85,
      [`total ${PLAIN}`]: 0.7,
      'due !remaining !tax !withheld': 0.65,
      'due !tax': 0.5,
      'refund !tax !net': 0.6,
      'difference !tax !net': 0.7,
      'total paid': 0.4,
      'total payment': 0.4,
      'total net !tax !excl': 0.25,
      'amount net !tax !excl': 0.2,
      'subtotal !excl !net': 0.15,
      [`amount !rounding ${PLAIN}`]: 0.35,
    },
    NOT_OF_SUMS,
  ),
  net: rule(
    {
      'net total !due !gross !subtotal !discount !position': 1,
      'net total !due !gross !subtotal': 0.65,
      'net amount !due !gross !subtotal': 0.9,
      'net !due !gross !subtotal !terms !days !discount !plus': 0.8,
      'total excl !due': 0.95,
      'amount excl !due': 0.85,
      'subtotal excl': 0.75,
      'subtotal net': 0.7,
      base: 0.6,
      'excl tax': 0.8,
      'subtotal !gross !incl': 0.55,
      [`total !final !gross !incl !due ${PLAIN}`]: 0.15,
      // In parts of Asia the gross amount comes before discounts and tax, and the net amount is what is paid.
      [`gross !final !incl !due ${PLAIN}`]: 0.05,
      [`invoice amount !final !incl !due ${PLAIN}`]: 0.05,
    },
    [...NOT_OF_SUMS, 'paid', 'charge', 'rounding', 'change'],
  ),
  tax: rule(
    {
      'tax total !incl !excl !net !base': 1,
      'tax plus': 0.75,
      'tax amount !incl !excl !total !net !base !discount !charge': 0.85,
      'tax !excl !total !amount !subtotal !net !base': 0.75,
      'tax incl': 0.3,
    },
    [...NO_TOTAL, 'gross', 'withheld', 'number', 'registry', 'taxId', 'exempt'],
  ),
  due: rule(
    {
      remaining: 1,
      'due !tax !deadline': 0.85,
      'due amount !tax': 0.85,
      'due total !tax': 0.85,
      'due incl': 0.85,
      refund: 0.6,
    },
    [...NOT_OF_SUMS, 'excl', 'days'],
  ),
  paid: rule({ 'paid !due': 0.9, paidInFull: 0.9, instalment: 0.6, 'payment !due !method !terms': 0.45 }, [
    ...NOT_OF_SUMS,
    'tax',
    'deadline',
    'condition',
  ]),
  tendered: rule({ tendered: 1, cash: 0.8, card: 0.8, cheque: 0.7, online: 0.7, paid: 0.7, payment: 0.5 }, [
    ...NOT_OF_SUMS,
    'due',
    'tax',
    'rounding',
    'number',
  ]),
  change: rule({ change: 1, 'remaining !total': 0.3 }),
  rounding: rule({ 'rounding !total !subtotal': 1, rounding: 0.5 }),
  discount: rule({ 'discount !subtotal !paid': 0.8 }, ['earlyDiscount', 'carry', 'withheld']),
  charge: rule({ charge: 0.8, tip: 0.8, 'delivery !date': 0.6, 'plus !tax': 0.5 }, [
    'earlyDiscount',
    'subtotal',
    'carry',
  ]),
  withheld: rule({ withheld: 1 }),
} satisfies Record<string, Rule>;

const ROLES = Object.keys(RULES) as Role[];
export function rolesOf(caption: Pick<Caption, 'concepts' | 'strangers'>, share: number): Roles {
  const roles: Roles = {};
  for (const role of ROLES) {
    const weight = weigh(RULES[role], caption) * share;
    if (weight > 0) roles[role] = weight;
  }
  return roles;
}

export const hasRole = (caption: Caption | undefined): boolean =>
  caption !== undefined && (hasAny(caption.concepts, NO_TOTAL) || Object.keys(rolesOf(caption, 1)).length > 0);

/** An amount that shares its row's label with others takes its role from its column, or else from its place in the row. */
export function rolesInRow(
  number: PrintedNumber,
  row: Caption,
  siblings: PrintedNumber[],
  column: Caption | undefined,
): Roles {
  const own = rolesOf(row, 1);
  const isSum =
    hasAny(row.concepts, ['total', 'difference']) && !hasAny(row.concepts, ['tax', 'net', 'gross', ...NO_TOTAL]);
  if (column?.concepts.has('previous')) return {};
  if (isSum && column && hasRole(column)) {
    const concepts = new Set<Concept>([...column.concepts, 'total']);
    if (hasAny(concepts, ['tax', 'net', 'gross', 'base', 'excl', 'incl', 'discount']))
      return rolesOf({ concepts, strangers: 0 }, 0.9);
  }
  const isLast = number === siblings.at(-1);
  if (isSum) return { net: 0.25, tax: 0.25, gross: isLast ? 0.55 : 0.25 };
  if (own.tax) return isLast ? { tax: own.tax * 0.9 } : { net: 0.3, tax: 0.3 };
  return isLast ? own : rolesOf(row, 0.3);
}
