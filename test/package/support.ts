import { cpSync, lstatSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { parseLines, ROOT, summaryOf, temporaryFolder } from '../support/sheaf.js';

/** Of the sample packet. */
export const RECORDS = [
  '1-1 accepted',
  '2-3 accepted',
  '4-4 accepted',
  '5-5 accepted',
  '6-6 unsupported',
  '7-7 needs_review',
];

/** A user's: without what `npm run` adds, which would lead back to this checkout. */
export const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(SHEAF_|VITEST|NODE_ENV|npm_config_(local_|global_)?prefix)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.includes('node_modules'))
    .join(':'),
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
  SHEAF_HTTP_PORT: '0',
};

export const shell = (cwd: string, line: string, env = {}, options = {}) =>
  execa('bash', ['-ec', line], { cwd, env: { ...USER_ENV, ...env }, extendEnv: false, ...options });

/** Runs a server until the test ends, and gives what it had printed by the line that matches. */
export async function untilPrinted(pattern: RegExp, cwd: string, line: string, env = {}, options = {}) {
  const server = shell(cwd, line, env, { ...options, reject: false, detached: true });
  onTestFinished(async () => {
    if (server.exitCode === null) process.kill(-server.pid, 'SIGINT');
    await server;
  });
  let printed = '';
  for await (const output of createInterface(server.stdout)) {
    printed += `${output}\n`;
    if (!pattern.test(output)) continue;
    server.stdout.resume();
    return printed;
  }
  throw new Error(`${line} ended:\n${printed}${(await server).stderr}`);
}

export const urlIn = (printed: string) => printed.match(/serving at (\S+)/)[1];

/** A repository of the working tree, so that no build here disturbs the other tests. */
export async function freshClone() {
  const folder = temporaryFolder();
  // .gitignore names only folders. `npm ci` would follow a copied link, and empty the folder behind it.
  const ignored = ['--exclude-standard', '--exclude=node_modules', '--exclude=.parts'];
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', ...ignored], { cwd: ROOT });
  for (const path of stdout
    .split('\0')
    .filter((name) => name && lstatSync(join(ROOT, name), { throwIfNoEntry: false }))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    cpSync(join(ROOT, path), join(folder, path), { verbatimSymlinks: true, recursive: true });
  }
  await shell(
    folder,
    'git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm Test',
  );
  return folder;
}

/** The page, and all that it and its scripts and styles name. */
export async function expectTheConsoleAt(url: string) {
  const seen = new Set([`${url}/`]);
  for (const address of seen) {
    const answer = await fetch(address);
    const type = answer.headers.get('content-type');
    // A missing file must not pass as the page that every other path gives.
    expect([address, answer.status, type.includes('html')]).toEqual([address, 200, address === `${url}/`]);
    const text = /html|css|javascript/.test(type) ? await answer.text() : '';
    for (const [, path] of text.matchAll(/["(](\.{0,2}\/[\w./-]+\.(?:js|css|svg|woff2))[")]/g))
      seen.add(new URL(path, address).href);
  }
  expect([...seen].join()).toMatch(/(?=.*\.js)(?=.*\.css)/);
}

/** `sheaf` must be on the PATH of `env`. */
export async function expectSheafToWork(cwd: string, env: object, options = {}) {
  const sheaf = async (line: string) => (await shell(cwd, `sheaf ${line}`, env, options)).stdout;
  await sheaf('sample packet.pdf');
  expect(summaryOf(parseLines(await sheaf('extract --json packet.pdf')))).toEqual(RECORDS);
  const pages = parseLines<{ method: string }>(await sheaf('text --json packet.pdf'));
  expect(pages.map(({ method }) => method)).toContain('ocr');
  expect(await sheaf('doctor')).toContain('neural OCR engine');

  const url = urlIn(await untilPrinted(/serving at/, cwd, 'exec sheaf serve', env, options));
  await expectTheConsoleAt(url);
  const upload = await shell(cwd, `curl -sS -F file=@packet.pdf '${url}/v1/files?wait=200'`);
  expect(summaryOf(JSON.parse(upload.stdout).records)).toEqual(RECORDS);
}
