import { testSinks } from '#services/sink';
import { savedFormatsIn } from './database.js';
import { failure, ok, type Probe, reasonOf } from './finding.js';

const PROVIDER_TIMEOUT_MS = 30_000;

export const sources: Probe = {
  part: 'sources',
  settings: 'sources',
  async run(config) {
    if (config.sources.length === 0) return [];
    return (await (await import('#services/ingest/sources')).checkSources(config)).map(({ name, problem }) =>
      problem ? failure(`source ${name}`, 'its entry in sources', problem) : ok(`source ${name}`, 'It can be read.'),
    );
  },
};

export const sinks: Probe = {
  part: 'sinks',
  settings: 'sinks and notifications',
  run: async (config) =>
    (await testSinks(config, await savedFormatsIn(config))).map(({ name, ok: works, message }) =>
      works ? ok(`sink ${name}`, message) : failure(`sink ${name}`, 'its entry in sinks or notifications', message),
    ),
};

export const providers: Probe = {
  part: 'providers',
  settings: 'models, cloud, ladder and remote',
  async run(config) {
    if (Object.keys({ ...config.models, ...config.cloud }).length === 0) return [];
    const { models, clouds } = await (await import('#providers')).openProviders(config);
    return Promise.all(
      [...models, ...clouds].map(([name, provider]) =>
        provider.test({ signal: AbortSignal.timeout(PROVIDER_TIMEOUT_MS) }).then(
          () => ok(`provider ${name}`, 'It takes the credentials.'),
          (error) => failure(`provider ${name}`, `${models.has(name) ? 'models' : 'cloud'}.${name}`, reasonOf(error)),
        ),
      ),
    );
  },
};
