import {
  type ColumnDataType,
  type CreateIndexBuilder,
  type CreateTableBuilder,
  type Kysely,
  type SchemaModule,
  sql,
} from 'kysely';

type Table = CreateTableBuilder<string, string>;
/** All of them `not null`. */
type Columns = Record<string, ColumnDataType>;

export interface Statement {
  execute(): Promise<unknown>;
}

export interface Builders {
  dialect: 'sqlite' | 'postgres';
  schema: SchemaModule;
  raw(text: string): Statement;
  keyed(name: string, key: string[], columns: Columns): Table;
  /** With an `id` that counts up. */
  numbered(name: string, columns: Columns): Table;
  index(table: string, ...columns: string[]): CreateIndexBuilder;
}

export function buildersFor(db: Kysely<unknown>, dialect: 'sqlite' | 'postgres'): Builders {
  const table = (name: string, columns: Columns): Table =>
    Object.entries(columns).reduce<Table>(
      (built, [column, type]) => built.addColumn(column, type, (definition) => definition.notNull()),
      db.schema.createTable(name),
    );
  return {
    dialect,
    schema: db.schema,
    raw: (text) => ({ execute: () => sql.raw(text).execute(db) }),
    keyed: (name, key, columns) => table(name, columns).addPrimaryKeyConstraint(`${name}_key`, key),
    numbered: (name, columns) =>
      dialect === 'sqlite'
        ? table(name, columns).addColumn('id', 'integer', (id) => id.primaryKey().autoIncrement())
        : table(name, columns).addColumn('id', 'bigserial', (id) => id.primaryKey()),
    index: (name, ...columns) => db.schema.createIndex(`${name}_by_${columns[0]}`).on(name).columns(columns),
  };
}
