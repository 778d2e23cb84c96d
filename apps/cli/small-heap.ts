import { setFlagsFromString } from 'node:v8';

/**
 * For a hub, and a command that streams a whole log. Where memory is plentiful, V8 lets the heap reach four times what is live
 * before it collects, and that garbage would be most of the command's peak.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=25');
}
