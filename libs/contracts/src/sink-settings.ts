import { type Static, type TObject, type TProperties, Type } from '@sinclair/typebox';
import { oneOf, strict } from './schema.js';
import { count, optionalText } from './settings.js';

const text = (description: string, more = {}) => Type.String({ minLength: 1, description, ...more });
const path = (description: string) => text(description, { isPath: true });
const address = (description: string, more = {}) => Type.String({ pattern: '^https?://\\S', description, ...more });
const flag = (value: boolean, description: string) => Type.Boolean({ default: value, description });
const names = (description: string) => Type.Optional(Type.Array(Type.String(), { minItems: 1, description }));
const textsByName = (description: string, more = {}) =>
  Type.Optional(Type.Record(Type.String(), Type.String({ description }), { description, ...more }));

function kind<const Name extends string, Own extends TProperties>(type: Name, description: string, own: Own) {
  const common = {
    type: oneOf([type], { description: 'The kind of destination.' }),
    name: Type.String({
      pattern: '^[\\w-]+$',
      description: 'Letters, digits and dashes. Its progress is kept under this name.',
    }),
    types: names(
      'The document types that it takes, or `all`. Unset: all for jsonl, pdf, slack and teams, else invoice, credit_note and receipt.',
    ),
    onlyWith: names('Fields that a record must have a value for, such as seller_tax_id. Others are filtered out.'),
  };
  return Type.Object({ ...common, ...own }, { ...strict, description });
}

const anyKindOf = <Kinds extends TObject[]>(...kinds: Kinds) =>
  Type.Unsafe<Static<Kinds[number]>>({
    type: 'object',
    required: ['type'],
    discriminator: { propertyName: 'type' },
    oneOf: kinds,
  });

const tablePrefix = Type.String({
  pattern: '^([a-z_][a-z0-9_]{0,39})?$',
  default: 'sheaf_',
  description: 'Starts the name of each table. Use small letters, digits and _.',
});

const spreadsheet = {
  columns: textsByName('Each heading with its template, in quotes: Total: "{total_gross}". Unset, every field.'),
  lines: optionalText("The list that fills the table of lines, or `none`. Unset, the format's line items."),
};

const spreadsheetFile = (documentsPerFile: number) => ({
  path: path('The file. Its name may hold {received_month} or {received_year}.'),
  ...spreadsheet,
  documentsPerFile: count(documentsPerFile, 'After this many documents, the next go to NAME-2, and so on.'),
});

const google = (endpoint: string) => ({
  credentials: Type.Optional(path("A service account's key file. Unset, Google's application default credentials.")),
  endpoint: address("The API's address, starting with https://.", { default: endpoint }),
});

const headers = textsByName('More headers, such as Authorization.', { isSecret: true });
const timeoutSeconds = count(30, 'How long to wait for an answer.');

const request = (method: string) => ({
  method: oneOf(['GET', 'POST', 'PUT', 'PATCH', 'DELETE'], { default: method, description: 'The HTTP method.' }),
  url: address('The address, starting with https://. Its path and query may hold {fields}.'),
  body: Type.Optional(Type.Unknown({ description: 'The JSON to send, with "{fields}" in its strings.' })),
});

const HttpSink = kind('http', 'Any JSON API, such as an accounting system or a CRM.', {
  ...request('POST'),
  headers,
  oauth2: Type.Optional(
    Type.Object(
      {
        tokenUrl: address('Where tokens are issued, starting with https://.'),
        clientId: text('The client id.'),
        clientSecret: text('The client secret.', { isSecret: true }),
        scope: optionalText('The scopes to ask for.'),
      },
      { ...strict, description: 'Gets a bearer token with OAuth 2 client credentials.' },
    ),
  ),
  idempotencyHeader: optionalText('The header by which the API recognises a repeat, such as Idempotency-Key.'),
  upserts: flag(false, 'The POST replaces what the API has under the same key, as a PUT does.'),
  idAt: optionalText("Where the API's answer holds the id of what it made, such as data.id. It is {remote_id} later."),
  find: Type.Optional(
    Type.Object(
      { ...request('GET'), idAt: text('Where the answer holds the id of a match, such as results.0.id.') },
      { ...strict, description: 'Looks for what the API has already, before anything is created.' },
    ),
  ),
  update: Type.Optional(
    Type.Object(request('PUT'), {
      ...strict,
      description: "Changes what exists. Without a body, it sends the sink's.",
    }),
  ),
  retract: Type.Optional(Type.Object(request('DELETE'), { ...strict, description: 'Withdraws a superseded record.' })),
  keepSuperseded: flag(false, 'Withdraw nothing: for a CRM, where a company outlives its invoice.'),
  recordsPerMinute: Type.Optional(Type.Integer({ minimum: 1, description: 'The most records to send in a minute.' })),
  timeoutSeconds,
});

export const SinkSettings = anyKindOf(
  kind('jsonl', 'A JSON Lines file with every revision.', { path: path('The file to append to.') }),
  kind('postgres', 'Tables of documents and lines in PostgreSQL.', {
    url: Type.String({
      pattern: '^postgres(ql)?://',
      isSecret: true,
      description: 'Write postgres://user:password@host/name.',
    }),
    schema: optionalText("An existing schema for the tables. Unset, the user's default."),
    tablePrefix,
  }),
  kind('bigquery', 'Views of documents and lines in BigQuery.', {
    project: Type.String({ pattern: '^[a-z0-9][a-z0-9.:-]*$', description: "The project's id, not its name." }),
    dataset: Type.String({ pattern: '^\\w+$', description: "An existing dataset's name, without its project." }),
    tablePrefix,
    ...google('https://bigquery.googleapis.com'),
  }),
  kind('sheets', 'Tabs of documents and lines in Google Sheets.', {
    spreadsheet: Type.String({
      pattern: '^([\\w-]+|https://docs\\.google\\.com/.*/d/[\\w-]+.*)$',
      description: "The spreadsheet's id, or its address as the browser shows it.",
    }),
    documentsTab: text('The tab of documents.', { default: 'Documents' }),
    linesTab: text('The tab of lines.', { default: 'Lines' }),
    ...spreadsheet,
    requestsPerMinute: count(60, "The account's quota of read requests."),
    ...google('https://sheets.googleapis.com'),
  }),
  kind('csv', 'CSV files of documents and lines.', {
    ...spreadsheetFile(20_000),
    delimiter: oneOf([',', ';', '\t'], { default: ',', description: 'What stands between cells.' }),
    decimalMark: oneOf(['.', ','], { default: '.', description: 'The decimal mark of numbers.' }),
    keepZeros: flag(true, 'Puts a tab before text such as 00123 or 1/2027, so that a spreadsheet leaves it as it is.'),
  }),
  kind('excel', 'Excel workbooks of documents and lines.', spreadsheetFile(2000)),
  kind('pdf', 'A folder with each document as a PDF of its own.', {
    path: path('The folder.'),
    pattern: text('The name of each PDF, with {fields}, in quotes. A / makes a subfolder.', {
      default: '{record.type}/{issue_date} {seller_name} {invoice_number}.pdf',
    }),
  }),
  kind('webhook', 'Every revision, signed as Standard Webhooks describes.', {
    url: address('Where to post, starting with https://.', { isSecret: true }),
    secret: Type.String({
      pattern: '^(whsec_)?(?=.{32})([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$',
      isSecret: true,
      description: 'The signing key, 24 bytes or more in base64. Make one with: echo whsec_$(openssl rand -base64 32)',
    }),
    headers,
    timeoutSeconds,
  }),
  HttpSink,
);
export type SinkSettings = Static<typeof SinkSettings>;

const chat = (messagesPerMinute: number) => ({
  statuses: Type.Array(oneOf(['needs_review', 'blocked', 'failed', 'duplicate', 'unsupported', 'rejected']), {
    default: ['needs_review', 'blocked', 'failed'],
    description: 'The statuses to tell of.',
  }),
  messagesPerMinute: count(messagesPerMinute, 'The most messages in a minute. Records that wait share a message.'),
});

export const NotificationSettings = anyKindOf(
  kind('slack', 'A Slack channel.', {
    token: Type.Optional(text("A Slack app's bot token.", { isSecret: true })),
    channel: Type.Optional(
      Type.String({
        pattern: '^[A-Z0-9]+$',
        description: "With a token: the channel's id, such as C0123ABCD, not its name.",
      }),
    ),
    url: Type.Optional(
      address("An incoming webhook or, with a token, another address for Slack's API.", { isSecret: true }),
    ),
    ...chat(60),
  }),
  kind('teams', 'A Microsoft Teams channel.', {
    url: address("The address of the channel's webhook workflow, starting with https://.", { isSecret: true }),
    ...chat(5),
  }),
);
export type NotificationSettings = Static<typeof NotificationSettings>;

export type DestinationSettings = SinkSettings | NotificationSettings;
export type SinkSettingsOf<Kind extends DestinationSettings['type']> = Extract<DestinationSettings, { type: Kind }>;

export const sinkSettings = {
  sinks: Type.Optional(
    Type.Array(SinkSettings, { description: 'Where accepted records go. Unset, records.jsonl in `dataDir`.' }),
  ),
  notifications: Type.Optional(Type.Array(NotificationSettings, { description: 'Who is told of held records.' })),
  publicUrl: Type.Optional(address('Where people open the console, such as https://sheaf.example.com.')),
};
