import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { afterAll, expect, it } from 'vitest';
import { drawText, renderPdf, seededRandom } from '#samples';
import { readAmount, readDate, textKey } from '#values';
import { skipping } from '../parts/programs.js';
import { SMALL_MODEL, startLlama } from './support/llama.js';
import { sheafWith } from './support/setting.js';

const COUNT = Number(process.env.LOCAL_MODEL_DOCUMENTS ?? 50);
const llama = await startLlama().catch(skipping('the run against a real local model'));
afterAll(() => llama?.stop());

const FORMAT = `
name: ticket
fields:
  - { name: guest, type: text, required: true, description: The name of the person. }
  - { name: day, type: date, required: true, description: The date of the stay. }
  - { name: price, type: number, required: true, description: The sum of money. }
`;
const printed = { type: ['string', 'null'] };
const isSchemaValid = new Ajv({ allowUnionTypes: true }).compile({
  type: 'object',
  properties: { guest: printed, day: printed, price: printed },
  required: ['guest', 'day', 'price'],
  additionalProperties: false,
});

/** No value stands by a label, so only the model can read it. Every fifth has no price, and must not pass. */
function slip(seed: number) {
  const { pick, integer } = seededRandom(seed);
  const guest = `${pick(['Anna', 'Marek', 'Chloe', 'Tom', 'Ines'])} ${pick(['Weber', 'Nowak', 'Martin', 'Price', 'Rossi'])}`;
  const day = `${integer(13, 28)} ${pick(['March', 'May', 'June', 'October'])} 2024`;
  const price = seed % 5 === 0 ? undefined : `${integer(40, 400)}.${integer(10, 99)}`;
  const lines = [
    `Dear ${guest},`,
    `thank you for staying with us on ${day}.`,
    price ? `We are sending you a gift worth ${price} euros.` : 'We hope to see you again.',
    'Yours sincerely',
    `Hotel ${pick(['Aurora', 'Bellevue', 'Central'])}`,
  ];
  return { guest, day: readDate(day)[0], price: price && Number(price), text: lines.join('\n') };
}

it.skipIf(!llama)(
  `gets schema-valid JSON from ${SMALL_MODEL}, and passes nothing that is not printed`,
  { timeout: 3_600_000 },
  async () => {
    const sheaf = sheafWith({
      models: {
        small: {
          model: 'small',
          baseUrl: llama?.baseUrl,
          contextTokens: 4096,
          outputTokens: 200,
          concurrency: 1,
          timeoutSeconds: 600,
        },
      },
      ladder: { corrections: 1 },
      extraction: { format: 'ticket.yaml', trustedModels: ['small'] },
      split: { mode: 'none' },
    });
    sheaf.write('ticket.yaml', FORMAT);
    const slips = Array.from({ length: COUNT }, (_, index) => slip(index + 1));
    const names = await Promise.all(
      slips.map(async ({ text }, index) => sheaf.write(`${index}.pdf`, await renderPdf([{ pages: [drawText(text)] }]))),
    );

    const records = await sheaf.records('extract', ...names);

    expect(records).toHaveLength(COUNT);
    let validCount = 0;
    for (const { source } of records) {
      const [first] = (await sheaf.trail(source.fileId)).filter(({ event }) => event === 'provider_call');
      const { reply } = (first?.details.blobs ?? {}) as { reply?: string };
      const kept =
        reply && JSON.parse(readFileSync(join(sheaf.folder, '.sheaf/blobs', reply.slice(0, 2), reply), 'utf8'));
      if (kept?.json && isSchemaValid(JSON.parse(kept.text))) validCount += 1;
    }
    const passed = records.flatMap(({ valid, data }, index) =>
      valid ? [{ data, truth: slips[index] as ReturnType<typeof slip> }] : [],
    );
    const right = passed.filter(
      ({ data, truth }) => data.guest === truth.guest && data.day === truth.day && data.price === truth.price,
    );
    console.log(
      `${COUNT} documents: ${validCount} first replies were schema-valid, ${passed.length} records were valid, ${right.length} of them right.`,
    );

    expect(validCount / COUNT).toBeGreaterThanOrEqual(0.9);
    expect(passed.length).toBeGreaterThan(0);
    for (const { data, truth } of passed) {
      expect(textKey(truth.text)).toContain(textKey(String(data.guest)));
      expect(data.day).toBe(truth.day);
      expect(truth.text.split(/\s/).flatMap((word) => readAmount(word))).toContain(data.price);
      expect(truth.price).toBeDefined();
    }
  },
);
