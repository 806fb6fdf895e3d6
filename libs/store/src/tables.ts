import type { Generated, Insertable, Kysely } from 'kysely';

/** JSON is kept as text and times as epoch milliseconds, so that one set of queries serves SQLite and PostgreSQL. */
export interface Tables {
  files: {
    id: string;
    upload_id: string;
    generation: number;
    status: 'received' | 'working' | 'done' | 'erased';
    ref: string;
    received_at: number;
    moved_at: number;
    redrives: number;
  };
  /** Blobs go by content, so one may serve several files. */
  file_blobs: { file_id: string; sha256: string };
  messages: {
    id: Generated<number>;
    queue: string;
    file_id: string;
    topic: string;
    key: string;
    value: Uint8Array;
    headers: string;
    delivery_id: string;
    sent_at: number;
    attempts: number;
    due_at: number;
    leased_until: number;
  };
  attempts: { stage: string; delivery_id: string; count: number };
  gathers: {
    file_id: string;
    generation: number;
    name: string;
    expected: number;
    received: number;
    fired: number;
    version: number;
  };
  parts: { file_id: string; generation: number; name: string; position: number; value: string };
  scans: { file_id: string; generation: number; page: number; state: 'waiting' | 'released' | 'read' };
  counters: { name: string; value: number };
  records: {
    sequence: number;
    id: string;
    revision: number;
    is_current: number;
    file_id: string;
    upload_id: string;
    status: string;
    duplicate_of: string | null;
    record: string;
    basis: string;
  };
  /** One for each record that stands, with what lists filter and sort by. */
  listings: {
    sequence: number;
    status: string;
    queue: string | null;
    type: string;
    buyer: string;
    issuer: string;
    causes: string;
    issued: string;
    due: string;
    words: string;
    summary: string;
  };
  viewers: { subject: string; tab: string; name: string; until: number };
  claims: { key: string; record_id: string; total: string | null; account: string | null };
  sellers: { seller: string; account: string; record_id: string };
  audit_events: { id: Generated<number>; file_id: string; event: string };
  dead_letters: { stage: string; delivery_id: string; file_id: string; letter: string };
}

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>;

export type NewRow<Table extends keyof Tables> = Insertable<Tables[Table]>;
