import { join } from 'node:path';
import { type Config, ConfigError, type DestinationSettings } from '#contracts';
import { type Format, loadCatalogue } from '#formats';
import { openSink } from '#sinks';
import type { Destination } from './batch.js';

export interface SinkTest {
  name: string;
  type: string;
  ok: boolean;
  message: string;
}

export function configured({ sinks, notifications = [], dataDir }: Config): DestinationSettings[] {
  const fallback = { type: 'jsonl', name: 'default', path: join(dataDir, 'records.jsonl') } as const;
  const all = [...(sinks ?? [fallback]), ...notifications];
  const pathOf = (settings: DestinationSettings): string | undefined =>
    'path' in settings && settings.type !== 'pdf' ? settings.path : undefined;
  for (const [index, settings] of all.entries()) {
    const earlier = all.slice(0, index);
    if (earlier.some(({ name }) => name === settings.name)) {
      throw new ConfigError(`Two sinks are named "${settings.name}". Give each its own name.`);
    }
    if (pathOf(settings) && earlier.some((other) => pathOf(other) === pathOf(settings))) {
      throw new ConfigError(`Two sinks write to ${pathOf(settings)}. Give "${settings.name}" its own path.`);
    }
  }
  return all;
}

/** Templates may name the fields of `saved` formats too. */
export async function openDestination(
  settings: DestinationSettings,
  config: Config,
  saved: Format[],
): Promise<Destination> {
  const catalogue = await loadCatalogue(config.extraction);
  const formats = [...catalogue.all.map(({ format }) => format), ...saved];
  return { settings, catalogue, sink: await openSink(settings, formats, config) };
}

/** Throws a `ConfigError` for a wrong template or mapping. It connects to nothing, so a sink may be down at the start. */
export async function checkSinks(config: Config, saved: Format[] = []): Promise<void> {
  for (const settings of configured(config)) await (await openDestination(settings, config, saved)).sink.close?.();
}

/** Tries to reach each destination. */
export function testSinks(config: Config, saved: Format[] = []): Promise<SinkTest[]> {
  return Promise.all(
    configured(config).map(async (settings): Promise<SinkTest> => {
      const { name, type } = settings;
      try {
        const { sink } = await openDestination(settings, config, saved);
        return { name, type, ok: true, message: await sink.test().finally(() => sink.close?.()) };
      } catch (error) {
        const { message, code } = error as NodeJS.ErrnoException;
        return { name, type, ok: false, message: message || String(code) };
      }
    }),
  );
}
