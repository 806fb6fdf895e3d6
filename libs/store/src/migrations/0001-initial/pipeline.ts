import type { Kysely } from 'kysely';
import { buildersFor } from '../builders.js';

export async function up(db: Kysely<unknown>, dialect: 'sqlite' | 'postgres'): Promise<void> {
  const { keyed, numbered, index } = buildersFor(db, dialect);
  const ofFile = { file_id: 'text', generation: 'integer' } as const;

  const statements = [
    keyed('files', ['id'], {
      id: 'text',
      upload_id: 'text',
      generation: 'integer',
      status: 'text',
      ref: 'text',
      received_at: 'bigint',
      moved_at: 'bigint',
      redrives: 'integer',
    }),
    index('files', 'upload_id', 'status'),
    index('files', 'status', 'received_at'),
    index('files', 'received_at', 'id'),
    keyed('file_blobs', ['file_id', 'sha256'], { file_id: 'text', sha256: 'text' }),
    index('file_blobs', 'sha256'),
    numbered('messages', {
      queue: 'text',
      file_id: 'text',
      topic: 'text',
      key: 'text',
      value: dialect === 'sqlite' ? 'blob' : 'bytea',
      headers: 'text',
      delivery_id: 'text',
      sent_at: 'bigint',
      attempts: 'integer',
      due_at: 'bigint',
      leased_until: 'bigint',
    }),
    index('messages', 'queue', 'id'),
    index('messages', 'file_id'),
    keyed('attempts', ['stage', 'delivery_id'], { stage: 'text', delivery_id: 'text', count: 'integer' }),
    keyed('gathers', ['file_id', 'generation', 'name'], {
      ...ofFile,
      name: 'text',
      expected: 'integer',
      received: 'integer',
      fired: 'integer',
      version: 'integer',
    }),
    keyed('parts', ['file_id', 'generation', 'name', 'position'], {
      ...ofFile,
      name: 'text',
      position: 'integer',
      value: 'text',
    }),
    keyed('scans', ['file_id', 'generation', 'page'], { ...ofFile, page: 'integer', state: 'text' }),
    index('scans', 'file_id', 'generation', 'state', 'page'),
    keyed('counters', ['name'], { name: 'text', value: 'bigint' }),
    keyed('records', ['sequence'], {
      sequence: 'bigint',
      id: 'text',
      revision: 'integer',
      is_current: 'integer',
      file_id: 'text',
      upload_id: 'text',
      status: 'text',
      record: 'text',
      basis: 'text',
    }).addColumn('duplicate_of', 'text'),
    index('records', 'id', 'revision').unique(),
    index('records', 'file_id'),
    index('records', 'upload_id'),
    index('records', 'duplicate_of'),
    index('records', 'status', 'sequence'),
    keyed('claims', ['key'], { key: 'text', record_id: 'text' })
      .addColumn('total', 'text')
      .addColumn('account', 'text'),
    index('claims', 'record_id'),
    keyed('sellers', ['seller', 'account', 'record_id'], { seller: 'text', account: 'text', record_id: 'text' }),
    index('sellers', 'record_id'),
    numbered('audit_events', { file_id: 'text', event: 'text' }),
    index('audit_events', 'file_id'),
    keyed('dead_letters', ['stage', 'delivery_id'], {
      stage: 'text',
      delivery_id: 'text',
      file_id: 'text',
      letter: 'text',
    }),
    index('dead_letters', 'file_id'),
  ];
  for (const statement of statements) await statement.execute();
}
