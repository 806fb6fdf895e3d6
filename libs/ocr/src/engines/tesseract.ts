import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Tesseract from 'tesseract.js';
import { ConfigError } from '#contracts';
import { invert } from '../image/grid.js';
import { toPgm } from '../image/pgm.js';
import { type Engine, MAX_CONFIDENCE } from './engine.js';

function dataFileOf(language: string): string {
  const name = `@tesseract.js-data/${language}`;
  try {
    const paths = [fileURLToPath(new URL('.', import.meta.url)), process.cwd()];
    return createRequire(import.meta.url).resolve(`${name}/4.0.0_best_int/${language}.traineddata.gz`, { paths });
  } catch {
    throw new ConfigError(`There is no OCR data for the language "${language}". Install it with: npm install ${name}`);
  }
}

/** tesseract.js wants all languages in one folder, and would download them if it had none. */
async function startWorker(languages: string[]): Promise<Tesseract.Worker> {
  const files = new Map(languages.map((language) => [language, dataFileOf(language)]));
  const langPath = await mkdtemp(join(tmpdir(), 'sheaf-languages-'));
  try {
    for (const [language, file] of files) await copyFile(file, join(langPath, `${language}.traineddata.gz`));
    // Without a handler, a failed job is also thrown outside its promise and ends the process.
    const options = { langPath, cacheMethod: 'none', errorHandler: (): void => {} };
    return await Tesseract.createWorker(languages, Tesseract.OEM.LSTM_ONLY, options);
  } finally {
    await rm(langPath, { recursive: true });
  }
}

export async function createTesseractEngine(languages: string[]): Promise<Engine> {
  const worker = await startWorker(languages);
  await worker.setParameters({ debug_file: '/dev/null', tessedit_pageseg_mode: Tesseract.PSM.SINGLE_LINE });
  return {
    name: 'tesseract',
    async readStrip(strip) {
      const print = { ...strip, data: strip.data.slice() };
      invert(print);
      const { data } = await worker.recognize(toPgm(print), {}, { text: false, blocks: true });
      const lines = (data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
      return lines
        .flatMap((line) => line.words)
        .filter((word) => word.text.trim())
        .map(({ text, confidence, bbox }) => ({
          text,
          confidence: Math.min(MAX_CONFIDENCE, confidence / 100),
          from: bbox.x0,
          to: bbox.x1,
        }));
    },
    async close() {
      await worker.terminate();
    },
  };
}
