import { setTimeout as sleep } from 'node:timers/promises';
import type { SheafRecord } from '#contracts';
import type { StageContext } from '#runtime';
import { Refused, Throttled } from '#sinks';
import { type Destination, deliverBatch } from './batch.js';
import { TurnTaker } from './turn.js';

/** Lets messages that were fetched together share a batch. */
const LINGER_MS = 10;
/** A steady stream goes in batches this far apart, unless they fill sooner. */
const INTERVAL_MS = 250;

interface Waiting {
  record: SheafRecord;
  /** With the time to come back at, if the record could not have its turn. */
  resolve(parkedUntil?: number): void;
  reject(error: unknown): void;
}

/** Gathers the records of concurrent handlers into batches. A handler returns only when its record is settled. */
export class Courier {
  private readonly waiting: Waiting[] = [];
  /** The halves of refused batches, which narrow down to the record at fault. */
  private readonly suspects: Waiting[][] = [];
  private readonly turn: TurnTaker;
  private isRunning = false;
  private lastTurnAt = 0;

  constructor(
    private readonly destination: Destination,
    private readonly batchSize: number,
  ) {
    this.turn = new TurnTaker(destination.settings.name);
  }

  send(record: SheafRecord, context: StageContext): Promise<number | undefined> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ record, resolve, reject });
      if (!this.isRunning) void this.run(context);
    });
  }

  private async run(context: StageContext): Promise<void> {
    this.isRunning = true;
    while (this.waiting.length + this.suspects.length > 0) {
      do await sleep(LINGER_MS);
      while (this.mayGather());
      this.lastTurnAt = Date.now();
      try {
        const later = await this.turn.take(context.db);
        if (later === undefined) await this.useTurn(context);
        else for (const { resolve } of this.takeAll()) resolve(later);
      } catch (error) {
        for (const { reject } of this.takeAll()) reject(error);
      }
    }
    this.isRunning = false;
  }

  private mayGather(): boolean {
    const hasRoom = this.suspects.length === 0 && this.waiting.length < this.batchSize;
    return hasRoom && Math.abs(Date.now() - this.lastTurnAt) < INTERVAL_MS;
  }

  private takeAll(): Waiting[] {
    return [...this.suspects.splice(0).flat(), ...this.waiting.splice(0)];
  }

  private async useTurn(context: StageContext): Promise<void> {
    const batch = this.suspects.pop() ?? this.waiting.splice(0, this.batchSize);
    const records = batch.map(({ record }) => record);
    const started = performance.now();
    const result = await deliverBatch(this.destination, records, this.turn, context).catch((error: Error) => error);
    const restMs = result === false ? 0 : (this.destination.sink.restMs?.(performance.now() - started) ?? 0);
    const waitMs = result instanceof Throttled ? result.waitMs : 0;
    await this.turn.end(context.db, Math.max(restMs, waitMs));

    if (typeof result === 'boolean') for (const { resolve } of batch) resolve();
    else if (result instanceof Throttled) for (const { resolve } of batch) resolve(Date.now() + waitMs);
    else if (result instanceof Refused && batch.length > 1) {
      const half = Math.ceil(batch.length / 2);
      this.suspects.push(batch.slice(half), batch.slice(0, half));
    } else for (const { reject } of batch) reject(result);
  }
}
