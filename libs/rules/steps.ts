/** Every price in this folder is set so that a step takes about 20 ns. */
export const MAX_STEPS = 2_000_000;

export class OutOfSteps extends Error {}

// V8 hashes a longer string by its length alone, so such keys collide and are compared in full.
const MAX_HASHED = 16_383;

/** Bounds one evaluation by counting. No price depends on a cache, so every hub gets the same count. */
export class Steps {
  private left = MAX_STEPS;
  /** The offset of the last call or loop that began, for the error. */
  at = 0;

  spend(steps: number): void {
    this.left -= Math.ceil(steps);
    if (this.left < 0) throw new OutOfSteps();
  }

  /** For reading or writing `length` characters or bytes. */
  scan(length: number): void {
    this.spend(1 + length / 4);
  }

  /** For using `key` in a hash table. */
  hash(key: unknown): void {
    this.spend(typeof key !== 'string' ? 4 : key.length > MAX_HASHED ? key.length : 8 + key.length / 4);
  }
}
