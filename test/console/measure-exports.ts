import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { openDatabase } from '#store';
import { Meter, printHead, printRow, withMeter } from '../benchmarks/meter.js';
import { BIN } from '../support/built.js';
import { urlOnceStarted } from '../support/started.js';
import { storeInvoices } from './stored-records.js';

/** Each at its limits. A month of issue dates stands for each set of records. */
const EXPORTS = [
  { as: 'xlsx', records: 10_000, lines: 10, filter: 'to=2027-01-31' },
  { as: 'csv', records: 250_000, lines: 3, filter: 'from=2027-02-01' },
  { as: 'lines.csv', records: 250_000, lines: 3, filter: 'from=2027-02-01' },
];

export const measureExports = () =>
  withMeter(async ({ folder }) => {
    await mkdir(join(folder, '.sheaf'));
    const db = await openDatabase({ path: join(folder, '.sheaf/sheaf.sqlite') });
    await storeInvoices(db, { count: 10_000, lines: 10, date: '2027-01-01' });
    await storeInvoices(db, { first: 10_001, count: 250_000, lines: 3, date: '2027-02-01' });
    await db.destroy();

    printHead('Exports', 'as', 'records', 'lines', 'MB', 'seconds', 'CPU seconds', 'peak memory, MB');
    for (const { as, records, lines, filter } of EXPORTS) {
      const server = execa(process.execPath, [BIN, 'serve', '--port', '0'], { cwd: folder, reject: false });
      try {
        const [url, meter] = [await urlOnceStarted(server), new Meter(folder)];
        const bytes = await meter.watch([server.pid as number], async () => {
          const response = await fetch(`${url}/v1/export?as=${as}&${filter}`);
          if (!response.ok) throw new Error(await response.text());
          return (await response.arrayBuffer()).byteLength;
        });
        printRow(as, records, records * lines, bytes / 2 ** 20, meter.seconds, meter.cpuSeconds, meter.megabytes);
      } finally {
        server.kill();
        await server;
      }
    }
  });
