import { fieldIssue, type Identity, type Issue } from '#contracts';

/** What earlier records say about a document. */
export interface Past {
  /** The record that already holds this document's number. */
  holder?: { recordId: string; total: string | null; account: string | null };
  seller: { isKnown: boolean; hasAccount: boolean; hasThisAccount: boolean };
}

type HistoryCheck = (identity: Identity, past: Past) => Issue[];

export const isSameDocument = ({ total, account }: Identity, { holder }: Past): boolean =>
  holder !== undefined && total !== null && holder.total === total && holder.account === account;

export const numberIsUnclaimed: HistoryCheck = (identity, past) => {
  if (!past.holder) return [];
  const differing = past.holder.account === identity.account ? 'total' : 'bank account';
  const message = isSameDocument(identity, past)
    ? `This document was received before, as record ${past.holder.recordId}.`
    : `Record ${past.holder.recordId} has the same seller, number and year, but not the same ${differing}.`;
  return [fieldIssue('duplicate', 'invoice_number', message)];
};

export const accountIsTheSellers: HistoryCheck = ({ account, accountListed }, { seller }) => {
  if (account === null || accountListed || !seller.hasAccount || seller.hasThisAccount) return [];
  const message = `This seller's earlier documents name another bank account. Confirm ${account} with the seller before paying.`;
  return [fieldIssue('new_bank_account', 'iban', message)];
};

export const accountHasHistory: HistoryCheck = ({ account, accountListed }, { seller }) => {
  if (account === null || accountListed || seller.hasAccount) return [];
  return [fieldIssue('first_bank_account', 'iban', 'This is the first bank account seen for this seller.')];
};

export const sellerIsKnown: HistoryCheck = (_identity, { seller }) =>
  seller.isKnown
    ? []
    : [
        {
          code: 'first_document',
          cause: 'field',
          message: 'This is the first document from this seller (checks.holdFirstDocument).',
        },
      ];

export function termsAreAsDelivered({ terms }: Identity, acceptedTerms: string | undefined): Issue[] {
  if (acceptedTerms === undefined || acceptedTerms === terms) return [];
  const message =
    'An amount, the account or the seller is no longer what was delivered. Approve the record to deliver the change.';
  return [{ code: 'changed_after_delivery', cause: 'field', message }];
}
