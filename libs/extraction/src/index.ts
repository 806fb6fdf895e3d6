export type { Considered } from './explain.js';
export { documentConventions, extractLocally, type LocalExtraction, type LocalRequest } from './extract.js';
export { findLabelled, isOtherNumber, type Labelled } from './labelled/labelled.js';
export { readLabelledTable } from './labelled/tables.js';
export type { KnownParties } from './parties/tax-ids.js';
