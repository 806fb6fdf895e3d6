import { once } from 'node:events';
import { join } from 'node:path';
import { type Config, ConfigError } from '#contracts';
import { startChores } from '#operations';
import { fileOf, type Platform, runStages, submit, waitUntil } from '#runtime';
import { createMonitor, healthRoutes, serveHealth, watch } from '#runtime/monitor';
import { checkSinks } from '#services/sink';
import { files, lockExclusively, messages, records } from '#store';
import { allSavedFormats } from '#store/formats';
import { tuneEngine } from '#work';
import { withInstallation } from '../installation.js';
import { type CommonOptions, configOf } from '../options.js';
import { print, recordPrinter } from '../output.js';
import { SERVICE_NAMES, type ServiceName } from '../service-names.js';
import { stagesByService } from '../services.js';
import { stopSignal } from '../signals.js';

interface Options extends CommonOptions {
  port?: string;
  sample?: boolean;
}

/** Always the same delivery, so that a second start shows the same records and adds none. */
async function showSample(platform: Platform, signal: AbortSignal): Promise<void> {
  const { bytes } = await (await import('#samples')).samplePacket();
  const file = fileOf({
    id: 'sample',
    channel: 'sample',
    name: 'sample-packet.pdf',
    sha256: await platform.blobs.put(bytes),
  });
  await submit(platform, file);
  await waitUntil(platform, () => files.isDone(platform.db, file), { signal });
  const printRecord = recordPrinter();
  for (const record of await records.standing(platform.db, file)) await printRecord(record);
}

/** Returns the release. */
async function ownEmbeddedData({ config, db }: Platform): Promise<() => void> {
  const whenTaken = `Another \`sheaf serve\` is using ${config.dataDir}. Stop it, or set another dataDir.`;
  const release = await lockExclusively(join(config.dataDir, 'serve.lock'), whenTaken);
  await messages.endLeases(db);
  return release;
}

async function runServices(config: Config, names: readonly ServiceName[], withSample = false): Promise<void> {
  tuneEngine();
  const signal = stopSignal();
  const monitor = createMonitor(config);
  const wanted = new Set(names.flatMap((name) => stagesByService(config)[name]).map(({ name }) => name));

  const serveUntilStopped = async (platform: Platform): Promise<void> => {
    const release = config.database.url ? undefined : await ownEmbeddedData(platform);
    const saved = await allSavedFormats(platform.db);
    if (names.some((name) => !['sink', 'console'].includes(name))) {
      await platform.work.run('checkSettings', {
        ocr: names.includes('ocr'),
        savedNames: saved.map(({ name }) => name),
      });
    }
    await platform.blobs.check();
    if (names.includes('sink')) await checkSinks(config, saved);
    const metrics = await watch(platform, monitor, names);
    const running = await runStages(
      platform,
      platform.stages.filter(({ name }) => wanted.has(name)),
    );
    const chores = names.includes('reconcile') ? startChores(platform) : undefined;
    const isPolling = names.includes('ingest') && config.sources.length > 0;
    const sources = isPolling ? await (await import('#services/ingest/sources')).startSources(platform) : undefined;
    const health = healthRoutes(metrics, running.isReady);
    const server = names.includes('console')
      ? await (await import('#services/console')).startApi(platform, health)
      : await serveHealth(health, config.health);
    const besideApi = names.includes('console') && config.health.port > 0;
    const healthServer = besideApi ? await serveHealth(health, config.health) : undefined;
    monitor.log.info({ services: names, url: server.url, bus: platform.kafka ? 'kafka' : 'embedded' }, 'started');
    if (withSample) await showSample(platform, signal);
    if (names.includes('console')) await print(`Sheaf is serving at ${server.url}`);

    if (!signal.aborted) await once(signal, 'abort');
    monitor.log.info({}, 'stopping: finishing the work in hand');
    await Promise.all([server.stop(), sources?.stop(), chores?.stop(), running.stop()]);
    await Promise.all([healthServer?.stop(), metrics.stop()]);
    release?.();
  };
  await withInstallation(config, serveUntilStopped, monitor);
}

export async function serve(options: Options): Promise<void> {
  await runServices(await configOf(options, { 'http.port': options.port }), SERVICE_NAMES, options.sample);
}

export async function run(name: ServiceName, options: Options): Promise<void> {
  const config = await configOf(options, { [name === 'console' ? 'http.port' : 'health.port']: options.port });
  if (config.kafka.brokers.length === 0) {
    throw new ConfigError(
      'A stage runs alone only on Kafka. Set kafka.brokers (SHEAF_KAFKA_BROKERS), or use `sheaf serve`.',
    );
  }
  await runServices(config, [name]);
}
