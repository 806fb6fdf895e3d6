import { setFlagsFromString } from 'node:v8';

/** For Sheaf's own processes, and never one that uses Sheaf as a library. */
export function tuneEngine(): void {
  // With memory to spare, V8 lets a heap grow to four times what is alive, and a long file fills that with garbage.
  setFlagsFromString('--heap-growing-percent=100');
  // Each pattern would be compiled twice, and one with Unicode classes takes a millisecond or more each time.
  setFlagsFromString('--no-regexp-tier-up');
  // Sheaf's time is spread over many lukewarm functions. Node 20 optimises each so early that the optimiser takes a third
  // of all CPU time. Later versions have a cheaper middle tier, and other flags.
  if (!process.versions.node.startsWith('20.')) return;
  setFlagsFromString('--interrupt-budget=1000000');
  setFlagsFromString('--wasm-tiering-budget=30000000');
  // Of PDFium's thousands of functions, a run calls few.
  setFlagsFromString('--wasm-lazy-validation');
  // The other cores have workers of their own, so collecting in parallel only costs.
  setFlagsFromString('--no-parallel-scavenge');
  setFlagsFromString('--no-minor-gc-task');
}
