import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { Config } from '#contracts';
import { validatorOf } from '#contracts/validation';
import { loadConfig } from './load.js';

const folder = mkdtempSync(join(tmpdir(), 'sheaf-config-'));
afterAll(() => rmSync(folder, { recursive: true }));

function load(text: string | Buffer, environment = {}, overrides = {}) {
  const file = join(folder, 'sheaf.yaml');
  writeFileSync(file, text);
  return loadConfig({ file, environment, overrides });
}

it('lets flags win over the environment, and that over the file', async () => {
  const environment = { SHEAF_HTTP_PORT: '2', SHEAF_HEALTH_PORT: '2', SHEAF_KAFKA_BROKERS: 'a:1, b:2' };
  expect(
    await load('http: {port: 1}\nhealth: {port: 1}\nlog: {level: warn}', environment, { 'http.port': '3' }),
  ).toMatchObject({
    http: { port: 3 },
    health: { port: 2 },
    log: { level: 'warn' },
    kafka: { brokers: ['a:1', 'b:2'], prefix: 'sheaf' },
  });
});

it("counts paths from the file's folder, inside lists too", async () => {
  const config = await load('dataDir: data\nsinks:\n  - {type: jsonl, name: out, path: out.jsonl}');
  expect([config.dataDir, config.sinks[0].path]).toEqual([join(folder, 'data'), join(folder, 'out.jsonl')]);
});

it('keeps text as typed, in a file as Windows saves it', async () => {
  const text = '\ufeffkafka:\r\npdf:\r\n  passwords: [012345, 1e3, no, żółć]\r\n';
  expect((await load(Buffer.from(text, 'utf16le'))).pdf.passwords).toEqual(['012345', '1e3', 'no', 'żółć']);
});

it('reads a switch however it is spelled, in a file with the line ends of an old Mac', async () => {
  const text = 'checks:\r  holdFirstDocument: True\rsources:\r  - {type: s3, bucket: in, pathStyle: NO}\r';
  expect(await load(text, { SHEAF_KAFKA_TLS_ENABLED: 'on' })).toMatchObject({
    checks: { holdFirstDocument: true },
    sources: [{ pathStyle: false }],
    kafka: { tls: { enabled: true } },
  });
});

it('fills in environment variables', async () => {
  const variable = (name: string) => `$\{${name}}`;
  const text = `pdf:\n  passwords:\n    - ${variable('ONE')}\n    - $${variable('ONE')}`;
  expect((await load(text, { ONE: 'a: b' })).pdf.passwords).toEqual(['a: b', variable('ONE')]);
  await expect(load(text)).rejects.toThrow('ONE, which is not set');
});

it.each([
  ['kafka: {broker: [a:1]}', {}, 'Did you mean kafka.brokers?'],
  ['split: {mode: sideways}', {}, 'split.mode must be one of: auto, perPage, none'],
  ['split:\n  threshold: 0,8', {}, 'split.threshold must be number'],
  ['checks:\n  currencies: EUR, PLN', {}, 'such as [EUR, PLN]'],
  ['log: {level: warn}\nlog: {level: info}', {}, 'not valid YAML'],
  ['checks: {holdFirstDocument: perhaps}', {}, 'must be boolean'],
  ['kafka:\n  sasl:\n    password: !secret', {}, 'line 3: put a value that starts with ! in quotes'],
  ['pdf:\n  passwords: [*secret]', {}, 'line 2: put a value that starts with * in quotes'],
  ['', { SHEAF_KAFKA_BROKER: 'a:1' }, 'Did you mean SHEAF_KAFKA_BROKERS?'],
])('names what is wrong with %j %j', async (text, environment, message) => {
  await expect(load(text, environment)).rejects.toThrow(message);
});

it("ignores the variables that Kubernetes sets for a service named 'sheaf'", async () => {
  expect((await load('', { SHEAF_PORT: 'tcp://sheaf:80', SHEAF_SERVICE_HOST: 'sheaf' })).http.port).toBe(8080);
});

it('gives the sections that are not set the same defaults as the whole schema would', async () => {
  const { value } = validatorOf(Config, { useDefaults: true })({});
  expect(await loadConfig({ environment: {} })).toEqual({ ...value, dataDir: resolve('.sheaf') });
});
