// npm run bench:console [lists [RECORDS] | editor | exports]
import { measureEditor } from './measure-editor.js';
import { measureExports } from './measure-exports.js';
import { measureLists } from './measure-lists.js';

const [wanted, records = 1_000_000] = process.argv.slice(2);
const parts = { editor: measureEditor, lists: () => measureLists(Number(records)), exports: measureExports };
for (const [name, measure] of Object.entries(parts)) if (!wanted || wanted === name) await measure();
