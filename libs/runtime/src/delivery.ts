import { type Envelope, type FileRef, InputError, type Issue, type SheafRecord, topics } from '#contracts';
import { type Validation, validatorOf } from '#contracts/validation';
import { type attempts, type messages, trail } from '#store';
import type { MessageOutcome } from './monitoring.js';
import { collectMessages } from './outbox.js';
import type { Platform } from './platform.js';
import type { Stage, StageContext } from './stage.js';

const RETRY_GROWTH = 4;
const LONGEST_RETRY_MS = 300_000;
/** A full disk says nothing about the message, so it costs no attempt. */
const FULL_DISK = ['ENOSPC', 'EDQUOT', 'SQLITE_FULL', '53100'];
const FULL_DISK_WAIT_MS = 5000;

/** Makes one attempt at a message. Returns when to try again, or nothing once the message is dealt with. */
export type Deliver = (envelope: Envelope, attempt: attempts.Attempt) => Promise<messages.Postponement | undefined>;

/** With `isOwn`, every message was made by this very process, and needs no check. */
function decoderOf({ consumes: { schema } }: Stage, isOwn: boolean): (envelope: Envelope) => Validation<unknown> {
  if (!schema) return (envelope) => ({ value: envelope });
  const validate = isOwn ? (value: unknown) => ({ value }) : validatorOf(schema);
  return ({ value }) => {
    try {
      return validate(JSON.parse(value.toString()));
    } catch {
      return { problems: ['The value is not JSON.'] };
    }
  };
}

const fileIn = (message: unknown): FileRef | undefined => (message as { file?: FileRef } | undefined)?.file;

export function deliveryTo(stage: Stage, platform: Platform): Deliver {
  const { config, db, blobs, work, monitor, transaction } = platform;
  const decode = decoderOf(stage, platform.ephemeral);

  /** Returns the time until which the handler parked its message, if it did. */
  async function call(handler: (context: StageContext) => Promise<void> | undefined): Promise<number | undefined> {
    const { envelopes, emit } = collectMessages();
    let parkedUntil: number | undefined;
    const tryLater = (dueAt: number): void => {
      parkedUntil = Math.ceil(dueAt);
    };
    await handler({ config, db, blobs, work, monitor, transaction, emit, tryLater });
    await platform.send(envelopes);
    return parkedUntil;
  }

  async function bury({ topic, deliveryId, value, headers }: Envelope, reason: string, fileId?: string): Promise<void> {
    const at = new Date().toISOString();
    const letter = { stage: stage.name, topic, deliveryId, fileId, at, reason, value: await blobs.put(value), headers };
    await transaction(async (on, emit) => {
      if (await trail.addDeadLetter(on, letter)) emit(topics.deadLetters, letter);
    });
    monitor.log.error({ stage: stage.name, fileId, reason }, 'a message became a dead letter');
  }

  async function attemptAt(
    envelope: Envelope,
    { attempts: attempt, generation }: attempts.Attempt,
  ): Promise<MessageOutcome | { parkedUntil: number }> {
    const decoded = decode(envelope);
    if (decoded.problems) {
      await bury(envelope, `The message does not fit its topic. ${decoded.problems.join(' ')}`);
      return 'dead_letter';
    }
    const message = decoded.value;
    const file = fileIn(message);
    if (file && (generation ?? 0) > file.generation) return 'stale';

    const giveUp = (issue: Issue): Promise<unknown> => call((context) => stage.giveUp?.(message, issue, context));
    const allowed = stage.giveUp ? config.retries.attempts : Number.POSITIVE_INFINITY;
    let reason = 'its process ended each time';
    try {
      if (attempt <= allowed) {
        const parkedUntil = await call((context) => stage.handle(message, context));
        return parkedUntil === undefined ? 'done' : { parkedUntil };
      }
    } catch (error) {
      if (FULL_DISK.includes((error as NodeJS.ErrnoException).code ?? '')) {
        monitor.log.error({ stage: stage.name }, 'the disk is full: work waits until there is room');
        return { parkedUntil: Date.now() + FULL_DISK_WAIT_MS };
      }
      if (error instanceof InputError && stage.giveUp) {
        await giveUp(error.toIssue());
        return 'refused';
      }
      if (error instanceof InputError) {
        await bury(envelope, error.message, file?.id ?? (message as Partial<SheafRecord>).source?.fileId);
        return 'dead_letter';
      }
      if (attempt < allowed) throw error;
      monitor.log.error({ stage: stage.name, fileId: file?.id, err: error }, 'the last attempt failed');
      reason = (error as Error).message;
    }
    await giveUp({
      code: 'stage_failed',
      cause: 'type',
      message: `The ${stage.name} stage failed ${allowed} times: ${reason}`,
    });
    await bury(envelope, reason, file?.id);
    return 'dead_letter';
  }

  return async (envelope, begun) => {
    const attempt = begun.attempts;
    const started = performance.now();
    const result = await attemptAt(envelope, begun).catch((error: Error): MessageOutcome => {
      monitor.log.warn(
        { stage: stage.name, key: envelope.key, attempt, err: error },
        'a message failed, and will be tried again',
      );
      return 'retried';
    });
    const outcome = typeof result === 'string' ? result : 'parked';
    monitor.messageHandled(stage.name, outcome, (performance.now() - started) / 1000);
    monitor.log.debug({ stage: stage.name, key: envelope.key, outcome }, 'handled a message');
    if (typeof result !== 'string') return { dueAt: result.parkedUntil, attempts: 0 };
    if (outcome !== 'retried') return undefined;
    const delay = Math.min(config.retries.firstDelayMs * RETRY_GROWTH ** (attempt - 1), LONGEST_RETRY_MS);
    return { dueAt: Date.now() + delay, attempts: attempt };
  };
}
