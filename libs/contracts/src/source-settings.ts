import { type Static, type TObject, type TProperties, Type } from '@sinclair/typebox';
import { oneOf, strict } from './schema.js';
import { count, optionalSecret, optionalText, section, texts } from './settings.js';

const text = (description: string) => Type.String({ minLength: 1, description });
const path = (description: string) => Type.String({ minLength: 1, isPath: true, description });
const address = (description: string) => Type.String({ pattern: '^https?://', description });
const seconds = (value: number, description: string) =>
  Type.Number({ exclusiveMinimum: 0, maximum: 86_400, default: value, description });
const bucket = (description: string) =>
  Type.String({ pattern: '^[\\w.-]+$', description: `${description} Its name alone, without s3://.` });

const S3Connection = Type.Object({
  endpoint: Type.Optional(address('The address of an S3-compatible server. Unset, AWS.')),
  region: optionalText('The region. Unset, AWS_REGION, or else us-east-1.'),
  accessKeyId: optionalText("The access key. Unset, the AWS SDK's own chain finds credentials."),
  secretAccessKey: optionalSecret("The access key's secret."),
  pathStyle: Type.Optional(
    Type.Boolean({ description: 'Put the bucket in the path, not in the host. Unset, true with an `endpoint`.' }),
  ),
});
export type S3Connection = Static<typeof S3Connection>;

const OAuthSettings = Type.Object(
  {
    tokenUrl: address("The provider's OAuth2 token endpoint."),
    clientId: text("The application's id."),
    clientSecret: optionalSecret("The application's secret."),
    refreshToken: optionalSecret(
      'A refresh token. Without one, the application signs in as itself (client credentials).',
    ),
    scope: optionalText('The scopes to ask for, with spaces between them.'),
  },
  { ...strict, description: 'Signs in with OAuth2.' },
);
export type OAuthSettings = Static<typeof OAuthSettings>;

const source = <const Name extends string, Own extends TProperties>(type: Name, pollSeconds: number, own: Own) =>
  Type.Object(
    {
      type: Type.Literal(type, { description: 'The kind of source.' }),
      name: Type.String({
        pattern: '^[\\w-]+$',
        default: type,
        description: 'Letters, digits and dashes. What it has taken is remembered under this name.',
      }),
      pollSeconds: seconds(pollSeconds, 'The pause between two polls.'),
      backlog: count(50, 'It waits while this many of its files are unfinished.'),
      format: optionalText('The format for its files, by name. Unset, the routes decide.'),
      split: optionalText('How its files are divided: a mode, or page ranges. Unset, `split.mode`.'),
      ...own,
    },
    strict,
  );

const ignore = texts('Patterns for the names of files and folders that are not documents.', [
  '.*',
  '~$*',
  'Thumbs.db',
  'desktop.ini',
  '@eaDir',
  '#recycle',
  '$RECYCLE.BIN',
  'System Volume Information',
  'lost+found',
]);

const sourceSchemas = {
  folder: source('folder', 5, {
    path: path('The folder to watch, with its subfolders.'),
    ignore,
    settleSeconds: seconds(10, 'A file is taken once it has not changed for this long.'),
    patienceSeconds: seconds(600, 'The same, for a file that looks unfinished.'),
    moveTo: Type.Optional(path('A folder on the same disk for files that were taken. Unset, they stay.')),
  }),
  s3: source('s3', 60, {
    bucket: bucket('The bucket to poll.'),
    prefix: Type.String({ default: '', description: 'Only keys that start with this are taken.' }),
    ignore,
    ...S3Connection.properties,
  }),
  drive: source('drive', 60, {
    folderId: Type.String({
      pattern: '^[\\w-]+$',
      description: "The id of a folder or a shared drive: the last part of the folder's address.",
    }),
    ignore,
    keyFile: Type.Optional(path("A service account's JSON key. Without it or `oauth`, Google's default credentials.")),
    oauth: Type.Optional(OAuthSettings),
    endpoint: Type.Optional(address("The address of the Drive API. Unset, Google's.")),
  }),
  imap: source('imap', 60, {
    host: text('The mail server.'),
    port: Type.Optional(
      Type.Integer({ minimum: 1, maximum: 65535, description: 'Unset, 993 for implicit TLS and 143 otherwise.' }),
    ),
    tls: oneOf(['implicit', 'starttls', 'none'], {
      default: 'implicit',
      description: 'How the connection is secured. With `starttls`, a server that does not offer it is refused.',
    }),
    caFile: Type.Optional(path("A PEM certificate to trust, in place of the public authorities'.")),
    user: text('The account.'),
    password: optionalSecret('Its password. Give this or `oauth`.'),
    oauth: Type.Optional(OAuthSettings),
    mailboxes: texts('The mail folders to read.', ['INBOX']),
    since: Type.Optional(
      Type.String({ format: 'date', description: 'Mail that arrived before this day (2027-01-31) is not read.' }),
    ),
  }),
};

export type SourceType = keyof typeof sourceSchemas;
export type SettingsOfSource<Name extends SourceType> = Static<(typeof sourceSchemas)[Name]>;
export type SourceSettings = { [Name in SourceType]: SettingsOfSource<Name> }[SourceType];

/** Conditions in place of a union, so that defaults apply and a mistake is explained for its own type alone. */
const SourceSettings = Type.Unsafe<SourceSettings>({
  type: 'object',
  required: ['type'],
  properties: {
    type: oneOf(Object.keys(sourceSchemas), { description: 'The kind of source.' }),
    // The config loader looks for paths and switches here.
    ...Object.fromEntries(
      Object.values<TObject>(sourceSchemas)
        .flatMap(({ properties }) => Object.entries(properties))
        .filter(([, { isPath, type }]) => isPath || type === 'boolean'),
    ),
  },
  allOf: Object.entries(sourceSchemas).map(([type, then]) => ({
    if: { required: ['type'], properties: { type: { const: type } } },
    then,
  })),
});

const BlobSettings = section({
  bucket: Type.Optional(bucket('An S3 bucket for the blobs, in place of `dataDir`.')),
  prefix: Type.String({ default: '', description: 'A folder in that bucket. Give each installation its own.' }),
  ...S3Connection.properties,
});
export type BlobSettings = Static<typeof BlobSettings>;

/** Checked here, because `fetch` would quote a wrong value in its error. */
const HeaderValue = Type.String({ pattern: '^[ -~]*\\n?$', description: 'One line of ASCII.' });

const PointerSettings = section({
  allow: Type.Array(
    Type.String({
      pattern: '^(https?|s3)://[^/\\\\@?#*\\s]+(/[^?#*]*)?$',
      description: 'Write https://host/folder/ or s3://bucket/folder/, with no user, query or wildcard.',
    }),
    { default: [], description: 'The places into which a pointer is followed. With none, every pointer is refused.' },
  ),
  headers: Type.Record(Type.String({ pattern: '^https?://' }), Type.Record(Type.String(), HeaderValue), {
    ...strict,
    default: {},
    isSecret: true,
    description: 'HTTP headers, such as Authorization, by the address under which they are sent.',
  }),
  s3: section(S3Connection.properties),
  timeoutSeconds: seconds(300, 'How long one download may take before it is tried again.'),
});
export type PointerSettings = Static<typeof PointerSettings>;

export const sourceSettings = {
  blobs: BlobSettings,
  sources: Type.Array(SourceSettings, { default: [], description: 'Folders, buckets, drives and mailboxes to poll.' }),
  pointers: PointerSettings,
};
