import { setFlagsFromString } from 'node:v8';

/** For a hub, and a command that streams a whole log. */
export function keepHeapSmall(): void {
  // Where memory is plentiful, V8 lets the heap reach four times what is live before it collects.
  setFlagsFromString('--heap-growing-percent=25');
  // A batch outlives a minor collection, so V8 would take its objects for lasting ones and put later batches straight
  // into the old generation. Clearing them from there doubles the hub's processor time.
  setFlagsFromString('--no-allocation-site-pretenuring');
}

/**
 * V8 would optimise the WebAssembly of the HTTP parser and the embedded database at once, which takes longer than most
 * commands run. This leaves each function until it has run for a good while.
 */
export function optimiseWasmLate(): void {
  setFlagsFromString('--wasm-tiering-budget=2000000000');
}
