import type { GrayImage } from '#contracts';
import type { ImageKind } from '../kind.js';
import { asInputError, checkPixels } from '../limits.js';
import { type FileSettings, type OpenFile, type PageRead, pageOf } from '../opened.js';
import { developed, type Frames, framesOf } from './frames.js';
import { decodeGray } from './gray.js';

export async function openImage(bytes: Uint8Array, kind: ImageKind, { limits }: FileSettings): Promise<OpenFile> {
  let frames: Frames;
  try {
    frames = await framesOf(bytes, kind);
    const first = await frames.at(1);
    checkPixels(first.width, first.height, limits);
  } catch (error) {
    throw asInputError(error, 'The image');
  }

  async function read(number: number): Promise<PageRead> {
    const { width, height } = await frames.at(number);
    checkPixels(width, height, limits);
    return { page: pageOf(number, 'ocr', { width, height, words: [] }), needsOcr: true };
  }

  async function render(number: number): Promise<GrayImage> {
    return decodeGray((await developed(await frames.at(number), limits)).image);
  }

  const refuse = (number: number) => (error: unknown) => {
    throw frames.count === 1
      ? asInputError(error, 'The image')
      : asInputError(error, `Page ${number} of the image`, 'unreadable_page');
  };

  return {
    kind,
    pageCount: frames.count,
    attachments: () => [],
    readPage: (number) => read(number).catch(refuse(number)),
    renderPage: (number) => render(number).catch(refuse(number)),
    viewPage: (number) => render(number).catch(refuse(number)),
    pictures: async () => [],
    close() {},
  };
}
