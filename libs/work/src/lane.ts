import { LRUCache } from 'lru-cache';
import { WorkerProcess } from './process.js';
import { KEPT_PAGES } from './warmth.js';
import type { Setup } from './workbench.js';

/** How often a task may be overtaken by tasks whose file a free worker has at hand. */
const MOST_OVERTAKINGS = 8;

interface Seat {
  worker: WorkerProcess;
  files: LRUCache<string, true>;
  isBusy: boolean;
}

interface Waiter {
  file: string;
  overtaken: number;
  take(seat: Seat): void;
}

/** Worker processes that share a queue. Where it can, a task goes to the one that already has its file open. */
export class Lane {
  private readonly seats: Seat[];
  private readonly waiting: Waiter[] = [];

  constructor(size: number, setup: Setup) {
    this.seats = Array.from({ length: size }, () => ({
      worker: new WorkerProcess(setup),
      files: new LRUCache({ max: KEPT_PAGES }),
      isBusy: false,
    }));
  }

  async use<Result>(file: string | undefined, task: (worker: WorkerProcess) => Promise<Result>): Promise<Result> {
    const seat = await new Promise<Seat>((take) => {
      this.waiting.push({ file: file ?? '', overtaken: 0, take });
      const free = this.seats.filter(({ isBusy }) => !isBusy);
      const chosen = free.find(({ files }) => files.has(file ?? '')) ?? free[0];
      if (chosen) this.fill(chosen);
    });
    try {
      return await task(seat.worker);
    } finally {
      this.fill(seat);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.seats.map(({ worker }) => worker.close()));
  }

  private fill(seat: Seat): void {
    const place = this.waiting.findIndex(
      ({ file, overtaken }) => overtaken >= MOST_OVERTAKINGS || !file || seat.files.has(file),
    );
    for (const passed of this.waiting.slice(0, Math.max(0, place))) passed.overtaken += 1;
    const [next] = this.waiting.splice(Math.max(0, place), 1);
    seat.isBusy = next !== undefined;
    if (next?.file) seat.files.set(next.file, true);
    next?.take(seat);
  }
}
