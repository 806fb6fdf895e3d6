import { writeFile } from 'node:fs/promises';
import { ConfigError } from '#contracts';
import { samplePacket } from '#samples';
import { cannotWrite, print } from '../output.js';

export async function sample(path: string): Promise<void> {
  const { bytes, documents } = await samplePacket();
  await writeFile(path, bytes, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EEXIST') throw new ConfigError(`${path} exists already. Choose another name.`);
    cannotWrite(path)(error);
  });
  await print(`Wrote ${path}, with ${documents.length} documents.`);
}
