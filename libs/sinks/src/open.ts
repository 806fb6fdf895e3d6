import { type Config, ConfigError, type DestinationSettings } from '#contracts';
import type { Format } from '#formats';
import { fieldNamesIn } from './document.js';
import { checkTypes } from './filter.js';
import { kinds } from './kinds.js';
import type { Sink, Surroundings } from './sink.js';
import { checkTemplate } from './template.js';

export const batchSizeOf = ({ type }: DestinationSettings): number => kinds[type].batchSize;

/** Connects to nothing yet. Throws a `ConfigError` that names the sink and its wrong setting. */
export async function openSink(
  settings: DestinationSettings,
  formats: Format[],
  { publicUrl, extraction }: Pick<Config, 'publicUrl' | 'extraction'>,
): Promise<Sink> {
  const create = (await kinds[settings.type].load()) as (given: DestinationSettings, around: Surroundings) => Sink;
  const fields = fieldNamesIn(formats);
  try {
    checkTypes(settings, formats, [...Object.keys(extraction.routes), ...formats.flatMap(({ types = [] }) => types)]);
    for (const name of settings.onlyWith ?? []) checkTemplate(`{${name}}`, 'onlyWith', fields);
    return create(settings, { fields, publicUrl });
  } catch (error) {
    throw error instanceof ConfigError ? new ConfigError(`In the sink "${settings.name}", ${error.message}`) : error;
  }
}
