import { join } from 'node:path';
import { drawText, invoiceText, renderPdf } from '#samples';
import { type Db, openDatabase, trail } from '#store';
import { entriesBetween } from '#store/paid';
import { installation } from '../../support/sheaf.js';

export async function ledgerOf(db: Db) {
  const entries = [];
  for await (const entry of entriesBetween(db, 0, Date.now() + 1)) entries.push(entry);
  return entries;
}

/** An installation with these settings, whose ledger and trail can be read. */
export function sheafWith(settings: object) {
  const sheaf = installation({ SHEAF_WORKERS_COUNT: '1' });
  const configure = (more: object) =>
    sheaf.write('sheaf.json', JSON.stringify({ calls: { firstDelayMs: 10, pollMs: 300 }, ...settings, ...more }));
  configure({});
  async function reading<Result>(query: (db: Db) => Promise<Result>) {
    const db = await openDatabase({ path: join(sheaf.folder, '.sheaf/sheaf.sqlite') });
    return query(db).finally(() => db.destroy());
  }
  return {
    ...sheaf,
    configure,
    ledger: () => reading(ledgerOf),
    trail: (fileId: string) => reading((db) => trail.eventsOf(db, fileId)),
  };
}

export const pdfOf = (...pages: string[]) => renderPdf([{ pages: pages.map(drawText) }]);

/** An invoice whose number stands by no label that the local extractor knows. */
export const oddInvoice = (number: string, more = '') =>
  invoiceText(
    ['Invoice date: 14.03.2024', 'Due date: 13.04.2024'],
    ['Please pay to IBAN DE89 3704 0044 0532 0130 00', `Our docket                ${number}`, more],
  );

export const docketIn = (prompt: string) => prompt.match(/Our docket +(\S+)/)?.[1] ?? null;

export const codesOf = ({ issues }: { issues: { code: string }[] }) => issues.map(({ code }) => code);
