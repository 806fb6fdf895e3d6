import { type CallLimits, type Config, InputError, type Issue } from '#contracts';
import type { Usage } from '#costs';
import { Guard, type Inspected } from '#privacy';
import { openProviders, type Providers } from '#providers';
import { type Fault, type Gate, type Parked, ProviderError } from '#providers/calls';
import { CloudError, type CloudJob, type CloudProvider, type CloudReply, type CloudRequest } from '#providers/cloud';
import type { Ask, Model } from '#providers/models';
import { sha256Of } from '#store/blobs';
import { onceFor } from '#values';
import type { PaidContext } from './context.js';
import { addSaving, chargeFor, entryFor } from './gate/accounts.js';
import { bypassGivenUp, underLock } from './gate/claim.js';
import { gateFor } from './gate/gate.js';
import type { Scope } from './gate/scope.js';

export type Subject = Pick<Scope, 'stage' | 'type' | 'file' | 'pages' | 'region' | 'chain'>;

/** A file for a cloud service. `id` stands for its bytes, which are made only if they must be sent. */
export interface Upload extends Omit<CloudRequest, 'bytes'> {
  id: unknown;
  bytes(): Promise<Uint8Array>;
}

/** A shorter wait is not worth a stand-in record, nor ending a run for. */
const LONG_WAIT_MS = 60_000;
const CLOUD_FAULTS: Partial<Record<CloudError['code'], Fault>> = {
  job_lost: 'unavailable',
  too_large: 'too_long',
  unsupported: 'refused',
};

const PLACEHOLDER_RULE = 'A name in square brackets that ends in a number stands for a hidden value. Copy it as it is.';

const providersOf = onceFor(openProviders);

export const isLong = ({ reason, dueAt }: Parked): boolean =>
  reason === 'budget' || reason === 'batch' || (reason === 'retry' && dueAt - Date.now() > LONG_WAIT_MS);

/** What a provider's failure, or a file that cannot be made for it, means for a record. Any other error is thrown on. */
export function failureOf(name: string, error: unknown): Issue {
  if (!(error instanceof ProviderError || error instanceof InputError)) throw error;
  return { code: 'provider_failed', cause: 'field', message: `${name} gave no answer: ${error.message}` };
}

function translated(error: unknown): unknown {
  if (!(error instanceof CloudError)) return error;
  const { code, message, retryAfterMs, mayBeBilled } = error;
  const isJobOver = ['job_lost', 'refused', 'too_large', 'unsupported'].includes(code);
  return new ProviderError(CLOUD_FAULTS[code] ?? (code as Fault), message, { retryAfterMs, mayBeBilled, isJobOver });
}

async function translating<Result>(call: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    throw translated(error);
  }
}

/** The only way out of the machine: all that is sent passes the interceptors, and then the gate. */
export class Outbound {
  private constructor(
    private readonly config: Config,
    private readonly providers: Providers,
    private readonly scope: Scope,
    private readonly guard: Guard,
  ) {}

  static async open(context: PaidContext, subject: Subject, content: Inspected[]): Promise<Outbound> {
    const { config, monitor, lasting } = context;
    const providers = await providersOf(config);
    const scope = { ...subject, config, monitor, state: lasting ?? context, prices: providers.prices, givenUp: [] };
    return new Outbound(config, providers, scope, new Guard(providers.interceptors, content));
  }

  private gate(name: string, pages = this.scope.pages): Gate {
    const limits = (this.config.models[name] ?? this.config.cloud[name]) as CallLimits;
    return gateFor({ ...this.scope, pages }, { name, limits });
  }

  /** Nothing, if the name is a cloud service's. */
  model(name: string): Model | undefined {
    return this.providers.models.get(name);
  }

  /** Whether a masked value could also be written in a way that the mask would not know. */
  get masksFreeForm(): boolean {
    return this.guard.clearText().hasFreeForm;
  }

  ask(name: string, pages?: Scope['pages']): Ask {
    return async (prompt) => {
      const mask = this.guard.clearText();
      if (prompt.parts.some((part) => 'image' in part)) this.guard.clearFile();
      const parts = prompt.parts.map((part) => ('text' in part ? { ...part, text: mask.apply(part.text) } : part));
      const system = mask.isEmpty ? prompt.system : `${prompt.system}\n${PLACEHOLDER_RULE}`;
      const reply = await (this.model(name) as Model).ask(this.gate(name, pages), { ...prompt, system, parts });
      return mask.restore(reply);
    };
  }

  planOf(name: string, request: Omit<CloudRequest, 'bytes'>): Promise<{ usage: Usage; variant: string }> {
    return translating(() =>
      (this.providers.clouds.get(name) as CloudProvider).plan({ ...request, bytes: new Uint8Array() }),
    );
  }

  async upload(name: string, { id, bytes, ...kind }: Upload): Promise<CloudReply> {
    this.guard.clearFile();
    const cloud = this.providers.clouds.get(name) as CloudProvider;
    const { usage: estimate, variant } = await this.planOf(name, kind);
    const request: CloudRequest = { ...kind, bytes: new Uint8Array() };
    return this.gate(name)<CloudReply, CloudJob>(
      { request: [name, variant, kind, id], estimate },
      {
        async prepare() {
          if (request.bytes.length === 0) request.bytes = await bytes();
          await translating(() => cloud.plan(request));
        },
        start: (signal, key) => translating(() => cloud.start(request, { signal, key })),
        poll: (job, signal) => translating(() => cloud.poll(job, { signal })),
        isPartial: ({ missingPages }) => missingPages.length > 0,
        release: (job, signal) => cloud.release(job, { signal }),
      },
    );
  }

  /** Enters what a call would have cost, had the free rungs not sufficed. */
  async avoid(name: string, estimateOf: () => Promise<Usage>): Promise<void> {
    const { scope } = this;
    // What the provider could not have taken has saved nothing.
    const estimate = await estimateOf().catch((error) => void failureOf(name, error));
    if (!estimate) return;
    const item = { provider: name, key: sha256Of(`avoided ${scope.stage} ${scope.pages}`), estimate };
    await underLock(scope, async (db) =>
      addSaving(db, entryFor(scope, item, 'avoided', await chargeFor(db, scope, estimate))),
    );
  }

  /** To call once some provider of the chain has answered. */
  answered(): Promise<void> {
    return bypassGivenUp(this.scope);
  }
}
