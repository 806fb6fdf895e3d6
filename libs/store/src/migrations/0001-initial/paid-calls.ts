import type { Builders, Statement } from '../builders.js';

export function statements({ keyed, numbered, index }: Builders): Statement[] {
  return [
    numbered('ledger', {
      at: 'bigint',
      outcome: 'text',
      provider: 'text',
      sku: 'text',
      batch: 'integer',
      stage: 'text',
      type: 'text',
      file_id: 'text',
      first_page: 'integer',
      last_page: 'integer',
      region: 'text',
      run: 'text',
      call_key: 'text',
      charge: 'text',
    }),
    index('ledger', 'at'),
    index('ledger', 'file_id', 'first_page'),
    index('ledger', 'call_key', 'file_id'),
    keyed('spending', ['day', 'sku'], { day: 'text', sku: 'text', nano_usd: 'bigint', units: 'bigint' }),
    keyed('paid_calls', ['key'], { key: 'text', phase: 'text', state: 'text' }),
    index('paid_calls', 'phase'),
  ];
}
