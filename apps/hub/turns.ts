import type { Release } from './capacity.js';

/** Lets a few through at a time, in the order of their coming. Whoever uses it bounds the line. */
export class Turns {
  private readonly line: (() => void)[] = [];

  constructor(private free: number) {}

  get areTaken(): boolean {
    return this.free === 0;
  }

  async take(): Promise<Release> {
    if (this.areTaken) await new Promise<void>((resolve) => this.line.push(resolve));
    else this.free--;
    return () => {
      const next = this.line.shift();
      if (next) next();
      else this.free++;
    };
  }
}
