import type { Builders, Statement } from '../builders.js';

export function statements({ keyed }: Builders): Statement[] {
  const measured = { provider: 'text', stage: 'text', type: 'text', outcome: 'text', measure: 'text' } as const;
  return [
    keyed('tallies', ['day', 'name', 'key'], { day: 'text', name: 'text', key: 'text', count: 'bigint' }),
    keyed('daily_costs', ['day', 'provider', 'sku', 'stage', 'type', 'outcome'], {
      day: 'text',
      provider: 'text',
      sku: 'text',
      stage: 'text',
      type: 'text',
      outcome: 'text',
      calls: 'bigint',
      unpriced_calls: 'bigint',
      nano_usd: 'bigint',
      atto_usd: 'bigint',
    }),
    keyed('ledger_totals', Object.keys(measured), { ...measured, value: 'double precision' }),
  ];
}
