import { setTimeout as sleep } from 'node:timers/promises';
import { type Call, type Exchange, type Fault, type Gate, Parked, ProviderError, type Step } from '#providers/calls';
import { MissingBlob, sha256Of } from '#store/blobs';
import { type CallState, findCall, saveCall } from '#store/paid';
import type { Item, Shortfall } from './accounts.js';
import { claim, ifStillHeld, isGivenUpFor, isLeased, LEASE_MS, newCall, underLock } from './claim.js';
import { type Provider, runOf, type Scope } from './scope.js';
import { Books } from './settle.js';
import { throttleOf } from './throttle.js';

/** A longer wait parks the message, and frees its handler. */
const LONGEST_SLEEP_MS = 3000;
/** How often a call that another handler holds is looked at. */
const GLANCE_MS = 200;

/** One call on its way through the gate. All that it knows between steps is in the database. */
class Passage<Reply, Job> {
  private readonly item: Item;
  private readonly books: Books;

  constructor(
    private readonly scope: Scope,
    private readonly provider: Provider,
    private readonly call: Call,
    private readonly exchange: Exchange<Reply, Job>,
  ) {
    this.item = { provider: provider.name, key: sha256Of(JSON.stringify(call.request)), estimate: call.estimate };
    this.books = new Books(scope, this.item, call);
  }

  async run(): Promise<Reply> {
    const throttle = throttleOf(this.provider.limits);
    for (;;) {
      const call = await findCall(this.scope.state.db, this.item.key);
      const dueAt = Math.max(call?.dueAt ?? 0, throttle.pausedUntil);
      if (call?.reply) {
        const kept = await this.recall(call, call.reply);
        if (kept !== undefined) return kept;
      } else if (call?.givenUp && isGivenUpFor(this.scope, call)) {
        this.scope.givenUp.push(call.key);
        throw new ProviderError(call.givenUp.fault as Fault, call.givenUp.message);
      } else if (call && isLeased(call)) {
        await sleep(GLANCE_MS);
      } else if (dueAt > Date.now()) {
        await this.waitUntil(dueAt, call);
      } else {
        if (call?.phase !== 'polling') await this.exchange.prepare?.();
        const shortfall = await throttle.queue.add(() => this.attempt(call?.phase === 'polling'));
        if (shortfall?.isBrief) await sleep(GLANCE_MS);
        else if (shortfall) throw new Parked('budget', Date.now() + this.scope.config.calls.pollMs, shortfall.message);
      }
    }
  }

  /** Forgets a reply that cannot serve: a partial one, or one that was erased with another file. */
  private async recall(call: CallState, kept: NonNullable<CallState['reply']>): Promise<Reply | undefined> {
    const { key, token, partialFor } = call;
    const isOthers = partialFor?.includes(runOf(this.scope)) === false;
    const unlessErased = (error: Error): Promise<undefined> =>
      error instanceof MissingBlob ? Promise.resolve(undefined) : Promise.reject(error);
    const reply = isOthers ? undefined : await this.scope.state.blobs.getJson<Reply>(kept.blob).catch(unlessErased);
    if (reply !== undefined) await this.books.cached(kept);
    else
      await underLock(this.scope, async (db) => {
        if ((await findCall(db, key))?.token === token) await saveCall(db, { ...newCall(key), partialFor });
      });
    return reply;
  }

  private async waitUntil(dueAt: number, call: CallState | undefined): Promise<void> {
    const { name } = this.provider;
    if (call?.phase === 'polling' && this.call.isSlow)
      throw new Parked('batch', dueAt, `${name} is reading it in a batch, which can take a day.`);
    if (dueAt - Date.now() <= LONGEST_SLEEP_MS) return sleep(dueAt - Date.now());
    throw call?.phase === 'polling'
      ? new Parked('job', dueAt, `${name} is still reading it.`)
      : new Parked('retry', dueAt, `${name} cannot take calls now.`);
  }

  private async attempt(isPoll: boolean): Promise<Shortfall | undefined> {
    const throttle = throttleOf(this.provider.limits);
    const held = throttle.pausedUntil > Date.now() ? undefined : await claim(this.scope, this.item, isPoll);
    if (!held || 'isBrief' in held) return held;
    const renewal = setInterval(() => this.renew(held), LEASE_MS / 3);
    try {
      const step = await this.request(held);
      if (step instanceof ProviderError) {
        if (step.fault === 'rate_limited' && step.retryAfterMs) throttle.pausedUntil = Date.now() + step.retryAfterMs;
        this.scope.monitor.log.warn({ provider: this.provider.name, fault: step.fault }, 'a paid call failed');
        if (await this.books.failed(held, step)) await this.release(held);
      } else if ('job' in step) {
        await this.books.pending(held, step.job, step.retryAfterMs);
      } else {
        await this.books.replied(held, step.reply, step.usage, this.exchange.isPartial?.(step.reply));
        await this.release(held);
      }
    } finally {
      clearInterval(renewal);
    }
    return undefined;
  }

  private renew(held: CallState): void {
    const lease = { holder: held.lease?.holder ?? '', until: Date.now() + LEASE_MS };
    underLock(this.scope, (db) => ifStillHeld(db, held, { lease })).catch((error: Error) =>
      this.scope.monitor.log.warn({ reason: error.message }, "a paid call's lease was not renewed"),
    );
  }

  private deadline(): AbortSignal {
    return AbortSignal.timeout(Math.ceil(this.provider.limits.timeoutSeconds * 1000));
  }

  private async request({ phase, job, token }: CallState): Promise<Step<Reply, Job> | ProviderError> {
    const signal = this.deadline();
    const { exchange } = this;
    try {
      return await (phase === 'polling' && exchange.poll
        ? exchange.poll(job as Job, signal)
        : exchange.start(signal, token));
    } catch (error) {
      const { timeoutSeconds } = this.provider.limits;
      if (signal.aborted)
        return new ProviderError('timeout', `No reply came within ${timeoutSeconds} seconds.`, { mayBeBilled: true });
      if (error instanceof ProviderError) return error;
      // Such as a reply that breaks off, or one of another shape than the provider documents.
      return new ProviderError('unavailable', (error as Error).message, { mayBeBilled: true });
    }
  }

  private async release({ job }: CallState): Promise<void> {
    if (job === undefined) return;
    await this.exchange.release?.(job as Job, this.deadline()).catch(() => {
      this.scope.monitor.log.warn({ provider: this.provider.name }, "a finished job's files were not deleted");
    });
  }
}

export const gateFor =
  (scope: Scope, provider: Provider): Gate =>
  (call, exchange) =>
    new Passage(scope, provider, call, exchange).run();
