// Stores a small installation as this version writes it, in a folder that later versions must be able to open.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import pRetry from 'p-retry';
import { publicTopics } from '#contracts';
import { VERSION } from '#runtime';
import { renderPdf } from '#samples';
import { openDatabase } from '#store';
import { corrected } from '../../libs/learning/src/issuers/content.fixture.js';
import { documentOf } from '../../libs/learning/src/issuers/draw.fixture.js';
import { issuerOf, OWN_FORMAT } from '../../libs/learning/src/issuers/issuer.fixture.js';
import { schemaTextOf } from '../../libs/runtime/src/kafka/registry.js';
import { BIN, parseLines, ROOT } from '../support/built.js';
import { invoicePdf } from '../support/documents.js';
import { urlOnceStarted } from '../support/started.js';
import { dumpOf } from './dump.js';
import { DIALECTS, schemaOf } from './schema.js';

const PUBLISHED_SCHEMAS = join(ROOT, 'test/registry/published-schemas.json');
const target = join(ROOT, 'test/releases', VERSION);
assert(!existsSync(target), `${VERSION} is stored already, and what a release stored never changes.`);

const cwd = mkdtempSync(join(tmpdir(), 'sheaf-release-'));
const sheaf = (...args: string[]) =>
  execa(process.execPath, [BIN, ...args], { cwd, env: { SHEAF_HTTP_PORT: '0' }, extendEnv: false, reject: false });

const issuer = issuerOf('own field under a strange label', 3);

/** Gives the API's answers, by path. */
async function use(url: string) {
  const json = async (path: string, init?: RequestInit) => (await fetch(url + path, init)).json();
  const post = (path: string, body: object) =>
    json(path, { method: 'POST', body: JSON.stringify(body), headers: { 'content-type': 'application/json' } });
  const upload = async (query: string, body: Uint8Array) =>
    (await json(`/v1/files?wait=200&${query}`, { method: 'POST', body })).records[0];

  const accepted = await upload('name=accepted.pdf', await invoicePdf(1, { lines: 1 }));
  const held = await upload('name=held.txt', Buffer.from('Brightwater Couriers Ltd\n\nINVOICE\n\nTotal   48.00 GBP\n'));
  await post('/v1/formats', { format: OWN_FORMAT });
  const document = documentOf(issuer, 1);
  const misread = await upload(`name=approved.pdf&format=${OWN_FORMAT.name}`, await renderPdf([document]));
  const data = corrected(misread.data, document);
  const approved = await post(`/v1/records/${misread.id}/approve`, { revision: 1, data, note: 'as printed' });
  assert.deepEqual([accepted.status, held.status, approved.status], ['accepted', 'needs_review', 'accepted']);
  await pRetry(async () => assert.equal((await json('/v1/report')).total.pagesBy.delivered, 2), { factor: 1 });

  const paths = [
    '/v1/search?order=oldest&status=needs_review',
    '/v1/search?q=brightwater',
    '/v1/lessons',
    `/v1/formats/${OWN_FORMAT.name}`,
    ...[accepted, held, approved].map(({ source }) => `/v1/files/${source.fileId}/audit`),
  ];
  return Promise.all(paths.map(async (path) => `${JSON.stringify({ path, answer: await json(path) })}\n`));
}

const server = sheaf('serve');
try {
  const answers = await use(await urlOnceStarted(server));
  server.kill();
  await server;
  // With the server stopped, it stays in the outbox. Only the lesson can read its cost centre.
  const waiting = documentOf(issuer, 0);
  writeFileSync(join(cwd, 'waiting.pdf'), await renderPdf([waiting]));
  assert.equal((await sheaf('publish', 'waiting.pdf', '--format', OWN_FORMAT.name)).exitCode, 0);

  const db = await openDatabase({ path: join(cwd, '.sheaf/sheaf.sqlite') }, { asItIs: true });
  const dump = await dumpOf(db).finally(() => db.destroy());
  assert(!dump.includes(basename(cwd)), 'The database names its own folder.');
  const migrations = parseLines<{ table: string; row: { name: string } }>(dump)
    .filter(({ table }) => table === 'kysely_migration')
    .map(({ row }) => row.name);

  mkdirSync(target);
  writeFileSync(join(target, 'database.jsonl'), dump);
  writeFileSync(join(target, 'answers.jsonl'), answers.join(''));
  writeFileSync(join(target, 'cost-centre.txt'), waiting.truth.cost_centre);
  for (const dialect of DIALECTS) writeFileSync(join(target, `${dialect}.sql`), await schemaOf(migrations, dialect));
  cpSync(join(cwd, '.sheaf/blobs'), join(target, 'blobs'), { recursive: true });
  const schemas = publicTopics.map(({ name, schema }) => [name, JSON.parse(schemaTextOf(schema))]);
  writeFileSync(PUBLISHED_SCHEMAS, JSON.stringify(Object.fromEntries(schemas)));
  await execa('biome', ['format', '--write', PUBLISHED_SCHEMAS], { cwd: ROOT, preferLocal: true });
  console.log(`Wrote test/releases/${VERSION} and the topics' schemas.`);
} finally {
  server.kill();
  rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
}
