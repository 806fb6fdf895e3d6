import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { TSchema } from '@sinclair/typebox';
import { Config, ConfigError, defaultsOf } from '#contracts';
import { type Validation, validatorOf } from '#contracts/validation';
import { environmentOverrides } from './environment.js';

const USUAL_NAMES = ['sheaf.yaml', 'sheaf.yml', 'sheaf.json'];

/** By dotted name, such as `http.port`. */
export type Overrides = Record<string, unknown>;
type Settings = Record<string, unknown>;

const isSettings = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Changes each single value, knowing its schema. */
function mapValues(
  schema: TSchema | undefined,
  value: unknown,
  change: (text: string, schema: TSchema) => unknown,
): unknown {
  if (schema && typeof value === 'string') return change(value, schema);
  if (Array.isArray(value)) return value.map((item) => mapValues(schema?.items, item, change));
  if (!isSettings(value)) return value;
  if (schema?.discriminator) {
    const tag = schema.discriminator.propertyName;
    const isChosen = ({ properties }: TSchema): boolean =>
      [properties[tag].const, ...(properties[tag].enum ?? [])].includes(value[tag]);
    return mapValues(schema.oneOf.find(isChosen), value, change);
  }
  const schemaOf = (name: string): TSchema | undefined =>
    schema?.properties?.[name] ?? Object.values<TSchema>(schema?.patternProperties ?? {})[0];
  return Object.fromEntries(
    Object.entries(value).map(([name, child]) => [name, mapValues(schemaOf(name), child, change)]),
  );
}

const withPathsFrom = (folder: string, settings: unknown): unknown =>
  mapValues(Config, settings, (text, { isPath }) => (isPath ? resolve(folder, text) : text));

const withSwitchesRead = (settings: Settings): Settings =>
  mapValues(Config, settings, (text, { type }) => {
    if (type !== 'boolean') return text;
    if (/^(?:true|yes|on|1)$/i.test(text)) return true;
    return /^(?:false|no|off|0)$/i.test(text) ? false : text;
  }) as Settings;

function override(settings: Settings, [name = '', ...rest]: string[], value: unknown): void {
  if (rest.length === 0) {
    settings[name] = value;
    return;
  }
  settings[name] ??= {};
  if (isSettings(settings[name])) override(settings[name], rest, value);
}

/** Compiling the whole schema would take longer than reading a document, so only the sections that are set are checked. */
function validate(settings: Settings): Validation<unknown> {
  const sections = Object.entries(Config.properties).map(([name, schema]) => [name, name in settings ? schema : {}]);
  const inUse = { ...Config, properties: Object.fromEntries(sections), required: [] };
  const checked: Validation<unknown> =
    Object.keys(settings).length > 0
      ? validatorOf(inUse, { useDefaults: true, coerceTypes: 'array' })(settings)
      : { value: settings };
  return checked.problems ? checked : { value: { ...defaultsOf(Config), ...settings } };
}

/** Flags win over the environment, and that over the file. A path in the file counts from the file's folder. */
export async function loadConfig(
  options: { file?: string; overrides?: Overrides; environment?: NodeJS.ProcessEnv } = {},
): Promise<Config> {
  const { overrides = {}, environment = process.env } = options;
  const file = options.file ?? (environment.SHEAF_CONFIG || USUAL_NAMES.find((name) => existsSync(name)));
  const written = file ? await (await import('./file.js')).readConfigFile(file, environment) : {};
  const settings = withPathsFrom(dirname(file ?? '.'), written) as Settings;
  for (const [name, value] of [...Object.entries(environmentOverrides(environment)), ...Object.entries(overrides)]) {
    if (value !== undefined) override(settings, name.split('.'), value);
  }

  const checked = validate(withSwitchesRead(settings));
  if (checked.problems) {
    const places = `${file ? `${file}, ` : ''}a SHEAF_ variable or a flag`;
    throw new ConfigError(
      `A setting is wrong, in ${places}:\n${checked.problems.map((problem) => `  ${problem}`).join('\n')}`,
    );
  }
  return withPathsFrom('.', checked.value) as Config;
}
