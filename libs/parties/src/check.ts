import { type DocumentData, fieldIssue, type Issue } from '#contracts';
import { compactTaxId } from '#values';
import type { ListedParty, PartyList } from './party-list.js';

export interface PartyLists {
  suppliers?: PartyList | undefined;
  companies?: PartyList | undefined;
}

export interface PartyVerdict {
  issues: Issue[];
  erpId: string | null;
  accountListed: boolean;
}

type Role = 'seller' | 'buyer';

function find(list: PartyList, data: DocumentData, role: Role): ListedParty[] {
  const taxId = data[`${role}_tax_id`];
  return list.find(taxId ? [taxId] : [], data[`${role}_name`]);
}

function unlisted(data: DocumentData, role: Role, list: string): Issue {
  const [name, taxId] = [data[`${role}_name`], data[`${role}_tax_id`]];
  const who = [name, taxId && `(${taxId})`].filter(Boolean).join(' ');
  const message = who ? `The ${role} ${who} is not in ${list}.` : `No ${role} was found to look up in ${list}.`;
  return fieldIssue(`unlisted_${role}`, taxId ? `${role}_tax_id` : `${role}_name`, message);
}

/** Branches share a tax id's root, so the whole id and then the account tell their rows apart. */
function erpIdsOf(rows: ListedParty[], { seller_tax_id: taxId, iban }: DocumentData): string[] {
  const narrowings = [
    (row: ListedParty): boolean => row.taxIds.includes(compactTaxId(taxId ?? '')),
    (row: ListedParty): boolean => row.accounts.includes(iban ?? ''),
  ];
  const left = narrowings.reduce(
    (kept, fits) => (kept.some(fits) ? kept.filter(fits) : kept),
    rows.filter(({ erpId }) => erpId),
  );
  return [...new Set(left.flatMap(({ erpId }) => erpId ?? []))];
}

function checkSupplier(suppliers: PartyList, data: DocumentData): PartyVerdict {
  const rows = find(suppliers, data, 'seller');
  if (rows.length === 0)
    return { issues: [unlisted(data, 'seller', 'the supplier list')], erpId: null, accountListed: false };
  const issues: Issue[] = [];
  const accounts = [...new Set(rows.flatMap((row) => row.accounts))];
  const accountListed = data.iban !== null && accounts.includes(data.iban);
  if (data.iban && suppliers.listsAccounts && !accountListed) {
    const message = `The account ${data.iban} is not listed for this supplier, who has ${accounts.join(', ') || 'none'}.`;
    issues.push(fieldIssue('unlisted_account', 'iban', message));
  }
  const erpIds = erpIdsOf(rows, data);
  if (erpIds.length > 1) {
    issues.push(
      fieldIssue(
        'ambiguous_supplier',
        'seller_tax_id',
        `The supplier list has several ids for this seller: ${erpIds.join(', ')}.`,
      ),
    );
  }
  return { issues, erpId: erpIds.length === 1 ? (erpIds[0] ?? null) : null, accountListed };
}

function checkCompany(companies: PartyList, data: DocumentData, type: string): Issue[] {
  const needsBuyer =
    type === 'invoice' ||
    type === 'credit_note' ||
    data.buyer_tax_id !== null ||
    (type !== 'receipt' && data.buyer_name !== null);
  const isUnlisted = needsBuyer && find(companies, data, 'buyer').length === 0;
  const isOwnAccount =
    data.iban !== null &&
    companies.withAccount(data.iban).some((owner) => find(companies, data, 'buyer').includes(owner));
  return [
    ...(isUnlisted ? [unlisted(data, 'buyer', 'the list of your companies')] : []),
    ...(isOwnAccount
      ? [fieldIssue('own_account', 'iban', `The account to pay, ${data.iban}, is the buyer's own.`)]
      : []),
  ];
}

/** Holds a document whose seller, account or buyer is not on the lists that are set. */
export function checkParties({ suppliers, companies }: PartyLists, data: DocumentData, type: string): PartyVerdict {
  const clear: PartyVerdict = { issues: [], erpId: null, accountListed: false };
  // On a customer's order, you are the seller.
  if (type === 'purchase_order' && companies && find(companies, data, 'seller').length > 0) return clear;
  const verdict = suppliers ? checkSupplier(suppliers, data) : clear;
  return { ...verdict, issues: [...verdict.issues, ...(companies ? checkCompany(companies, data, type) : [])] };
}
