import { type Static, Type } from '@sinclair/typebox';
import { oneOf, strict } from './schema.js';
import { count, optionalText, section, texts } from './settings.js';

const optionalCount = (description: string) => Type.Optional(Type.Integer({ minimum: 1, description }));
const dollars = (description: string) => Type.Optional(Type.Number({ minimum: 0, description }));

/** Every provider has these. */
export const callLimits = {
  timeoutSeconds: Type.Number({ exclusiveMinimum: 0, default: 120, description: 'How long one request may take.' }),
  concurrency: count(4, 'The most requests in flight, for each process.'),
  requestsPerMinute: optionalCount('The most requests a minute, for each process. Unset, there is no limit.'),
};

const CallLimits = Type.Object(callLimits);
export type CallLimits = Static<typeof CallLimits>;

export const ModelSettings = Type.Object(
  {
    api: oneOf(['openai', 'anthropic'], {
      default: 'openai',
      description: '`openai` also serves Azure OpenAI, Gemini, Ollama, llama.cpp, LM Studio and vLLM.',
    }),
    model: Type.String({ minLength: 1, description: "The model's name at the provider; on Azure, its deployment." }),
    baseUrl: Type.Optional(
      Type.String({ pattern: '^https?://', description: "The server's URL. Unset, OpenAI's or Anthropic's own." }),
    ),
    apiKey: Type.Optional(Type.String({ minLength: 1, isSecret: true, description: 'The key.' })),
    apiKeyEnv: optionalText(
      'The environment variable that holds the key. Without `baseUrl`: OPENAI_API_KEY or ANTHROPIC_API_KEY.',
    ),
    apiVersion: optionalText("For Azure OpenAI's dated API, such as 2024-10-21."),
    sku: optionalText('Its name in the price table, such as openai/gpt-4o-mini. Unset, from the server and the model.'),
    contextTokens: optionalCount('Its context window. Unset: 128,000 at a known provider, and 8,192 elsewhere.'),
    outputTokens: optionalCount('The longest reply. Unset, a quarter of the context, up to 8,192.'),
    temperature: Type.Optional(
      Type.Number({ minimum: 0, description: "Unset: a known provider's default, and 0 elsewhere." }),
    ),
    reading: Type.Optional(
      oneOf(['text', 'images', 'text+images'], { description: 'For this model, in place of `ladder.reading`.' }),
    ),
    batch: Type.Boolean({
      default: false,
      description: "Extract through the provider's batch API: half the price, and up to a day's wait.",
    }),
    ...callLimits,
  },
  strict,
);
export type ModelSettings = Static<typeof ModelSettings>;

const climb = {
  rungs: Type.Optional(
    Type.Array(Type.String(), {
      description: 'The models and cloud parsers to ask after the free rungs, in order. Unset, all of `models`.',
    }),
  ),
  when: oneOf(['checksFail', 'always'], {
    default: 'checksFail',
    description: 'Whether a document that the free rungs prove is sent too.',
  }),
  complex: optionalText('The rung at which a document with a complex layout starts.'),
  reading: oneOf(['text', 'images', 'text+images'], { default: 'text', description: 'What a model is shown.' }),
  imagePixels: Type.Integer({ minimum: 256, default: 1568, description: 'The longest side of a page image.' }),
  windows: oneOf(['auto', 'whole', 'always'], {
    default: 'auto',
    description: 'Whether a document is read in windows of pages: if it does not fit the context, never, or always.',
  }),
  pagesPerWindow: optionalCount("The most pages in a window. Unset, the model's context decides."),
  corrections: Type.Integer({
    minimum: 0,
    default: 2,
    description: 'How often a faulty answer goes back to the model. Each pass is billed.',
  }),
};
const Climb = Type.Object(climb);
export type ClimbSettings = Static<typeof Climb>;

/** Without defaults, so that what a format leaves unset comes from `ladder`. */
const FormatClimb = Type.Unsafe<Partial<ClimbSettings>>({
  type: 'object',
  properties: Object.fromEntries(Object.entries(climb).map(([name, { default: _, ...schema }]) => [name, schema])),
  ...strict,
});

export const builtInDetectors = ['iban', 'card', 'pesel', 'email', 'phone'] as const;

export const InterceptorSettings = Type.Object(
  {
    action: oneOf(['mask', 'block'], { default: 'mask', description: 'What a hit does.' }),
    detect: Type.Optional(oneOf(builtInDetectors, { description: 'A built-in kind of value.' })),
    pattern: Type.Optional(
      Type.String({ minLength: 1, description: 'In place of `detect`: a regular expression. Case is ignored.' }),
    ),
    name: Type.Optional(
      Type.String({ pattern: '^[A-Za-z][\\w-]*$', description: 'Names a pattern in placeholders and issues.' }),
    ),
  },
  strict,
);
export type InterceptorSettings = Static<typeof InterceptorSettings>;

export const modelSettings = {
  models: Type.Record(Type.String(), ModelSettings, {
    default: {},
    description: 'Language models, each under a name of your choice.',
  }),
  ladder: section({
    ...climb,
    formats: Type.Record(Type.String(), FormatClimb, {
      default: {},
      description: "The same settings for single formats, by the format's name.",
    }),
  }),
  remote: section({
    ocr: texts('The providers that read scanned pages. Each is the fallback of the one before.'),
    ocrWhen: oneOf(['doubtful', 'always'], {
      default: 'doubtful',
      description: 'Whether a page that the local engine reads with confidence is sent too.',
    }),
    split: texts('The providers that give a second opinion on boundaries. Each is the fallback of the one before.'),
    splitWhen: oneOf(['doubtful', 'always'], {
      default: 'doubtful',
      description: 'Whether a packet with sure boundaries is sent too. A file that is plainly one document never is.',
    }),
  }),
  calls: section({
    attempts: count(5, 'How often a call is tried before the next provider is asked.'),
    firstDelayMs: count(1000, 'The wait before the second try, unless the provider names one. It then doubles.'),
    pollMs: count(60_000, 'How often a batch of a model is looked at, and work that waits for a budget.'),
  }),
  budgets: section({
    dailyUsd: dollars('The most to spend in a day (UTC). Further paid work waits.'),
    monthlyUsd: dollars('The most to spend in a calendar month (UTC). Further paid work waits.'),
  }),
  interceptors: Type.Array(InterceptorSettings, {
    default: [],
    description: 'What to mask or block in all that goes to a provider.',
  }),
};

type Providers = Partial<Record<'models' | 'cloud', Record<string, Partial<CallLimits>>>>;

/** How many calls may be in flight at once. It is 0 where no provider is set, and then nothing leaves the machine. */
export function callSlotsOf({ models, cloud }: Providers): number {
  return Object.values({ ...models, ...cloud }).reduce((sum, { concurrency = 1 }) => sum + concurrency, 0);
}
