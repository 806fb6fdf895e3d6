export type { Trial } from '#work';
export {
  type FormatEntry,
  formatOf,
  knownTypes,
  listFormats,
  type Origin,
  openFormat,
  removeFormat,
  saveFormat,
} from './library.js';
