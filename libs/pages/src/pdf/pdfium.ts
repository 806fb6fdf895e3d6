import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { type Functions, init, type WrappedPdfiumModule } from '@embedpdf/pdfium';

/** An address in PDFium's memory; 0 is null. */
export type Pointer = number;
type Exports = Record<keyof Functions | 'malloc' | 'free', (...values: number[]) => number>;

const SCRATCH_BYTES = 256;

/** PDFium's C functions and memory. The package's own wrappers cost several times the calls made for each letter. */
export class Pdfium {
  readonly call: Exports;
  /** Room for a call's results, valid until the next call. */
  readonly out: Pointer;
  /** By the address that a document passes along. One callback serves them all, since making one compiles a module. */
  readonly readers = new Map<Pointer, (position: number, into: Uint8Array) => void>();
  readonly readBlock: Pointer;

  constructor(readonly runtime: WrappedPdfiumModule['pdfium']) {
    this.call = runtime.wasmExports as unknown as Exports;
    this.out = this.call.malloc(SCRATCH_BYTES);
    this.readBlock = runtime.addFunction((reader: Pointer, position: number, buffer: Pointer, length: number) => {
      this.readers.get(reader)?.(position >>> 0, this.view(buffer, length));
      return 1;
    }, 'iiiii');
  }

  float(index: number): number {
    return this.runtime.HEAPF32[(this.out >> 2) + index] as number;
  }

  double(index: number): number {
    return this.runtime.HEAPF64[(this.out >> 3) + index] as number;
  }

  integer(index: number): number {
    return this.runtime.HEAP32[(this.out >> 2) + index] as number;
  }

  /** A view that is valid only until PDFium next allocates. */
  view(pointer: Pointer, length: number): Uint8Array {
    return this.runtime.HEAPU8.subarray(pointer, pointer + length);
  }

  withMemory<Result>(length: number, use: (pointer: Pointer) => Result): Result {
    const pointer = this.call.malloc(Math.max(1, length));
    if (!pointer) throw new RangeError(`PDFium could not allocate ${length} bytes.`);
    try {
      return use(pointer);
    } finally {
      this.call.free(pointer);
    }
  }

  withText<Result>(text: string, use: (pointer: Pointer) => Result): Result {
    const bytes = Buffer.from(`${text}\0`);
    return this.withMemory(bytes.length, (pointer) => {
      this.view(pointer, bytes.length).set(bytes);
      return use(pointer);
    });
  }

  /** For functions that return the length needed, and fill the buffer if it is long enough. */
  bytesFrom(fill: (buffer: Pointer, length: number) => number): Buffer {
    const length = fill(0, 0);
    return this.withMemory(length, (pointer) => {
      fill(pointer, length);
      return Buffer.from(this.view(pointer, length));
    });
  }

  textFrom(encoding: 'latin1' | 'utf16le', fill: (buffer: Pointer, length: number) => number): string {
    return this.bytesFrom(fill).toString(encoding).slice(0, -1);
  }
}

let loading: Promise<Pdfium> | undefined;

export function loadPdfium(): Promise<Pdfium> {
  loading ??= (async () => {
    const binary = await readFile(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
    const wrapped = await init({ wasmBinary: binary as unknown as ArrayBuffer });
    wrapped.PDFiumExt_Init();
    return new Pdfium(wrapped.pdfium);
  })();
  return loading;
}
