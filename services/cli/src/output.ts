import { once } from 'node:events';
import { ConfigError, type SheafRecord } from '#contracts';
import { systemReasonOf } from './inputs.js';

/** Waits for a slow reader, so that output never piles up in memory. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(`${text}\n`)) await once(process.stdout, 'drain');
}

/** For `catch`: a place that the user named is theirs to fix, and no fault of Sheaf's. */
export const cannotWrite =
  (path: string) =>
  (error: unknown): never => {
    const reason = systemReasonOf(error);
    throw reason ? new ConfigError(`${path} cannot be written: ${reason}.`) : error;
  };

/** A document's text must not be able to steer the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

export const nameOf = ({ name, path }: { name: string; path?: string }): string => (path ? `${name} > ${path}` : name);

export const rangeOf = (pages: number[] | null): string => [...new Set(pages ?? [])].join('-');

function valuesOf(data: SheafRecord['data']): unknown[] {
  if (!('total_gross' in data)) {
    return Object.entries(data).map(
      ([key, value]) => `${key}=${Array.isArray(value) ? `${value.length} rows` : JSON.stringify(value)}`,
    );
  }
  const total = typeof data.total_gross === 'number' ? `${data.total_gross.toFixed(2)} ${data.currency ?? ''}` : null;
  return [data.invoice_number, data.issue_date, data.seller_name, total];
}

function describe({ status, type, source, data, issues }: SheafRecord): string {
  const pages = source.pages ? `p. ${rangeOf(source.pages)}` : '';
  const values = valuesOf(data).filter((value) => value != null);
  const head = [
    `  ${pages.padEnd(9)}`,
    status.padEnd(12),
    (status === 'failed' ? '' : type).padEnd(11),
    ...values,
  ].join('  ');
  return [head.trimEnd(), ...issues.map(({ message }) => `${' '.repeat(13)}! ${message}`)].join('\n');
}

/** Prints records as JSON Lines, or for people under the name of their file. */
export function recordPrinter(asJson = false): (record: SheafRecord) => Promise<void> {
  let lastFileId: string | undefined;
  return (record) => {
    if (asJson) return print(JSON.stringify(record));
    const heading = record.source.fileId === lastFileId ? '' : `${nameOf(record.source)}\n`;
    lastFileId = record.source.fileId;
    return print(printable(heading + describe(record)));
  };
}
