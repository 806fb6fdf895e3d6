import type { Kysely } from 'kysely';
import { buildersFor } from '../builders.js';

export async function up(db: Kysely<unknown>, dialect: 'sqlite' | 'postgres'): Promise<void> {
  const { keyed } = buildersFor(db, dialect);
  const statements = [
    keyed('source_marks', ['source', 'mark'], { source: 'text', mark: 'text' }),
    keyed('source_backlog', ['source', 'upload_id'], { source: 'text', upload_id: 'text', taken_at: 'bigint' }),
    keyed('source_leases', ['source'], { source: 'text', holder: 'text', until: 'bigint' }),
  ];
  for (const statement of statements) await statement.execute();
}
