import type { Findings } from '#contracts';
import type { Check, CheckedDocument } from './check.js';
import { failedChecksums, ksefNumberIsTheSellers, sellerIsNotBuyer } from './identifiers.js';
import { linesAddUp, noLineIsOvercharged, quantityTimesPriceIsAmount } from './lines.js';
import {
  currencyIsAllowed,
  dueDateFollowsIssueDate,
  issueDateIsNotInTheFuture,
  numberMatchesPattern,
} from './policy.js';
import { keyValuesAreSure, namesAreSure, requiredFieldsArePresent, valuesHaveEvidence } from './presence.js';
import {
  breakdownAddsUpToTax,
  reverseChargeBearsNoTax,
  taxedAmountsFitInGross,
  taxFollowsFromLineRates,
  taxFollowsFromRate,
} from './tax.js';
import { grossIsProven, grossLessPaidIsDue, invoiceAsksForMoney, netPlusTaxIsGross, signFitsType } from './totals.js';

export type { CheckedDocument } from './check.js';

const HOLDING: Check[] = [
  requiredFieldsArePresent,
  valuesHaveEvidence,
  keyValuesAreSure,
  netPlusTaxIsGross,
  grossLessPaidIsDue,
  linesAddUp,
  noLineIsOvercharged,
  taxFollowsFromRate,
  taxFollowsFromLineRates,
  breakdownAddsUpToTax,
  taxedAmountsFitInGross,
  signFitsType,
  invoiceAsksForMoney,
  grossIsProven,
  failedChecksums,
  issueDateIsNotInTheFuture,
  currencyIsAllowed,
  numberMatchesPattern,
];

const WARNING: Check[] = [
  namesAreSure,
  quantityTimesPriceIsAmount,
  dueDateFollowsIssueDate,
  reverseChargeBearsNoTax,
  sellerIsNotBuyer,
  ksefNumberIsTheSellers,
];

/** Every check that needs only the document itself, for values from any rung. */
export function checkDocument(document: CheckedDocument): Findings {
  return {
    issues: HOLDING.flatMap((check) => check(document)),
    warnings: WARNING.flatMap((check) => check(document)),
  };
}
