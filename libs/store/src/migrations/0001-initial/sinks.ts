import type { Builders, Statement } from '../builders.js';

export function statements({ keyed, index }: Builders): Statement[] {
  return [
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
}
