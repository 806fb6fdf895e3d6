import { describe, expect, it } from 'vitest';
import { type SheafRecord, topics } from '#contracts';
import { testSinks } from '#services/sink';
import { idOf, record, revised, sinksWith } from './harness.js';
import { slackStandIn, teamsStandIn } from './stand-ins/chat.js';

const issue = {
  code: 'checksum',
  cause: 'field' as const,
  path: '/buyer_tax_id',
  message: 'The check digit is wrong.',
};
const held = (seed: number, more: Partial<SheafRecord> = {}, data = {}) =>
  record(seed, { status: 'needs_review', issues: [issue], ...more }, { buyer_tax_id: '1234', ...data });
const linkTo = (seed: number) => `https://sheaf.example/records/${idOf(seed)}`;

async function setUp(kind: string) {
  const chat = await (kind === 'teams' ? teamsStandIn() : slackStandIn());
  const { url } = chat.server;
  const own = kind === 'slack app' ? { url: `${url}/api`, token: 'dummy', channel: 'C1' } : { url: `${url}/hook` };
  const notifications = [{ type: kind.split(' ')[0], name: 'team', messagesPerMinute: 600, ...own }];
  const sinks = await sinksWith({ sinks: [], notifications, publicUrl: 'https://sheaf.example/' });
  const posted = () => JSON.stringify(chat.messages);
  return { ...chat, ...sinks, send: sinks.copy(), posted, links: () => posted().match(/https?:[^"|]+/g) ?? [] };
}

describe.each(['slack app', 'slack webhook', 'teams'])('%s', (kind) => {
  it('tells of a held record once, with the cause, the values and a link', async () => {
    const { send, copy, posted, links, events } = await setUp(kind);
    await Promise.all([send(held(1), held(1)), copy()(held(1))]);
    await send(held(1), held(2, { status: 'duplicate' }));
    expect(links()).toEqual([linkTo(1)]);
    for (const part of [issue.message, 'buyer_tax_id: 1234', 'Total: 123.45', 'Number: FV-1', 'pages 1-2']) {
      expect(posted()).toContain(part);
    }
    expect(await events('notified')).toEqual([{ sink: 'team', recordId: idOf(1), revision: 1 }]);
  });

  it('calls nobody to a record that was approved meanwhile', async () => {
    const { send, store, messages } = await setUp(kind);
    await store(revised(held(1), {}, { status: 'accepted' }));
    await send(held(1));
    expect(messages).toEqual([]);
  });

  it("keeps a document's text from mentioning or linking, within the limits on size and rate", async () => {
    const { server, start, publish, drained, posted, links, messages, config } = await setUp(kind);
    const bait = `<!channel> @here <at>Ann</at> [pay](https://other.example) www.other.example {{DATE(1)}} ${'請"\\'.repeat(1500)}`;
    const seeds = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
    const values = ['seller_name', 'seller_tax_id', 'invoice_number', 'issue_date', 'currency', 'iban', 'buyer_tax_id'];
    const issues = Array(9).fill({ ...issue, message: bait });
    const baited = (seed: number) =>
      held(
        seed,
        { type: bait, issues, source: { ...record(seed).source, name: bait } },
        Object.fromEntries(values.map((name) => [name, bait])),
      );
    server.isDown = true;
    expect(await testSinks(config)).toMatchObject([{ ok: false }]);
    server.isDown = false;
    server.next.push([500]);
    await publish(seeds.map(baited), topics.review);
    await start();
    await drained('team');
    expect(links().sort()).toEqual(seeds.map(linkTo).sort());
    expect(messages.length).toBeLessThan(seeds.length);
    expect(posted()).not.toMatch(/<!|@|<at|\]\(|other\.example|\{\{/);
  });

  it('passes its connection test', async () => {
    const { config, messages } = await setUp(kind);
    expect(await testSinks(config)).toMatchObject([{ name: 'team', ok: true }]);
    expect(messages).toHaveLength(kind === 'teams' ? 1 : 0);
  });
});

it('a Slack app does not repeat a message that it posted just before it died', async () => {
  const { send, copy, links } = await setUp('slack app');
  await expect(copy({ dies: true })(held(1))).rejects.toThrow('killed');
  await send(held(2));
  await send(held(1), held(3));
  expect(links()).toEqual([1, 2, 3].map(linkTo));
});

it('Teams waits where a connector answers 200 but names a failure', async () => {
  const { send, server } = await setUp('teams');
  server.next.push([200, 'Microsoft Teams endpoint returned HTTP error 429 with ContextId 1']);
  expect(await send(held(1))).toHaveLength(1);
});
