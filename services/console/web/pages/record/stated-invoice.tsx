import type { VNode } from 'preact';
import type { DocumentData } from '#contracts';
import { typeName } from '../../ui/index.js';
import { valueAt } from './draft.js';
import { AMOUNTS, nameOf, shown } from './fields.js';

const FACTS = [
  'issue_date',
  'sale_date',
  'due_date',
  'currency',
  'order_number',
  'corrected_invoice_number',
  'ksef_number',
];
const PAYMENT = ['payee_name', 'iban', 'payment_method', 'reverse_charge', 'split_payment'];

/** A bare e-invoice, laid out as its paper twin would be. */
export function StatedInvoice({ type, data, active }: { type: string; data: DocumentData; active?: string }): VNode {
  const has = (path: string): boolean => ![null, false].includes(valueAt(data, path) as null);
  const value = (path: string): VNode => {
    const text = shown(valueAt(data, path), path.split('/').at(-1) ?? '');
    return path === active ? <mark>{text}</mark> : <span>{text}</span>;
  };
  const facts = (names: string[]): VNode => (
    <dl>
      {names
        .filter((name) => has(`/${name}`))
        .map((name) => (
          <div key={name} class={name}>
            <dt>{nameOf(name)}</dt>
            <dd>{value(`/${name}`)}</dd>
          </div>
        ))}
    </dl>
  );
  const party = (role: string): VNode => (
    <div class="party">
      <span class="label">{nameOf(`${role}_name`)}</span>
      <strong>{value(`/${role}_name`)}</strong>
      {value(`/${role}_address`)}
      {value(`/${role}_tax_id`)}
    </div>
  );
  const table = (list: 'line_items' | 'tax_breakdown'): VNode | false => {
    const columns = Object.keys(data[list][0] ?? {}).filter((name) =>
      data[list].some((_, row) => has(`/${list}/${row}/${name}`)),
    );
    const classOf = (name: string): string | undefined =>
      ['description', 'unit'].includes(name) ? undefined : 'number';
    return (
      columns.length > 0 && (
        <table class="table" aria-label={nameOf(list)}>
          <thead>
            <tr>
              {columns.map((name) => (
                <th key={name} scope="col" class={classOf(name)}>
                  {nameOf(name)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {data[list].map((_, row) => (
              <tr key={row}>
                {columns.map((name) => (
                  <td key={name} class={classOf(name)}>
                    {value(`/${list}/${row}/${name}`)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )
    );
  };
  return (
    <article class="sheet stated">
      <div class="columns">
        <h2>
          {typeName(type)} {value('/invoice_number')}
        </h2>
        {facts(FACTS)}
        {party('seller')}
        {party('buyer')}
      </div>
      {table('line_items')}
      <div class="columns">
        <div>{table('tax_breakdown')}</div>
        {facts(Object.keys(data).filter((name) => AMOUNTS.test(name)))}
      </div>
      {facts(PAYMENT)}
    </article>
  );
}
