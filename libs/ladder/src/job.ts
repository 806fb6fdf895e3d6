import {
  type Attachment,
  type CarriedFit,
  type DocumentData,
  type DocumentSettings,
  type EvidenceMap,
  type ExtractedDocument,
  type Extraction,
  emptyDocumentData,
  type Findings,
  type Page,
  type Reread,
} from '#contracts';
import type { LocalExtraction } from '#extraction';
import type { Format, PageSources, PrintedRow } from '#formats';
import type { Layout, Recall } from '#learning';
import type { PartyLists } from '#parties';

export interface ExtractionRequest {
  pages: Page[];
  /** A built-in type, or one of the user's. */
  type: string;
  /** The type is only a guess, which a lesson may overrule. */
  isTypeOpen?: boolean | undefined;
  attachments: Attachment[];
  /** Whether these pages are all that their file holds. If not, an attachment must show that it belongs to them. */
  soleDocument: boolean;
  /** In place of the type's route: `name` or `name@version`. */
  formatName?: string | undefined;
  /** What the database holds under `formatName`, or without that for any type. The settings outrank it. */
  savedFormats?: Format[] | undefined;
  /** What reviewers have taught, of the issuers whose marks the document bears. */
  layouts?: Layout[] | undefined;
  reread?: Reread | undefined;
  explain?: boolean | undefined;
  /** `YYYY-MM-DD`. */
  today: string;
}

export interface Job extends ExtractionRequest {
  /** The pages that the format lets be read. An e-invoice is still compared with all of them. */
  filteredPages: Page[];
  settings: DocumentSettings;
  lists: PartyLists;
  /** In a packet: filled with how each of the file's e-invoices fits this document. */
  carried: CarriedFit[];
  /** Set only with `layouts`, so that other documents never load that code: its lessons, and how to follow them. */
  recall?: Recall;
  ownSources?: (sources: PageSources, format: string) => PageSources & Pick<Findings, 'issues'>;
}

/** What a rung made of a document, in the built-in fields. */
export interface Reading extends Extraction {
  type: string;
  explanation: string[];
  /** To lay over `data` for the arithmetic checks. */
  checkable?: Partial<DocumentData>;
  /** No higher rung could do better: what is wrong is wrong in the document. */
  isFinal?: boolean;
  candidates?: LocalExtraction['candidates'];
  own?: OwnValues;
}

/** What a model read for a format's own fields, as printed, by the format's paths. */
export interface OwnValues extends Findings {
  values: Record<string, unknown>;
  evidence: EvidenceMap;
  /** The user takes this model's word for what a printed value means. */
  isTrusted: boolean;
  rowsAt(path: string): PrintedRow[];
}

/** Where the free rungs ended. */
export interface FreeResult {
  job: Job;
  reading: Reading;
  format: Format | undefined;
  document: ExtractedDocument;
  /** Judges another reading of the same pages in the same way. */
  judge(reading: Reading): ExtractedDocument;
}

/** One way to read a document. It gives nothing if it does not apply. */
export type Rung = (job: Job) => Promise<Reading | undefined>;

export function emptyReading(type: string): Reading {
  return { type, data: emptyDocumentData(), evidence: {}, issues: [], warnings: [], explanation: [] };
}
