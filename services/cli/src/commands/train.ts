import { writeFile } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import { ConfigError, type Page } from '#contracts';
import { trainTypes } from '#segmentation';
import { filesIn } from '../inputs.js';
import { readFiles } from '../local/read-files.js';
import { type CommonOptions, configOf } from '../options.js';
import { cannotWrite, nameOf, print, printable } from '../output.js';

export async function train(folder: string, options: CommonOptions & { out: string }): Promise<void> {
  const config = await configOf(options);
  const foldersOf = (path: string): string[] => relative(folder, path).split(sep).slice(0, -1);
  const paths = (await filesIn([folder])).filter((path) => foldersOf(path).length > 0);
  if (paths.length === 0)
    throw new ConfigError(`${folder} must hold a subfolder of samples for each type, named after it.`);

  const samples: { name: string; type: string; pages: Page[] }[] = [];
  // The model being replaced need not exist yet.
  await readFiles(
    { ...config, split: { ...config.split, typeModel: undefined } },
    { paths },
    async ({ file, pages, issues }) => {
      if (issues[0]) return console.error(printable(`${nameOf(file)} is left out: ${issues[0].message}`));
      const sample = { name: nameOf(file), type: foldersOf(file.name)[0] as string, pages: [] as Page[] };
      for await (const page of pages()) sample.pages.push(page);
      samples.push(sample);
    },
  );

  const { model, accuracy, types, mistakes } = trainTypes(samples);
  await writeFile(options.out, JSON.stringify(model)).catch(cannotWrite(options.out));
  await print(`Held-out accuracy on ${samples.length} samples: ${(accuracy * 100).toFixed(1)}%.`);
  for (const row of types)
    await print(printable(`  ${row.type}: ${(row.accuracy * 100).toFixed(1)}% of ${row.samples}`));
  for (const { name, takenFor } of mistakes) await print(printable(`  ${name} was taken for ${takenFor}`));
  await print(`Wrote ${options.out}. To use it, set split.typeModel to that file.`);
}
