import { isDeepStrictEqual } from 'node:util';
import { builtInTypes, type Config } from '#contracts';
import { builtInFormats, type Catalogue, type Format, type LoadedFormat, loadCatalogue, loadSaved } from '#formats';
import { found, type Platform, Refusal } from '#runtime';
import { addFormat, currentFormats, retireFormat, savedFormat, versionsOf } from '#store/formats';
import { onceFor } from '#values';

type Library = Pick<Platform, 'db' | 'config'>;

export type Origin = 'saved' | 'file' | 'built-in';

export interface FormatEntry {
  format: Format;
  origin: Origin;
  /** Who saved this version, and when. */
  by?: string;
  at?: string;
}

const catalogueOf = onceFor((config: Config): Promise<Catalogue> => loadCatalogue(config.extraction));

const entryOf = ({ format }: LoadedFormat): FormatEntry => ({
  format,
  origin: builtInFormats.includes(format) ? 'built-in' : 'file',
});

/** By `name` or `name@version`. The settings outrank what was saved. */
export async function formatOf({ db, config }: Library, name: string): Promise<LoadedFormat | undefined> {
  const configured = (await catalogueOf(config)).byName(name);
  return configured ?? (await loadSaved([(await savedFormat(db, name)) ?? []].flat()))[0];
}

/** Each saved format at its highest version, then those of the settings, then the built-in ones. */
export async function listFormats({ db, config }: Library): Promise<FormatEntry[]> {
  const { all, byName } = await catalogueOf(config);
  const saved = (await currentFormats(db)).filter(({ format }) => !byName(format.name));
  return [
    ...saved.map(({ format, by, at }): FormatEntry => ({ format, origin: 'saved', by, at })),
    ...all.map(entryOf),
  ];
}

/** A format, with all versions that were saved under its name. */
export async function openFormat(
  { db, config }: Library,
  name: string,
): Promise<FormatEntry & { versions: { version: number; by: string; at: string }[] }> {
  const configured = (await catalogueOf(config)).byName(name);
  if (configured) return { ...entryOf(configured), versions: [] };
  const format = found(await savedFormat(db, name), 'format');
  const versions = (await versionsOf(db, format.name)).map(({ format: { version }, by, at }) => ({ version, by, at }));
  return { format, origin: 'saved', versions };
}

/** The built-in types, and those that a route or a saved format names. */
export async function knownTypes({ db, config }: Library): Promise<string[]> {
  const ofSaved = (await currentFormats(db)).flatMap(({ format }) => format.types ?? []);
  return [...new Set([...builtInTypes, ...Object.keys(config.extraction.routes), ...ofSaved])];
}

/** A type has one format, so a second would never be used. */
async function refuseTakenTypes({ db, config }: Library, { name, types = [] }: Format): Promise<void> {
  const others = (await currentFormats(db)).map(({ format }) => format).filter((other) => other.name !== name);
  for (const type of types) {
    const rival = others.find((other) => other.types?.includes(type));
    const taker = Object.hasOwn(config.extraction.routes, type) ? 'extraction.routes' : rival && `"${rival.name}"`;
    if (taker)
      throw new Refusal(409, 'type_taken', `The type ${type} has a format already. Remove it from ${taker} first.`);
  }
}

/**
 * Saves a format as the next version of its name; an unchanged one keeps its version.
 * `after` is the highest version that the author saw, 0 for a new name, so that two never overwrite each other.
 */
export async function saveFormat(
  { db, config }: Library,
  format: Format,
  { by, after }: { by: string; after?: number },
): Promise<Format> {
  const { name } = format;
  if ((await catalogueOf(config)).byName(name))
    throw new Refusal(409, 'name_taken', `"${name}" is a built-in format or one from a file. Choose another name.`);
  const [last] = await versionsOf(db, name);
  const current = last?.isRetired ? undefined : last?.format;
  const changed = (): Refusal =>
    after === 0
      ? new Refusal(409, 'name_taken', `There is a format "${name}" already. Choose another name.`)
      : new Refusal(409, 'changed', `"${name}" was changed by someone else. Open it again.`);
  if (after !== undefined && after !== (current?.version ?? 0)) throw changed();
  await refuseTakenTypes({ db, config }, format);
  if (current && isDeepStrictEqual(current, { ...format, version: current.version })) return current;
  const next = { ...format, version: (last?.format.version ?? 0) + 1 };
  if (!(await addFormat(db, next, by))) throw changed();
  return next;
}

/** Its versions stay for the records that name them. */
export async function removeFormat({ db }: Library, name: string): Promise<void> {
  await retireFormat(db, found(await savedFormat(db, name), 'saved format').name);
}
