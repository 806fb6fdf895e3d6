import type { Builders, Statement } from '../builders.js';

export function statements({ keyed }: Builders): Statement[] {
  return [
    keyed('source_marks', ['source', 'mark'], { source: 'text', mark: 'text' }),
    keyed('source_backlog', ['source', 'upload_id'], { source: 'text', upload_id: 'text', taken_at: 'bigint' }),
    keyed('source_leases', ['source'], { source: 'text', holder: 'text', until: 'bigint' }),
  ];
}
