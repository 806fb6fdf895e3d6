import { existsSync, realpathSync, statSync } from 'node:fs';
import { type Config, type FileRef, InputError, type Issue, type SplitRequest } from '#contracts';
import { fileOf, openPlatform, type Platform, quietMonitor, runStages, submit, submitPdf, waitUntil } from '#runtime';
import { files, gathers, records } from '#store';
import { sha256Of } from '#store/blobs';
import type { WorkPool } from '#work';
import { chunksOf, identify } from '../inputs.js';
import { showProgress } from '../progress.js';
import { localStages, type Purpose, Turns } from './stages.js';

/** Files in flight for each worker: enough that none idles behind a slow file. */
const FILES_PER_WORKER = 8;

export interface LocalJob extends Purpose {
  paths: string[];
  /** What each path is called in its records. Unset, the path. */
  names?: string[];
  /** Shows no progress. */
  quiet?: boolean;
  split?: SplitRequest;
  /** Called for each path in the order given, once it is done. */
  onDone(upload: FileRef, stored: AsyncIterable<records.StoredRecord>, platform: Platform): Promise<void>;
}

type Content = Pick<FileRef, 'sha256' | 'localPath'> & { isPdf?: boolean; refusal?: Issue };

async function contentOf({ config, blobs }: Platform, path: string): Promise<Content> {
  const { fileBytes } = config.limits;
  // A pipe can be read only once, and not by a worker.
  if (!existsSync(path) || !statSync(path).isFile())
    return { sha256: await blobs.putStream(chunksOf(path, fileBytes)) };
  return { localPath: realpathSync.native(path), ...(await identify(path, fileBytes)) };
}

async function submitPath(
  platform: Platform,
  path: string,
  index: number,
  { names, split }: LocalJob,
): Promise<FileRef> {
  const name = names?.[index] ?? path;
  const delivery = { id: `${index}/${name}`, name, channel: 'cli', split };
  const { isPdf, refusal, ...content } = await contentOf(platform, path).catch((error: unknown): Content => {
    if (error instanceof InputError) return { sha256: sha256Of(''), refusal: error.toIssue() };
    throw error;
  });
  const file = fileOf({ ...delivery, ...content });
  await (isPdf ? submitPdf(platform, file) : submit(platform, file, refusal));
  return file;
}

export async function runPipeline(config: Config, work: WorkPool, job: LocalJob): Promise<void> {
  const turns = new Turns();
  const stages = localStages(job, turns);
  const platform = await openPlatform({ config, work, monitor: quietMonitor, stages, ephemeral: true });
  const running = await runStages(platform, stages);
  const inFlight: FileRef[] = [];
  let doneCount = 0;

  const describe = async (): Promise<string> => {
    const { pages } = await gathers.progressOf(platform.db, inFlight[0]?.id ?? '');
    return `${doneCount} of ${job.paths.length} files done${pages.expected ? `; page ${pages.received} of ${pages.expected} of the next` : ''}`;
  };
  const progress = job.quiet ? undefined : showProgress(describe);

  async function finishOldest(): Promise<void> {
    const upload = inFlight[0] as FileRef;
    turns.grant(upload.id);
    await waitUntil(platform, () => files.isDone(platform.db, upload));
    progress?.clear();
    await job.onDone(upload, records.eachStanding(platform.db, upload), platform);
    inFlight.shift();
    doneCount += 1;
  }

  try {
    for (const [index, path] of job.paths.entries()) {
      inFlight.push(await submitPath(platform, path, index, job));
      if (inFlight.length >= work.size * FILES_PER_WORKER) await finishOldest();
    }
    while (inFlight.length > 0) await finishOldest();
  } finally {
    progress?.stop();
    // After a fault, verdicts that wait for their turn would keep the stages from stopping.
    for (const { id } of inFlight) turns.grant(id);
    await running.stop();
    await platform.close();
  }
}
