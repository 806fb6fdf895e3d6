import { type FileRef, pageNumbersOf, type Segment } from '#contracts';
import type { Db } from '#store';
import { entriesOfPages, isSpent, nanoUsdOf } from '#store/paid';

interface Place extends Pick<Segment, 'pages' | 'pageList'> {
  file: FileRef;
  region: string;
  /** How many documents lie on its page. */
  neighbours: number;
}

/** A document's own calls, and its pages' share of paid OCR and splitting. Null if a price is unknown. */
export async function costOf(db: Db, { file, region, neighbours, ...extent }: Place): Promise<number | null> {
  const [{ pages }, numbers] = [extent, pageNumbersOf(extent)];
  let nanoUsd = 0;
  for (const entry of await entriesOfPages(db, file.id, pages)) {
    const [first, last] = entry.pages;
    const isOthers = entry.stage === 'extract' && (String(entry.pages) !== String(pages) || entry.region !== region);
    const own = numbers.filter((number) => first <= number && number <= last).length;
    if (!isSpent(entry) || isOthers || own === 0 || !entry.run?.startsWith(file.receivedAt)) continue;
    if (entry.charge.usd === null) return null;
    const share = entry.stage === 'extract' ? 1 : own / (last - first + 1) / neighbours;
    nanoUsd += nanoUsdOf(entry.charge) * share;
  }
  return Math.round(nanoUsd) / 1e9;
}
