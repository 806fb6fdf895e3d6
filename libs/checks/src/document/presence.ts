import { payableTypes } from '#contracts';
import { type Check, type Field, finding, KEY_FIELDS } from './check.js';
import { failedChecksums } from './identifiers.js';

type KeyField = keyof typeof KEY_FIELDS;

const OF_INVOICES: KeyField[] = ['invoice_number', 'issue_date', 'currency', 'total_gross'];
const REQUIRED: Record<string, KeyField[]> = {
  invoice: OF_INVOICES,
  credit_note: OF_INVOICES,
  receipt: ['issue_date', 'total_gross'],
  purchase_order: ['invoice_number', 'issue_date'],
  delivery_note: ['invoice_number', 'issue_date'],
};

export const requiredFieldsArePresent: Check = ({ type, data }) => [
  ...(REQUIRED[type] ?? []).flatMap((field) =>
    data[field] === null ? finding('missing', field, `No ${KEY_FIELDS[field]} was found.`) : [],
  ),
  ...(payableTypes.includes(type) && !data.seller_name && !data.seller_tax_id
    ? finding('missing', 'seller_name', 'No seller was found.')
    : []),
];

export const valuesHaveEvidence: Check = ({ data, evidence }) => {
  const { line_items: items, tax_breakdown: taxes, ...header } = data;
  const entriesOf = (list: Field, rows: object[]): [string, unknown][] =>
    rows.flatMap((row, index) =>
      Object.entries(row).map(([key, value]): [string, unknown] => [`${list}/${index}/${key}`, value]),
    );
  const MOST_REPORTED = 20;
  return [...Object.entries(header), ...entriesOf('tax_breakdown', taxes), ...entriesOf('line_items', items)]
    .filter(([path, value]) => value !== null && value !== false && !evidence[`/${path}`])
    .slice(0, MOST_REPORTED)
    .flatMap(([path, value]) =>
      finding('no_evidence', path, `${JSON.stringify(value)} was not found in the document.`),
    );
};

/** A name that holds nothing up may still be the wrong one. */
export const namesAreSure: Check = ({ data, evidence, settings }) =>
  (['seller_name', 'buyer_name'] as const).flatMap((field) => {
    const isHeld = field === 'seller_name' && data.seller_tax_id === null;
    return !isHeld && data[field] !== null && (evidence[`/${field}`]?.confidence ?? 1) < settings.extraction.threshold
      ? finding('doubtful_name', field, `"${data[field]}" may not be the ${field.replace('_name', '')}'s name.`)
      : [];
  });

/** A value that fails its checksum is held for that. A seller is known by its tax id, or else by its name. */
export const keyValuesAreSure: Check = (document) => {
  const { type, data, evidence, settings } = document;
  const failed = failedChecksums(document).map(({ path }) => path);
  const isDoubtful = (field: Field): boolean =>
    (evidence[`/${field}`]?.confidence ?? 1) < settings.extraction.threshold;
  const doubt = (field: Field, name: string): ReturnType<Check> => {
    const { text, page, confidence } = evidence[`/${field}`] ?? {};
    const message = `The ${name} was read as "${text}" on page ${page}, with a confidence of only ${confidence}. Compare it with the page.`;
    return data[field] !== null && isDoubtful(field) && !failed.includes(`/${field}`)
      ? finding('low_confidence', field, message)
      : [];
  };
  if (!REQUIRED[type]) return [];
  const isSellerKnown = data.seller_tax_id !== null || !payableTypes.includes(type);
  return [
    ...Object.entries(KEY_FIELDS).flatMap(([field, name]) => doubt(field as KeyField, name)),
    ...(isSellerKnown ? [] : doubt('seller_name', "seller's name")),
  ];
};
