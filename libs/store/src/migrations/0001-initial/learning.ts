import type { Builders, Statement } from '../builders.js';

export function statements({ keyed, index }: Builders): Statement[] {
  return [
    keyed('layouts', ['record_id'], {
      record_id: 'text',
      file_id: 'text',
      issuer: 'text',
      search: 'text',
      taught_at: 'bigint',
      layout: 'text',
    }),
    // With `search` in it, a search reads no layout.
    index('layouts', 'issuer', 'taught_at', 'search'),
    index('layouts', 'file_id'),
    keyed('layout_marks', ['mark', 'record_id'], { mark: 'text', record_id: 'text' }),
    index('layout_marks', 'record_id'),
    keyed('formats', ['name', 'version'], {
      name: 'text',
      version: 'integer',
      definition: 'text',
      saved_by: 'text',
      saved_at: 'bigint',
      is_retired: 'integer',
    }),
  ];
}
