import { asBuffer, isImage, kindOf } from '../kind.js';
import { textOf } from '../layout/text.js';
import { type Member, memberOf } from './members.js';

interface Part {
  name?: string | null;
  bytes: Uint8Array;
  /** Shown inside the mail's text. */
  isInline: boolean;
}

interface Mail {
  subject?: string;
  text?: string;
  html?: string;
  parts: Part[];
}

/** In pixels. A pasted photo or screenshot of a document is larger than a logo, and taller than a banner. */
const LARGEST_ICON = 150;
const LARGEST_LOGO = 520;
const TALLEST_BANNER = 320;

const COMPANIONS: [RegExp, string][] = [
  [/^\s*BEGIN:VCARD/i, 'a contact card'],
  [/^\s*BEGIN:VCALENDAR/i, 'a calendar entry'],
  [/^\s*-----BEGIN PGP (?:SIGNATURE|PUBLIC KEY)/, "the mail's digital signature"],
];

async function readEml(bytes: Uint8Array): Promise<Mail> {
  const { default: PostalMime } = await import('postal-mime');
  const { subject, text, html, attachments } = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  const parts = attachments.map(({ filename, content, disposition, related }) => ({
    name: filename,
    bytes: new Uint8Array(content as ArrayBuffer),
    isInline: disposition === 'inline' || related === true,
  }));
  return { subject, text, html, parts };
}

async function readMsg(bytes: Uint8Array): Promise<Mail> {
  const { default: library } = await import('@kenjiuno/msgreader');
  const MsgReader = library.default ?? library;
  const reader = new MsgReader(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  const { error, subject, body, bodyHtml, attachments = [] } = reader.getFileData();
  if (error) throw new Error(error);
  const parts = attachments.map((attachment) => {
    const { fileName, content } = reader.getAttachment(attachment);
    return {
      name: fileName,
      bytes: content,
      isInline: Boolean(attachment.pidContentId || attachment.attachmentHidden),
    };
  });
  return { subject, text: body, html: bodyHtml, parts };
}

async function isSignatureImage({ bytes, isInline, name }: Part): Promise<boolean> {
  const kind = await kindOf(bytes);
  if (!isImage(kind) || kind === 'heic') return false;
  const { framesOf } = await import('../images/frames.js');
  // An image that cannot be measured goes on, and fails where that is seen.
  const frame = await framesOf(bytes, kind)
    .then((frames) => frames.at(1))
    .catch(() => undefined);
  if (!frame) return false;
  const side = Math.max(frame.width, frame.height);
  // Outlook names the pictures of a text so, and forwarding turns them into attachments.
  const isOfText = isInline || /^image\d{3}\./i.test(name ?? '');
  return side <= LARGEST_ICON || (isOfText && (side <= LARGEST_LOGO || frame.height <= TALLEST_BANNER));
}

async function reasonToSkip(part: Part): Promise<string | undefined> {
  if (/^smime\.p7s$/i.test(part.name ?? '')) return "the mail's digital signature";
  const head = asBuffer(part.bytes).toString('latin1', 0, 100);
  const companion = COMPANIONS.find(([start]) => start.test(head));
  if (companion) return companion[1];
  return (await isSignatureImage(part)) ? 'a signature image' : undefined;
}

async function bodyOf({ text, html }: Mail): Promise<string> {
  if (text?.trim() || !html) return text ?? '';
  const [{ readHtml }, { paginate, surfaceOf }] = await Promise.all([
    import('../office/html.js'),
    import('../office/typeset.js'),
  ]);
  return paginate(readHtml(html))
    .map((set) => textOf(surfaceOf(set())))
    .join('\n');
}

export async function membersOfMail(bytes: Uint8Array, kind: 'eml' | 'msg'): Promise<Member[]> {
  const mail = await (kind === 'eml' ? readEml : readMsg)(bytes);
  const note = `${mail.subject ?? ''}\n\n${await bodyOf(mail)}`.trim();
  const members: Member[] = [];
  // The first line is no header and no tag, so that a quoted mail in the note is still plain text.
  if (note)
    members.push({
      ...memberOf('message.txt', Buffer.from(`\n${note.replace(/^</, '‹')}\n`)),
      skip: "the mail's own text",
      isNote: true,
    });
  for (const [index, part] of mail.parts.entries()) {
    members.push({
      ...memberOf(part.name || `attachment-${index + 1}`, part.bytes),
      isMailed: true,
      skip: await reasonToSkip(part),
    });
  }
  return members;
}

/** A mailbox is mails one after another, each under a line that starts with "From ". */
export function membersOfMailbox(bytes: Uint8Array): Member[] {
  const buffer = asBuffer(bytes);
  const starts = [0];
  for (let at = buffer.indexOf('\nFrom '); at >= 0; at = buffer.indexOf('\nFrom ', at + 1)) {
    if (/^From \S+ .*\d\d:\d\d.*\r?\n[\w-]+:/.test(buffer.toString('latin1', at + 1, at + 400))) starts.push(at + 1);
  }
  return starts.map((start, index) =>
    memberOf(`mail-${index + 1}.eml`, buffer.subarray(buffer.indexOf('\n', start) + 1, starts[index + 1])),
  );
}
