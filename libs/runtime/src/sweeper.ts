/** Short enough that nobody sees the rows linger. */
const SWEEP_MS = 50;

export interface Sweeper<Key> {
  add(key: Key): void;
  /** Removes what is still waiting. */
  drain(): Promise<void>;
}

/** Removes the rows of finished work many at a time. A row that a crash leaves behind costs only a repeat, which is harmless. */
export function sweeperOf<Key>(remove: (keys: Key[]) => Promise<unknown>): Sweeper<Key> {
  let waiting: Key[] = [];
  let timer: NodeJS.Timeout | undefined;
  let sweeping = Promise.resolve();

  function drain(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    const keys = waiting;
    waiting = [];
    // It fails only when Sheaf stops during an outage.
    if (keys.length > 0) sweeping = sweeping.then(async () => void (await remove(keys))).catch(() => {});
    return sweeping;
  }

  return {
    add(key) {
      waiting.push(key);
      timer ??= setTimeout(drain, SWEEP_MS);
    },
    drain,
  };
}
