import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type * as Runtime from 'onnxruntime-common';
import type { GrayImage } from '#contracts';

/** One of the networks that training/ocr makes. Both take light ink on black. */
interface Model<Result> {
  run(ink: GrayImage): Promise<Result>;
  close(): Promise<void>;
}

interface Results {
  finder: Uint8Array;
  recogniser: Float32Array;
}

export type Finder = Model<Results['finder']>;

export async function loadModel<Name extends keyof Results>(name: Name): Promise<Model<Results[Name]>> {
  // Newer releases of ONNX Runtime report usage unless this is set before they load.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  // The package is CommonJS, and this release lacks its declarations, which only repeat those of its own dependency.
  const { InferenceSession, Tensor }: typeof Runtime = createRequire(import.meta.url)('onnxruntime-node');
  const session = await InferenceSession.create(await readFile(new URL(`./${name}.onnx`, import.meta.url)), {
    // Pages are spread over processes, not threads.
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // A memory plan would be kept for each size of input, without end.
    enableMemPattern: false,
  });
  return {
    async run({ data, width, height }) {
      const { result } = await session.run({ ink: new Tensor('uint8', data, [1, 1, height, width]) });
      return result?.data as Results[Name];
    },
    close: () => session.release(),
  };
}

export async function loadAlphabet(): Promise<string> {
  return JSON.parse(await readFile(new URL('./alphabet.json', import.meta.url), 'utf8'));
}
