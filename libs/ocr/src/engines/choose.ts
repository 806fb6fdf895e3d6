import type { OcrSettings } from '#contracts';
import type { Engine } from './engine.js';

/** Tesseract's codes for the languages whose letters are all in the neural engine's alphabet. */
const NEURAL_LANGUAGES = new Set(
  'eng pol fra deu nld spa ita por cat glg eus ces slv hrv bos hun ron dan nor swe fin est gle ind msa swa sqi'.split(
    ' ',
  ),
);

/** Raise it with every change to the model or the code that changes what is read: caches are keyed by it. */
const REVISION = 6;

function engineNameOf({ engine, languages }: OcrSettings): OcrSettings['engine'] {
  return languages.every((language) => NEURAL_LANGUAGES.has(language)) ? engine : 'tesseract';
}

/** The same for all settings that read every page the same. */
export function engineVersion(settings: OcrSettings): string {
  const name = engineNameOf(settings);
  return [
    name,
    REVISION,
    name === 'tesseract' ? settings.languages.join('+') : 'latin',
    settings.threshold ?? 'auto',
  ].join('/');
}

export async function createEngine(settings: OcrSettings): Promise<Engine> {
  if (engineNameOf(settings) === 'neural') return (await import('./neural.js')).createNeuralEngine();
  return (await import('./tesseract.js')).createTesseractEngine(
    settings.languages.length > 0 ? settings.languages : ['eng'],
  );
}
