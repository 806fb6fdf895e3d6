export { median } from '../lists.js';
export {
  areaOf,
  boxAround,
  centreOf,
  contains,
  cornersOf,
  heightOf,
  intersectionOf,
  roundBox,
  shareInside,
  turnBox,
  unionOf,
} from './boxes.js';
export { type Cell, type Line, linesOf } from './lines.js';
export { ontoQuad } from './projection.js';
export { pagesOfSegment, toPageBox } from './segments.js';
export { type Table, type TableRow, tablesOf } from './tables.js';
export { layoutTextOf, textOf } from './text.js';
