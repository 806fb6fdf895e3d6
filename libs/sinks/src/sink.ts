import { InputError } from '#contracts';
import type { Document } from './document.js';

/** One record to put into a destination, or to take out of it. A batch holds a record once, and retractions first. */
export interface Change<Memo = unknown> extends Document {
  readonly isRetraction: boolean;
  /** The destination may hold an earlier revision, or this one from an attempt that was cut short. */
  readonly mayBeThere: boolean;
  /** This very revision was begun before. */
  readonly isRepeat: boolean;
  /** The file that holds the record. A sink may set this and `memo`, and gets both back with the next change. */
  place?: string;
  memo?: Memo;
}

/** What the stage lends a sink for one batch. No other copy of the stage writes meanwhile. */
export interface Turn {
  /** To be called before each write. It saves places and memos, so that a crash leaves nothing that cannot be found. */
  begin(): Promise<void>;
  /** How many records this sink has in a place. */
  countAt(place: string): Promise<number>;
  pdfOf(recordId: string): Promise<Uint8Array>;
}

/** What a sink may need besides its own settings. */
export interface Surroundings {
  /** The names that templates may use. */
  fields: Set<string>;
  publicUrl?: string;
}

export interface Sink<Memo = unknown> {
  /** Has the effect of once, however often it is repeated. It throws `Refused` if a record is at fault. */
  deliver(changes: Change<Memo>[], turn: Turn): Promise<void>;
  /** Says what it reached, or throws what is wrong. It delivers no record. */
  test(): Promise<string>;
  /** How long the destination is to be left alone after a batch that took this long. */
  restMs?(tookMs: number): number;
  close?(): Promise<void>;
}

/** The destination will never take this record as it is. The message is logged, so only `answer` may quote a document. */
export class Refused extends InputError {
  constructor(
    message: string,
    readonly answer?: string,
  ) {
    super('refused', message);
  }
}

/** The destination asks to be left alone for a while. */
export class Throttled extends Error {
  constructor(readonly waitMs: number) {
    super(`The destination asks for a pause of ${Math.ceil(waitMs / 1000)} s.`);
  }
}

export const restFor = (perMinute: number): number => Math.ceil(60_000 / perMinute);

/** Runs a set-up step until it has worked once. `forget` makes it run again. */
export function untilDone<Result, Given extends unknown[]>(
  step: (...given: Given) => Promise<Result>,
): { (...given: Given): Promise<Result>; forget(): void } {
  let result: Promise<Result> | undefined;
  const forget = (): void => {
    result = undefined;
  };
  const run = (...given: Given): Promise<Result> => {
    result ??= step(...given).catch((error) => {
      forget();
      throw error;
    });
    return result;
  };
  return Object.assign(run, { forget });
}
