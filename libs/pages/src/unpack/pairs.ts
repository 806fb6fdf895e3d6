import { isXml, kindOf } from '../kind.js';
import { textOf } from '../layout/text.js';
import { openFile } from '../open.js';
import type { FileSettings } from '../opened.js';
import type { Member } from './members.js';

/** A shorter number turns up in any document by chance. */
const SHORTEST_NUMBER = 4;
/** Past this many files, only equal names are paired: comparing contents means opening every PDF. */
const MOST_COMPARED = 40;

const stemOf = (name: string): string => name.replace(/(?:\.(?:pdf|xml))+$/i, '').toLowerCase();

/** A mail may have several attachments of one name, which then tells nothing. */
function byStem(members: Member[]): Map<string, Member | undefined> {
  const named = new Map<string, Member | undefined>();
  for (const member of members) named.set(stemOf(member.name), named.has(stemOf(member.name)) ? undefined : member);
  return named;
}

/** The first page's text, or nothing if the member is no PDF that opens: a failed PDF must not take its XML along. */
async function firstPageOf(member: Member, settings: FileSettings): Promise<string | undefined> {
  try {
    const bytes = await member.read();
    if ((await kindOf(bytes)) !== 'pdf') return undefined;
    const file = await openFile(bytes, settings);
    try {
      return textOf((await file.readPage(1)).page);
    } finally {
      file.close();
    }
  } catch {
    return undefined;
  }
}

/** The invoice number, '' for an e-invoice without one, or nothing for a file that is no readable e-invoice. */
async function invoiceNumberOf(member: Member): Promise<string | undefined> {
  const bytes = await member.read().catch(() => new Uint8Array());
  if (!isXml(bytes)) return undefined;
  const reading = (await import('#einvoice')).readEInvoice(bytes);
  return reading.kind === 'invoice' ? (reading.invoice.data.invoice_number ?? '') : undefined;
}

const spacedOut = (text: string): string => ` ${text} `.replace(/[\s:#,;()]+/g, ' ');
const mentions = (text: string, number: string): boolean => spacedOut(text).includes(spacedOut(number));

/**
 * For each PDF, the XML that is the same invoice: the one of the same name, or else the only one whose number is on
 * this PDF alone. An XML in doubt stays a file of its own, where the duplicate check will meet it.
 */
export async function pairsOf(members: Member[], settings: FileSettings): Promise<Map<Member, Member>> {
  const pairs = new Map<Member, Member>();
  const isFew = members.length <= MOST_COMPARED;
  const xmls = members.filter(({ name }) => /\.xml$/i.test(name) || (isFew && !/\.\w{2,4}$/.test(name)));
  if (xmls.length === 0) return pairs;
  const [namedPdfs, namedXmls] = [byStem(members.filter(({ name }) => /\.pdf$/i.test(name))), byStem(xmls)];

  const unpaired: { xml: Member; number: string }[] = [];
  for (const xml of xmls) {
    const pdf = namedXmls.get(stemOf(xml.name)) && namedPdfs.get(stemOf(xml.name));
    const number = pdf || isFew ? await invoiceNumberOf(xml) : undefined;
    if (number === undefined) continue;
    if (pdf && (await firstPageOf(pdf, settings)) !== undefined) pairs.set(pdf, xml);
    else if (isFew && number.length >= SHORTEST_NUMBER) unpaired.push({ xml, number });
  }
  if (unpaired.length === 0) return pairs;

  const matches: [pdf: Member, xml: Member][] = [];
  for (const pdf of members.filter((member) => !pairs.has(member) && !/\.xml$/i.test(member.name))) {
    const text = (await firstPageOf(pdf, settings)) ?? '';
    for (const { xml, number } of unpaired) if (mentions(text, number)) matches.push([pdf, xml]);
  }
  for (const [pdf, xml] of matches) {
    if (matches.filter((other) => other[0] === pdf || other[1] === xml).length === 1) pairs.set(pdf, xml);
  }
  return pairs;
}
