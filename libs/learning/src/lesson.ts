import type { Conventions, DecimalMark } from '#values';

export type Value = string | number | boolean;
export type Kind = 'text' | 'number' | 'date' | 'iban' | 'tax_id' | 'currency';
export type DigitOrder = 'dmy' | 'mdy' | 'ymd';

/** How far a text runs from its first token. */
export interface Extent {
  /** Unset, to the end of its cell. */
  tokens?: number;
  /** The word that follows it, which outranks `tokens`. */
  until?: string;
  /** Runs of letters or digits to leave off each end, where the value is part of a token. */
  trim?: [front: number, back: number];
  /** Further rows, the label of the one that follows them, and how long a first row is that wraps. */
  rows?: { count: number; joint: string; until?: string; wrapsAt?: number };
  dropsPoint?: boolean;
  dropsSpaces?: boolean;
}

/** How to turn print into a value. */
export interface Reader extends Extent {
  kind: Kind;
  decimal?: DecimalMark;
  isNegated?: boolean;
  /** For dates that only this issuer writes so, such as 240314. */
  digits?: DigitOrder;
  /** What a sign with several meanings, such as $, stands for. */
  means?: [printed: string, value: string];
}

/** Shares of the page's width. */
export interface Reach {
  left: number;
  right: number;
}

export interface Landmark {
  key: string;
  /** How far below it the value stands, as a share of the page's height. */
  drop: number;
}

/** Where a value stands, in terms that stay true when the rest of the document grows. */
export interface Place extends Reach {
  anchor: 'after' | 'under' | 'before' | 'position';
  /** The anchor's words as printed. Empty for a position. */
  label: string;
  /** Other values between the label and this one. */
  skipped: number;
  /** The label over it, which tells apart two values with one label. */
  over: string;
  shape: string;
  /** On the first page, above the lines: where nothing moves it. */
  top?: number;
  landmarks: Landmark[];
  /** Where the teaching document had several values that fit: which this was, from the end. */
  fromEnd?: number;
  /** How well another value of the teaching document fitted. One that fits no better is that other value again. */
  rivalScore?: number;
}

export interface Way {
  reader: Reader;
  place: Place;
}

interface Taught {
  id: string;
  /** A built-in field's name, or the path of a field of `format`, or the name of a convention. */
  field: string;
  format?: string;
  /** The extractor had this wrong. Otherwise it was only unsure, or wrong about a related field. */
  isCorrection: boolean;
  /** For people: what was read, and what was approved. */
  example?: { was: string | null; is: string | null };
}

/** Where a field is printed, and where it is not. With no `ways`, the field may be absent. */
export interface FieldLesson extends Taught {
  kind: 'field';
  /** Several, if the teaching document printed the value more than once. */
  ways: Way[];
  wrong?: Way;
  /** The extractor had the place, and took too much or too little of it. */
  isAboutExtent?: boolean;
  /** It is a list of all values that fit. */
  isList?: boolean;
  /** The doubts that the reviewer cleared, and that this layout will raise every time. */
  settles?: string[];
  /** For the gross total: the labels of the other amounts that the reviewer saw, and gave no role. */
  looseLabels?: string[];
  /** For an account: the approved one, and all that were printed, on a document in this currency. */
  accounts?: { approved: string; printed: string[]; currency?: string | null };
}

/** Words that stand for a value wherever they are printed, such as the issuer's own name. */
export interface PhraseLesson extends Taught {
  kind: 'phrase';
  phrase: string;
  value: Value;
}

export interface Column extends Reach {
  key: string;
  reader: Reader;
  heading?: Reach & { label: string };
  /** Rows below the item's main row. */
  offset: number;
  /** Tokens of its cell that come before a text. */
  skipped: number;
  wraps: boolean;
}

export interface TableLesson extends Taught {
  kind: 'table';
  /** Every item has a value in the first. */
  columns: Column[];
  /** The keys of the heading's cells, and of the label that follows the last item. */
  heading: string[];
  end?: string;
  /** A row that fills every column is an item even after that label, which may close only a section. */
  resumes?: boolean;
}

export interface ConventionLesson extends Taught {
  kind: 'convention';
  conventions: Conventions;
}

/** The type of the issuer's documents that print these words in large letters, and no more. */
export interface TypeLesson extends Taught {
  kind: 'type';
  value: string;
  title: string[];
  largeCells: number;
}

export type Lesson = FieldLesson | PhraseLesson | TableLesson | ConventionLesson | TypeLesson;
type WithoutId<Each> = Each extends Lesson ? Omit<Each, keyof Taught> : never;
/** A lesson before it is told which field it is about. */
export type Rule = WithoutId<Lesson>;

/** Something that only this issuer prints at this place. */
export interface Sign {
  mark: string;
  places: (Reach & { top?: number; label: string })[];
}

/** What one approved record taught, and how to know the documents to which that applies. */
export interface Layout {
  recordId: string;
  fileId: string;
  by: string;
  at: string;
  type: string;
  issuer: { key: string; name: string; taxId: string | null };
  /** All of these must be in their places. */
  signs: Sign[];
  /** What the database finds it by. */
  marks: string[];
  /** The extractor told this issuer by itself, so its word counts where a sign has moved. */
  isSellerRead: boolean;
  /** The fixed wording: each cell's key, left edge and, if nothing moves it, top. */
  wording: [key: string, left: number, top?: number][];
  lessons: Lesson[];
}
