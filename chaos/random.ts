import { createHash } from 'node:crypto';

/** Draws that follow from a seed and a topic alone, so the order in which a run asks for them does not matter. */
export class Random {
  private draws = 0;

  constructor(
    private readonly seed: number,
    private readonly topic: string,
  ) {}

  /** A whole number from 0 up to `limit`, which is left out. */
  below(limit: number): number {
    return (
      createHash('sha256')
        .update(`${this.seed} ${this.topic} ${this.draws++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  oneIn(odds: number): boolean {
    return this.below(odds) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
