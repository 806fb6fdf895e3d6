import type { Kysely } from 'kysely';
import { buildersFor } from '../builders.js';
import * as learning from './learning.js';
import * as listings from './listings.js';
import * as paidCalls from './paid-calls.js';
import * as pipeline from './pipeline.js';
import * as sinks from './sinks.js';
import * as sources from './sources.js';
import * as totals from './totals.js';

export async function up(db: Kysely<unknown>, dialect: 'sqlite' | 'postgres'): Promise<void> {
  const builders = buildersFor(db, dialect);
  const parts = [pipeline, paidCalls, sources, sinks, listings, learning, totals];
  for (const statement of parts.flatMap((part) => part.statements(builders))) await statement.execute();
}
