import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { VERSION } from '#runtime';
import { openDatabase } from '#store';
import { sha256Of } from '#store/blobs';
import { freshDatabase, installation, parseLines, ROOT } from '../support/sheaf.js';
import { restore } from './dump.js';
import { DIALECTS, type Dialect, schemaOf } from './schema.js';

const FOLDER = join(ROOT, 'test/releases');
const releases = readdirSync(FOLDER).filter((name) => /^\d/.test(name));

test('this version has its stored installation', () => {
  expect(releases, 'Run test/releases/write.ts.').toContain(VERSION);
});

describe.each(releases)('what %s stored', (release) => {
  const read = (name: string) => readFileSync(join(FOLDER, release, name), 'utf8');
  const dump = parseLines<{ table: string; row: Record<string, string> }>(read('database.jsonl'));
  const rowsOf = (name: string) => dump.filter(({ table }) => table === name).map(({ row }) => row);
  const revisions = rowsOf('records').map(({ record }) => JSON.parse(record));
  const latest = (name: string) => revisions.findLast(({ source }) => source.name === name);

  test.each(DIALECTS)('has migrations that are unchanged, for %s', async (dialect) => {
    const migrations = rowsOf('kysely_migration').map(({ name }) => name);
    expect(await schemaOf(migrations, dialect), 'Add a new migration instead.').toBe(read(`${dialect}.sql`));
  });

  async function restored(dialect: Dialect) {
    const sheaf = installation({
      // A stalled file would be driven again, which would hide a lost message.
      SHEAF_RETRIES_STALL_SECONDS: '2000000000',
      ...(dialect === 'postgres' && { SHEAF_DATABASE_URL: await freshDatabase() }),
    });
    cpSync(join(FOLDER, release, 'blobs'), join(sheaf.folder, '.sheaf/blobs'), { recursive: true });
    const db = await openDatabase(sheaf.databaseLocation, { asItIs: true });
    // A sink's turn would still last on a machine whose clock is behind the release.
    const rows = dump.filter(({ table }) => table !== 'sink_turns');
    await restore(db, read(`${dialect}.sql`), rows).finally(() => db.destroy());
    return sheaf;
  }

  test.for(DIALECTS)('opens whole on %s, and its work goes on', async (dialect, { skip }) => {
    skip(dialect === 'postgres' && !inject('postgres'));
    const sheaf = await restored(dialect);
    const api = await sheaf.start('serve');
    const download = async (path: string) => new Uint8Array(await (await fetch(api.url + path)).arrayBuffer());
    const [accepted, held] = [latest('accepted.pdf'), latest('held.txt')];

    // The waiting file is read, in the saved format and with the lesson.
    await expect.poll(api.revisions).toHaveLength(revisions.length + 1);
    const [waiting, ...stored] = (await api.revisions()).reverse();
    expect(stored.reverse()).toMatchObject(revisions);
    expect(waiting).toMatchObject({
      status: 'accepted',
      data: { cost_centre: read('cost-centre.txt') },
      evidence: { '/cost_centre': { by: 'learned' } },
    });

    for (const { path, answer } of parseLines<{ path: string; answer: object }>(read('answers.jsonl')))
      expect(await api.json(path), path).toMatchObject(answer);
    for (const { id, source } of revisions) {
      expect(sha256Of(await download(`/v1/files/${source.fileId}/original`))).toBe(source.sha256);
      expect(JSON.stringify(await api.json(`/v1/records/${id}/pages/1/words`))).toMatch(/total/i);
    }

    const resent = await api.upload(await download(`/v1/files/${accepted.source.fileId}/original`));
    expect(resent.records).toMatchObject([{ status: 'duplicate', duplicateOf: accepted.id }]);

    // The sink repeats nothing, and takes back what the release delivered.
    const values = ['invoice_number=BC-77', 'issue_date=2024-03-14', 'seller_name=Brightwater Couriers Ltd'];
    expect((await sheaf.run('approve', held.id, '--set', ...values)).stdout).toMatch(/accepted.*48\.00 GBP/);
    await sheaf.run('reject', accepted.id);
    const delivered = () =>
      parseLines(readFileSync(join(sheaf.folder, '.sheaf/records.jsonl'), 'utf8'))
        .map(({ source, status }) => `${source.name} ${status}`)
        .filter((line) => !line.startsWith(`${resent.records[0].source.name} `))
        .sort();
    await expect.poll(delivered).toEqual(['accepted.pdf superseded', 'held.txt accepted', 'waiting.pdf accepted']);
  });
});
