import { type Static, type TObject, type TProperties, Type } from '@sinclair/typebox';
import { oneOf } from './schema.js';
import { SplitMode } from './segment.js';

const MEGABYTE = 2 ** 20;

export function section<Properties extends TProperties>(properties: Properties): TObject<Properties> {
  return Type.Object(properties, { additionalProperties: false, default: {} });
}

export const count = (value: number, description: string) => Type.Integer({ minimum: 1, default: value, description });
export const texts = (description: string, value: string[] = []) =>
  Type.Array(Type.String(), { default: value, description });
export const optionalText = (description: string) => Type.Optional(Type.String({ minLength: 1, description }));
export const optionalSecret = (description: string) =>
  Type.Optional(Type.String({ minLength: 1, isSecret: true, description }));
const share = (value: number, description: string) =>
  Type.Number({ minimum: 0, maximum: 1, default: value, description });
export const optionalPath = (description: string) =>
  Type.Optional(Type.String({ minLength: 1, isPath: true, description }));

export const Limits = section({
  fileBytes: count(1024 * MEGABYTE, 'The largest file, in bytes.'),
  pages: count(5000, 'The most pages in one file.'),
  pixels: count(250_000_000, 'The most pixels in one image.'),
  archiveDepth: count(5, 'How deep archives and mails may nest.'),
  archiveFiles: count(50_000, 'The most files in one archive or mail.'),
  archiveBytes: count(4096 * MEGABYTE, 'The most bytes that one archive or mail may unpack to.'),
  pageSeconds: count(120, 'How long one page may take before its worker is stopped.'),
});
export type Limits = Static<typeof Limits>;

export const PdfSettings = section({
  passwords: Type.Array(Type.String(), {
    default: [],
    isSecret: true,
    description: 'Passwords to try on a locked PDF.',
  }),
});
export type PdfSettings = Static<typeof PdfSettings>;

export const OcrSettings = section({
  engine: oneOf(['neural', 'tesseract'], { default: 'neural', description: 'The OCR engine.' }),
  languages: texts('The languages of your documents, as Tesseract codes.', ['eng', 'pol', 'fra', 'deu']),
  threshold: Type.Optional(
    Type.Integer({
      minimum: 1,
      maximum: 254,
      description: 'A fixed grey level between ink and paper. Unset, it is found for each page.',
    }),
  ),
});
export type OcrSettings = Static<typeof OcrSettings>;

export const SplitSettings = section({
  mode: Type.Unsafe<SplitMode>({ ...SplitMode, default: 'auto', description: 'How files are divided into documents.' }),
  threshold: share(0.8, 'A document whose boundaries are less sure than this is held.'),
  typeThreshold: share(0.7, 'A document whose type is less sure than this is held.'),
  typeModel: optionalPath('A model of your own document types, written by `sheaf train`.'),
});
export type SplitSettings = Static<typeof SplitSettings>;

export const ExtractionSettings = section({
  locale: optionalText(
    'Decides how to read "1,234" and "03/04/2024", such as `fr-FR` or `en-US`. Unset, the document decides.',
  ),
  threshold: share(0.8, 'A record with a key value less sure than this is held.'),
  format: optionalPath('The format for every type that `routes` does not name. Unset, each built-in type has its own.'),
  routes: Type.Record(Type.String(), Type.String({ isPath: true }), {
    default: {},
    description: 'The format file for each document type.',
  }),
  formats: Type.Array(Type.String({ isPath: true }), {
    default: [],
    description: 'More format files, which a submitter may ask for by name.',
  }),
  trustedModels: Type.Array(Type.String(), {
    default: [],
    description:
      "The models whose values for a format's own fields pass once they are found printed. Any other's must stand by the field's label.",
  }),
});
export type ExtractionSettings = Static<typeof ExtractionSettings>;

export const CheckSettings = section({
  currencies: Type.Array(
    Type.String({ pattern: '^[A-Z]{3}$', description: 'Write a list of codes, such as [EUR, PLN].' }),
    { default: [], description: 'The allowed currencies. Empty allows all.' },
  ),
  numberPattern: Type.Optional(
    Type.String({ format: 'regex', description: 'A regular expression that every document number must match.' }),
  ),
  holdFirstDocument: Type.Boolean({
    default: false,
    description: "Hold each seller's first document, even if the checks prove it.",
  }),
});
export type CheckSettings = Static<typeof CheckSettings>;

export const PartySettings = section({
  suppliers: optionalPath('A CSV or Excel list of your suppliers. With it, an unlisted seller or account is held.'),
  companies: optionalPath('A CSV or Excel list of your own companies. With it, an unlisted buyer is held.'),
});
export type PartySettings = Static<typeof PartySettings>;

/** All that decides how a document is read and judged. */
export const DocumentSettings = Type.Object({
  limits: Limits,
  pdf: PdfSettings,
  ocr: OcrSettings,
  split: SplitSettings,
  extraction: ExtractionSettings,
  checks: CheckSettings,
  parties: PartySettings,
});
export type DocumentSettings = Static<typeof DocumentSettings>;

/** What a schema of settings gives when nothing is set. */
export function defaultsOf<Schema extends TObject>({ properties }: Schema): Static<Schema> {
  const defaults = Object.entries(properties)
    .filter(([, setting]) => setting.default !== undefined)
    .map(([name, setting]) => {
      const own = structuredClone(setting.default);
      return [name, setting.properties ? { ...defaultsOf(setting as TObject), ...own } : own];
    });
  return Object.fromEntries(defaults);
}

export const defaultSettings = (): DocumentSettings => defaultsOf(DocumentSettings);
