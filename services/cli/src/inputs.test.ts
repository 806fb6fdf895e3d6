import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { filesIn } from './inputs.js';

test('a link to a folder is followed, but not one that leads back', async () => {
  const root = mkdtempSync(join(tmpdir(), 'sheaf-inputs-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ['inbox', 'archive']) {
    mkdirSync(join(root, folder));
    writeFileSync(join(root, folder, 'a.pdf'), '');
    symlinkSync(join(root, 'inbox'), join(root, folder, 'back'));
  }
  symlinkSync(join(root, 'archive'), join(root, 'inbox/old'));
  expect(await filesIn([join(root, 'inbox')])).toEqual([join(root, 'inbox/a.pdf'), join(root, 'inbox/old/a.pdf')]);
});
