import { identityOf } from '#checks/history';
import { type DocumentData, emptyDocumentData, headingOf, type SheafRecord } from '#contracts';
import type { Db } from '#store';
import { rowOf } from '#store/listings';

/** A record and its basis as a verdict would store them, with no file behind them. */
export function storedRecord(id: string, values: Partial<DocumentData> = {}, more: Partial<SheafRecord> = {}) {
  const data = { ...emptyDocumentData(), seller_name: 'Harbour Tools', issue_date: '2027-01-01', ...values };
  const source = {
    fileId: `file-${id}`,
    name: `${id}.pdf`,
    sha256: '',
    pages: [1, 1],
    pageCount: 1,
    channel: 'test',
    receivedAt: '2027-01-01T00:00:00Z',
    headers: {},
  };
  const findings = { issues: [], warnings: [] };
  const format = { name: 'invoice', version: 1 };
  return {
    record: {
      id,
      revision: 1,
      status: 'accepted',
      type: 'invoice',
      format,
      source,
      data,
      valid: true,
      ...findings,
      cost: { usd: 0 },
      ...more,
    } as SheafRecord,
    basis: {
      uploadId: source.fileId,
      segment: null,
      findings,
      identity: { ...identityOf('invoice', data, false), heading: headingOf(data) },
    },
  };
}

const INVOICES_A_QUERY = 500;

/** Accepted invoices, with evidence for each amount, written straight into the tables. */
export function storeInvoices(
  db: Db,
  { first = 1, count, lines, date }: { first?: number; count: number; lines: number; date: string },
) {
  function invoiceAt(sequence: number) {
    const line_items = Array.from({ length: lines }, (_, index) => ({
      description: `Steel cable ${index + 1}, batch ${sequence}`,
      quantity: 4,
      unit: 'm',
      unit_price: 50,
      tax_rate: 19,
      amount: 200,
    }));
    const place = { page: 1, box: [0.71, 0.62, 0.83, 0.64], text: '200.00', confidence: 0.99, by: 'local' };
    const evidence = Object.fromEntries(line_items.map((_, index) => [`/line_items/${index}/amount`, place]));
    const data = { invoice_number: `INV/${sequence}`, issue_date: date, total_gross: 238 * lines, line_items };
    return { sequence, ...storedRecord(`r${sequence}`, data, { evidence }) };
  }
  return db.transaction().execute(async (on) => {
    for (let done = 0; done < count; done += INVOICES_A_QUERY) {
      const length = Math.min(INVOICES_A_QUERY, count - done);
      const invoices = Array.from({ length }, (_, index) => invoiceAt(first + done + index));
      const listings = invoices.map(({ sequence, record, basis }) => rowOf(sequence, record, basis));
      const revisions = invoices.map(({ sequence, record, basis }) => ({
        sequence,
        id: record.id,
        revision: 1,
        is_current: 1,
        file_id: basis.uploadId,
        upload_id: basis.uploadId,
        status: record.status,
        record: JSON.stringify(record),
        basis: JSON.stringify(basis),
      }));
      await on.insertInto('listings').values(listings).execute();
      await on.insertInto('records').values(revisions).execute();
    }
  });
}
