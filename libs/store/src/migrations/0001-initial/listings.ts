import type { Builders, Statement } from '../builders.js';

const WORD_INDEX = {
  sqlite: [
    "create virtual table listing_words using fts5(words, content=listings, content_rowid=sequence, detail=none, columnsize=0, tokenize='ascii')",
    // Otherwise an erased document's words would stay in the index until its next merge.
    "insert into listing_words(listing_words, rank) values ('secure-delete', 1)",
    'create trigger listing_added after insert on listings begin insert into listing_words(rowid, words) values (new.sequence, new.words); end',
    "create trigger listing_removed after delete on listings begin insert into listing_words(listing_words, rowid, words) values ('delete', old.sequence, old.words); end",
  ],
  postgres: ["create index listings_by_words on listings using gin (array_to_tsvector(string_to_array(words, ' ')))"],
};

export function statements({ keyed, index, schema, raw, dialect }: Builders): Statement[] {
  const ofQueue = (name: string, ...columns: string[]) =>
    schema
      .createIndex(`listings_by_${name}`)
      .on('listings')
      .columns(['queue', ...columns])
      .where('queue', 'is not', null);
  return [
    keyed('listings', ['sequence'], {
      // In SQLite only an `integer` key is the row's own id, by which the word index finds it.
      sequence: dialect === 'sqlite' ? 'integer' : 'bigint',
      status: 'text',
      type: 'text',
      buyer: 'text',
      issuer: 'text',
      causes: 'text',
      issued: 'text',
      due: 'text',
      words: 'text',
      summary: 'text',
    }).addColumn('queue', 'text'),
    index('listings', 'status', 'sequence'),
    index('listings', 'type', 'sequence'),
    index('listings', 'issued', 'sequence'),
    ofQueue('queue_and_age', 'sequence'),
    ofQueue('queue_and_due', 'due', 'sequence'),
    ofQueue('queue_and_buyer', 'buyer', 'due', 'sequence'),
    ofQueue('queue_and_issuer', 'issuer', 'causes', 'buyer', 'sequence'),
    keyed('viewers', ['subject', 'tab'], { subject: 'text', tab: 'text', name: 'text', until: 'bigint' }),
    ...WORD_INDEX[dialect].map(raw),
  ];
}
