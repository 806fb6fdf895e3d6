import { isDeepStrictEqual } from 'node:util';
import { ConfigError, type ExtractionSettings } from '#contracts';
import { builtInFormats } from './built-in.js';
import type { Format } from './format.js';
import type { LoadedFormat } from './load.js';

export interface Catalogue {
  /** The format for a type: its own route, else one of `saved` that names it, else the default route, else the built-in one. */
  forType(type: string, saved?: LoadedFormat[]): LoadedFormat | undefined;
  /** By `name`, which gives the highest version, or by `name@version`. */
  byName(name: string): LoadedFormat | undefined;
  /** Your formats, then the built-in ones. */
  all: LoadedFormat[];
}

const BUILT_IN: LoadedFormat[] = builtInFormats.map((format) => ({ format, dropped: [] }));

const idOf = ({ format }: LoadedFormat): string => `${format.name}@${format.version}`;

async function loadFiles(paths: string[]): Promise<Map<string, LoadedFormat>> {
  const byPath = new Map<string, LoadedFormat>();
  if (paths.length === 0) return byPath;
  const { loadFormat } = await import('./load.js');
  for (const path of new Set(paths)) {
    const loaded = await loadFormat(path);
    const [twinPath] =
      [...byPath].find(
        ([, other]) => idOf(other) === idOf(loaded) && !isDeepStrictEqual(other.format, loaded.format),
      ) ?? [];
    if (twinPath) {
      throw new ConfigError(
        `${twinPath} and ${path} differ, but both are ${idOf(loaded)}. Give one another name or version.`,
      );
    }
    byPath.set(path, loaded);
  }
  return byPath;
}

/** Formats from the database, with their checks. */
export const loadSaved = (formats: Format[]): Promise<LoadedFormat[]> =>
  Promise.all(formats.map(async (format) => (await import('./load.js')).compiled(format)));

/** Loads every format that the settings name. Throws a `ConfigError` for one that is wrong. */
export async function loadCatalogue({ format, routes, formats }: ExtractionSettings): Promise<Catalogue> {
  const byPath = await loadFiles([...(format ? [format] : []), ...Object.values(routes), ...formats]);
  const all = [...[...byPath.values()].sort((a, b) => b.format.version - a.format.version), ...BUILT_IN];
  const byName = (name: string): LoadedFormat | undefined =>
    all.find((loaded) => loaded.format.name === name || idOf(loaded) === name);
  return {
    all,
    byName,
    forType(type, saved = []) {
      const isRouted = Object.hasOwn(routes, type);
      const chosen = isRouted ? undefined : saved.find(({ format: { types } }) => types?.includes(type));
      if (chosen) return chosen;
      const path = isRouted ? routes[type] : format;
      return path ? byPath.get(path) : BUILT_IN.find((builtIn) => builtIn.format.name === type);
    },
  };
}
