import PQueue from 'p-queue';
import { onceFor } from '#values';
import type { Provider } from './scope.js';

/** One provider's limits, for all calls of this process. */
export interface Throttle {
  queue: PQueue;
  /** A Retry-After that one call was given holds for the others too. */
  pausedUntil: number;
}

export const throttleOf = onceFor(({ concurrency, requestsPerMinute }: Provider['limits']): Throttle => {
  // Evenly spaced, since providers enforce a minute's limit over shorter spans.
  const rate = requestsPerMinute && { intervalCap: 1, interval: 60_000 / requestsPerMinute, strict: true };
  return { queue: new PQueue({ concurrency, ...rate }), pausedUntil: 0 };
});
