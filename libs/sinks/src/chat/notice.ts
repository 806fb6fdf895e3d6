import { ConfigError, type RecordStatus } from '#contracts';
import { type Document, valueAt } from '../document.js';
import { checkUrl } from '../http/call.js';
import { isBlank, pagesOf, textOf, wellFormed } from '../template.js';

/** Five notices of this size, with their markup, stay under the 28 KB of Teams and under Slack's limits on a block. */
const MOST = { causes: 4, causeBytes: 240, values: 8, labelBytes: 40, valueBytes: 100 };

const HEADLINES: Partial<Record<RecordStatus, string>> = {
  needs_review: 'Needs review',
  blocked: 'Blocked',
  failed: 'Could not be read',
  duplicate: 'Duplicate',
  unsupported: 'Not a supported type',
  rejected: 'Rejected',
};
const KEY_VALUES = {
  Seller: 'seller_name',
  'Tax id': 'seller_tax_id',
  Number: 'invoice_number',
  Date: 'issue_date',
  Total: 'total_gross',
  Currency: 'currency',
  Account: 'iban',
};

/** What a person needs to know of a held record. Only `link` may be shown as anything but plain text. */
export interface Notice {
  headline: string;
  file: string;
  causes: string[];
  values: [label: string, value: string][];
  link: string;
}

/** Chat clients link whatever looks like an address, even in plain text. Look-alike marks keep it readable and dead. */
function inert(text: string, mostBytes: number): string {
  const dead = wellFormed(text.slice(0, mostBytes + 1))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/\p{Cf}/gu, '')
    .replace(/[@<>[\]{}\\"]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0))
    .replace(/:(?=[/\p{L}])/gu, '꞉')
    .replace(/(?<=[\p{L}\p{N}])[.。](?=\p{L}{2})/gu, '․');
  const { read } = new TextEncoder().encodeInto(dead, new Uint8Array(mostBytes));
  return (read < dead.length ? `${dead.slice(0, read)}…` : dead).trim() || '…';
}

/** The values that an issue points at come first. A format without built-in fields shows its own. */
function valuesOf({ record, standard }: Document): Notice['values'] {
  const isShown = ([, value]: [string, unknown]): boolean => !isBlank(value) && typeof value !== 'object';
  const keyValues = Object.entries(KEY_VALUES).map(([label, name]): [string, unknown] => [label, standard[name]]);
  const usual = keyValues.some(isShown) ? keyValues : Object.entries(record.data);
  const doubted = record.issues
    .map(({ path = '' }) => path.slice(1).replaceAll('/', '.'))
    .filter((path) => !Object.values(KEY_VALUES).includes(path))
    .map((path): [string, unknown] => [path, valueAt(record.data, path)])
    .filter(isShown);
  return [...new Map([...doubted.slice(0, MOST.causes / 2), ...usual.filter(isShown)])]
    .slice(0, MOST.values)
    .map(([label, value]) => [inert(label, MOST.labelBytes), inert(textOf(value), MOST.valueBytes)]);
}

export function noticeOf(document: Document, publicUrl: string): Notice {
  const { id, status, type, issues, source } = document.record;
  const pages = pagesOf(document);
  const causes = issues
    .slice(0, MOST.causes)
    .map(({ cause, message }) => inert(`${message} (${cause})`, MOST.causeBytes));
  const more = issues.length - causes.length;
  return {
    headline: `${HEADLINES[status]}: ${inert(type.replaceAll('_', ' '), MOST.labelBytes)}`,
    file:
      inert(source.path ?? source.name, MOST.valueBytes) +
      (pages && `, page${pages.includes('-') ? 's' : ''} ${pages}`),
    causes: more > 0 ? [...causes, `And ${more} more.`] : causes,
    values: valuesOf(document),
    link: `${publicUrl}/records/${encodeURIComponent(id)}`,
  };
}

/** Returns the console's address without a slash at its end. */
export function checkChat(url: string, publicUrl?: string): string {
  checkUrl(url, 'url');
  if (!publicUrl) {
    throw new ConfigError('each message links to its record. Set publicUrl to the address at which people open Sheaf.');
  }
  checkUrl(publicUrl, 'publicUrl');
  return publicUrl.replace(/\/+$/, '');
}
