import { DummyDriver, Kysely, PostgresDialect, SqliteDialect } from 'kysely';

export type Dialect = 'sqlite' | 'postgres';
export const DIALECTS: Dialect[] = ['sqlite', 'postgres'];

/** The statements that today's code runs for these migrations, one a line. */
export async function schemaOf(migrations: string[], dialect: Dialect) {
  const statements: string[] = [];
  const real = dialect === 'sqlite' ? new SqliteDialect({}) : new PostgresDialect({});
  const db = new Kysely({
    dialect: Object.assign(real, { createDriver: () => new DummyDriver() }),
    log: ({ query }) => void statements.push(`${query.sql};\n`),
  });
  for (const migration of migrations)
    await (await import(`../../libs/store/src/migrations/${migration}/index.ts`)).up(db, dialect);
  return statements.join('');
}
