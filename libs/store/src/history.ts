import type { Identity } from '#contracts';
import { preparedForAll } from './prepared.js';
import type { Db } from './tables.js';

export interface Claim {
  recordId: string;
  total: string | null;
  account: string | null;
}

const claimsOfOthers = preparedForAll((db, keys: string[], recordId: string) =>
  db
    .selectFrom('claims')
    .select(['record_id as recordId', 'total', 'account'])
    .where('key', 'in', keys)
    .where('record_id', '!=', recordId),
);

/** The other record that holds a document's number. */
export async function holderOf(db: Db, recordId: string, { claims }: Identity): Promise<Claim | undefined> {
  return (await claimsOfOthers(db, claims, recordId))[0];
}

const saveClaims = preparedForAll((db, keys: string[], { recordId, total, account }: Claim) =>
  db
    .insertInto('claims')
    .values(keys.map((key) => ({ key, record_id: recordId, total, account })))
    .onConflict((conflict) => conflict.column('key').doUpdateSet({ total, account })),
);

/** Claims a document's number for a record. If another record holds it, nothing is claimed and that one is returned. */
export async function claim(db: Db, recordId: string, identity: Identity): Promise<Claim | undefined> {
  const { claims, total, account } = identity;
  const holder = await holderOf(db, recordId, identity);
  if (!holder) await saveClaims(db, claims, { recordId, total, account });
  return holder;
}

export interface SellerHistory {
  isKnown: boolean;
  hasAccount: boolean;
  hasThisAccount: boolean;
}

const askOfSeller = preparedForAll((db, sellers: string[], account: string) => {
  const rows = db.selectFrom('sellers').select('seller').where('seller', 'in', sellers);
  return db.selectNoFrom((eb) => [
    eb.exists(rows).as('known'),
    eb.exists(rows.where('account', '>', '')).as('any'),
    eb.exists(rows.where('account', '=', account)).as('same'),
  ]);
});

/** What accepted records say of a seller. */
export async function sellerOf(db: Db, { sellers, account }: Identity): Promise<SellerHistory> {
  const answers = await askOfSeller(db, sellers, account ?? '');
  const holds = (answer: 'known' | 'any' | 'same'): boolean => answers.some((row) => row[answer]);
  return { isKnown: holds('known'), hasAccount: holds('any'), hasThisAccount: holds('same') };
}

const insertSellers = preparedForAll((db, sellers: string[], account: string, recordId: string) =>
  db
    .insertInto('sellers')
    .values(sellers.map((seller) => ({ seller, account, record_id: recordId })))
    .onConflict((conflict) => conflict.doNothing()),
);

export async function learnSeller(db: Db, recordId: string, { sellers, account }: Identity): Promise<void> {
  await insertSellers(db, sellers, account ?? '', recordId);
}

export async function unlearnSeller(db: Db, recordId: string): Promise<void> {
  await db.deleteFrom('sellers').where('record_id', '=', recordId).execute();
}

export async function freeClaims(db: Db, recordId: string): Promise<void> {
  await db.deleteFrom('claims').where('record_id', '=', recordId).execute();
}
