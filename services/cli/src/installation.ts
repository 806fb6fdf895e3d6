import { mkdir } from 'node:fs/promises';
import type { Config } from '#contracts';
import { type Monitor, openPlatform, type Platform, quietMonitor } from '#runtime';
import { startWorkPool } from '#work';
import { cannotWrite } from './output.js';
import { stagesByService } from './services.js';

/** Opens the lasting state that the config names. It can be used beside a running `sheaf serve`. */
export async function openInstallation(config: Config, monitor: Monitor = quietMonitor): Promise<Platform> {
  await mkdir(config.dataDir, { recursive: true, mode: 0o700 }).catch(cannotWrite(`${config.dataDir} (dataDir)`));
  const work = startWorkPool(config);
  const platform = await openPlatform({ config, work, monitor, stages: Object.values(stagesByService(config)).flat() });
  return { ...platform, close: async () => void (await Promise.all([work.close(), platform.close()])) };
}

export async function withInstallation(
  config: Config,
  use: (platform: Platform) => Promise<void>,
  monitor?: Monitor,
): Promise<void> {
  const platform = await openInstallation(config, monitor);
  try {
    await use(platform);
  } finally {
    await platform.close();
  }
}
