import { type Document, isAlias, parseDocument, visit } from 'yaml';
import { ConfigError } from '#contracts';
import { decodeText, readNamedFile } from '#formats/text';

/** `${NAME}` keeps a secret out of the file. `$${NAME}` is that text itself. */
function withVariables(text: string, path: string, environment: NodeJS.ProcessEnv): string {
  return text.replace(/\$(\$?)\{([A-Z_][A-Z0-9_]*)\}/g, (whole, escaped: string, name: string) => {
    const value = escaped ? whole.slice(1) : environment[name];
    if (value === undefined) throw new ConfigError(`${path} uses the environment variable ${name}, which is not set.`);
    return value;
  });
}

/** YAML would drop the password `!secret` as a tag, and look for `*secret` as an alias. */
function refuseUnquotedMarks(document: Document, text: string, path: string): void {
  const starts = document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED').map(({ pos }) => pos[0]);
  visit(document, (_key, node) => {
    if (isAlias(node) && !node.resolve(document)) starts.push(node.range?.[0] ?? 0);
  });
  const [start] = starts;
  if (start === undefined) return;
  const line = text.slice(0, start).split('\n').length;
  throw new ConfigError(`${path}, line ${line}: put a value that starts with ${text[start]} in quotes.`);
}

/** Every scalar stays text until the schema says what it is, so that the password 012345 keeps its zero. */
export async function readConfigFile(path: string, environment: NodeJS.ProcessEnv): Promise<Record<string, unknown>> {
  const text = decodeText(await readNamedFile(path)).replace(/\r\n?/g, '\n');
  const document = parseDocument(text, { schema: 'failsafe', customTags: ['null'], merge: true });
  const [error] = document.errors;
  if (error) throw new ConfigError(`${path} is not valid YAML or JSON: ${error.message}`);
  refuseUnquotedMarks(document, text, path);
  // A key with no value is as good as unset.
  const settings =
    document.toJS({
      reviver: (_key, value) =>
        typeof value === 'string' ? withVariables(value, path, environment) : (value ?? undefined),
    }) ?? {};
  if (typeof settings !== 'object' || Array.isArray(settings)) {
    throw new ConfigError(`${path} must hold settings by name, such as "dataDir: data".`);
  }
  return settings;
}
