import { join } from 'node:path';
import { describe, expect, inject, it, onTestFinished, vi } from 'vitest';
import { InputError, topics } from '#contracts';
import { defineStage, fileOf, gather, openPlatform, quietMonitor, runStages, type Stage, submit } from '#runtime';
import { loadConfig } from '#runtime/config';
import { attempts, files, messages, openDatabase, records, scans, trail } from '#store';
import { storedRecord } from '../console/stored-records.js';
import { freshDatabase, temporaryFolder } from '../support/sheaf.js';

const file = fileOf({ id: 'one', name: 'a.pdf', channel: 'test', sha256: 'a'.repeat(64) });
const monitor = { ...quietMonitor, log: { ...quietMonitor.log, error() {} } };

for (const database of ['SQLite', 'PostgreSQL']) {
  describe.skipIf(database === 'PostgreSQL' && !inject('postgres'))(`on ${database}`, () => {
    async function platformWith(...stages: Stage[]) {
      const url = database === 'PostgreSQL' ? await freshDatabase() : undefined;
      const overrides = {
        dataDir: temporaryFolder(),
        'database.url': url,
        'retries.attempts': 3,
        'retries.firstDelayMs': 1,
      };
      const config = await loadConfig({ overrides, environment: {} });
      const platform = await openPlatform({ config, work: { size: 1 }, monitor, stages });
      onTestFinished(() => platform.close());
      const run = async () => {
        const running = await runStages(platform, stages);
        onTestFinished(() => running.stop());
      };
      return { ...platform, run };
    }
    const stage = (parts: Partial<Stage>) =>
      defineStage({ name: 'test', consumes: topics.uploads, handle: async () => {}, ...parts });
    const queued = ({ db }) => db.selectFrom('messages').selectAll().execute();

    it('migrates once, however many start together', async () => {
      const location =
        database === 'PostgreSQL' ? { url: await freshDatabase() } : { path: join(temporaryFolder(), 'db') };
      const opened =
        database === 'PostgreSQL'
          ? await Promise.all([1, 2, 3].map(() => openDatabase(location)))
          : [await openDatabase(location), await openDatabase(location)];
      expect(await Promise.all(opened.map((db) => files.add(db, file, 'received')))).toContain(true);
      await Promise.all(opened.map((db) => db.destroy()));
    });

    it('commits state and messages together or not at all, and a replay adds nothing', async () => {
      const platform = await platformWith(stage({}));
      const failing = platform.transaction(async (db, emit) => {
        await files.add(db, file, 'received');
        emit(topics.uploads, { file });
        throw new Error('no');
      });
      await expect(failing).rejects.toThrow('no');
      expect([await files.find(platform.db, file.id), await queued(platform)]).toEqual([undefined, []]);
      await Promise.all([submit(platform, file), submit(platform, file)]);
      expect(await queued(platform)).toHaveLength(1);
    });

    it('a write that fails undoes its whole transaction, and gives its own error', async () => {
      const platform = await platformWith(stage({}));
      const failing = platform.transaction(async (db, emit) => {
        await files.add(db, file, 'received');
        await trail.addEvent(db, { fileId: null, at: '', event: 'test', details: {} });
        emit(topics.uploads, { file });
      });
      await expect(failing).rejects.toThrow(/not.null/i);
      expect([await files.find(platform.db, file.id), await queued(platform)]).toEqual([undefined, []]);
      await submit(platform, file);
      expect(await queued(platform)).toHaveLength(1);
    });

    it("a lease and a Kafka attempt tell the file's generation of the moment", async () => {
      const { db, ...platform } = await platformWith(stage({}));
      await submit(platform, file);
      await files.update(db, { ...file, generation: 3 }, 'working');
      const [{ envelope, generation }] = await messages.lease(db, { queue: 'test', most: 1, until: Date.now() });
      expect(generation).toBe(3);
      await attempts.begin(db, 'test', envelope);
      expect(await attempts.begin(db, 'test', envelope)).toEqual({ attempts: 2, generation: 3 });
      expect(await attempts.begin(db, 'other', { ...envelope, key: '' })).toEqual({ attempts: 1, generation: null });
    });

    it("gives an archive's standing records by file and page, however many and in whatever order they came", async () => {
      const { db } = await platformWith();
      const places = Array.from({ length: 70 }, (_, index) => [`${index % 2}.pdf`, 70 - index]);
      for (const [index, [path, page]] of places.entries()) {
        const { record, basis } = storedRecord(`r${index}`, {});
        const source = { ...record.source, fileId: path, path, pages: [page, page] };
        const status = page === 1 ? 'superseded' : 'accepted';
        await records.append(db, index + 1, {
          record: { ...record, status, source },
          basis: { ...basis, uploadId: file.id },
        });
      }
      const found = (await records.standing(db, file)).map(({ source }) => [source.path, source.pages[0]]);
      expect(found).toEqual(places.slice(0, -1).sort((a, b) => a[0].localeCompare(b[0]) || a[1] - b[1]));
    });

    it('leases each message to one of several rivals', async () => {
      const platform = await platformWith(stage({}));
      await platform.transaction(async (_db, emit) => {
        for (let count = 0; count < 40; count++) emit(topics.uploads, { file });
      });
      const take = () => messages.lease(platform.db, { queue: 'test', most: 7, until: Date.now() + 60_000 });
      const ids = [];
      for (let round = 0; round < 6; round++)
        ids.push(...(await Promise.all([take(), take(), take()])).flat().map(({ id }) => id));
      expect([ids.length, new Set(ids).size]).toEqual([40, 40]);
    });

    it('a gather fires once, whatever the order and the repeats, and not for an older generation', async () => {
      const platform = await platformWith();
      await files.add(platform.db, { ...file, generation: 2 }, 'working');
      const concluded = vi.fn(async (_parts: string[]) => {});
      const arrive = async (position: number, generation = 2) => {
        const gathered = await gather(platform, {
          file: { ...file, generation },
          name: 'pages',
          expected: 3,
          parts: [[position, `part ${position}`]],
          blobs: [],
        });
        await gathered?.fire(() => concluded(gathered.parts));
      };
      await Promise.all([1, 2, 3].map((position) => arrive(position, 1)));
      await Promise.all([3, 1, 1, 3].map((position) => arrive(position)));
      expect(concluded).not.toHaveBeenCalled();
      await Promise.all([2, 2, 1, 2].map((position) => arrive(position)));
      expect(concluded.mock.calls).toEqual([[['part 1', 'part 2', 'part 3']]]);
    });

    it('a replaced part fires the gather again, and outranks a slower handler', async () => {
      const platform = await platformWith();
      await files.add(platform.db, file, 'working');
      const arrive = (part: string) =>
        gather(platform, {
          file,
          name: 'documents',
          expected: 1,
          parts: [[0, part]],
          blobs: [],
          replaces: (stored) => stored === 'parked' && part !== stored,
        });
      const concluded = [];
      for (const gathered of [await arrive('parked'), await arrive('real')])
        await gathered.fire(async () => void concluded.push(gathered.parts));
      expect([concluded, await arrive('parked')]).toEqual([[['real']], undefined]);
    });

    it('releases scanned pages in a window, each once', async () => {
      const { db } = await platformWith();
      expect(await scans.queue(db, file, [2, 4, 6, 8], 2)).toEqual([2, 4]);
      expect(await scans.queue(db, file, [2, 4, 6, 8], 2)).toEqual([]);
      const next = [];
      for (const page of [4, 4, 2, 6, 8]) next.push(await scans.advance(db, file, page));
      expect(next).toEqual([6, undefined, 8, undefined, undefined]);
    });

    it.each([
      ['a fault that passes', [new Error('blip')], 2, undefined, 0],
      ['a fault that lasts', Array(9).fill(new Error('down')), 3, 'stage_failed', 1],
      ['bad input', [new InputError('corrupt_file', 'cut short')], 1, 'corrupt_file', 0],
    ])('deals with %s', async (_name, errors, tries, code, letters) => {
      const handle = vi.fn(async () => {
        if (errors[handle.mock.calls.length - 1]) throw errors[handle.mock.calls.length - 1];
      });
      const giveUp = vi.fn(async () => {});
      const platform = await platformWith(stage({ handle, giveUp }));
      await submit(platform, file);
      await platform.run();
      await expect.poll(() => queued(platform)).toEqual([]);
      expect([handle.mock.calls.length, giveUp.mock.calls[0]?.[1].code]).toEqual([tries, code]);
      expect(await trail.deadLetters(platform.db)).toHaveLength(letters);
    });

    it('gives up, untried, on a message whose process died on every attempt', async () => {
      const [handle, giveUp] = [vi.fn(), vi.fn()];
      const platform = await platformWith(stage({ handle, giveUp }));
      await submit(platform, file);
      for (let death = 0; death < 3; death++) await messages.lease(platform.db, { queue: 'test', most: 1, until: 1 });
      await platform.run();
      await expect.poll(() => trail.deadLetters(platform.db)).toMatchObject([{ fileId: file.id }]);
      expect([handle.mock.calls.length, giveUp.mock.calls.length]).toEqual([0, 1]);
    });

    it('counts no attempt against a message for a full disk', async () => {
      const handle = () => Promise.reject(Object.assign(new Error('full'), { code: 'ENOSPC' }));
      const platform = await platformWith(stage({ handle, giveUp: vi.fn() }));
      await submit(platform, file);
      await platform.run();
      await expect
        .poll(async () => (await queued(platform)).filter(({ due_at }) => due_at > 0))
        .toMatchObject([{ attempts: 0 }]);
    });
  });
}
