import type { Kysely } from 'kysely';
import { buildersFor } from '../builders.js';

export async function up(db: Kysely<unknown>, dialect: 'sqlite' | 'postgres'): Promise<void> {
  const { keyed, index } = buildersFor(db, dialect);
  const statements = [
    keyed('sink_deliveries', ['sink', 'record_id'], {
      sink: 'text',
      record_id: 'text',
      file_id: 'text',
      revision: 'integer',
      outcome: 'text',
      is_there: 'integer',
    })
      .addColumn('place', 'text')
      .addColumn('memo', 'text'),
    index('sink_deliveries', 'place', 'sink'),
    index('sink_deliveries', 'file_id'),
    keyed('sink_turns', ['sink'], { sink: 'text', holder: 'text', until: 'bigint' }),
  ];
  for (const statement of statements) await statement.execute();
}
