import { LIMITS, type Outcome, SpineError } from '#protocol';

/** One call travels while the next is being filled. More would only make each batch smaller. */
const CALLS_IN_FLIGHT = 2;
/** Leaves room in a request for its query and its seals. */
const MAX_BATCH_BYTES = LIMITS.requestBytes.max * 0.75;

export interface BatchRules<Item, Result> {
  maxItems: number;
  /** At most how many bytes the item adds to a request. */
  bytesOf?(item: Item): number;
  /** One outcome for each item, in order. `sinceMs` is when the oldest of them was added. */
  send(items: Item[], sinceMs: number): Promise<Outcome<Result>[]>;
}

interface Waiting<Item, Result> {
  item: Item;
  addedAtMs: number;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Turns concurrent calls into one, without ever holding a lone call back for company. */
export class Batcher<Item, Result> {
  private readonly queue: Waiting<Item, Result>[] = [];
  private inFlight = 0;
  private scheduled = false;

  constructor(private readonly rules: BatchRules<Item, Result>) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.queue.push({ item, addedAtMs: performance.now(), resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      while (this.queue.length > 0 && this.inFlight < CALLS_IN_FLIGHT) void this.send(this.takeBatch());
    });
  }

  private takeBatch(): Waiting<Item, Result>[] {
    let bytes = 0;
    const overflow = this.queue.findIndex(({ item }, index) => {
      bytes += this.rules.bytesOf?.(item) ?? 0;
      return index >= this.rules.maxItems || (index > 0 && bytes > MAX_BATCH_BYTES);
    });
    return this.queue.splice(0, overflow === -1 ? this.queue.length : overflow);
  }

  private async send(batch: Waiting<Item, Result>[]): Promise<void> {
    this.inFlight++;
    try {
      const outcomes = await this.rules.send(
        batch.map(({ item }) => item),
        batch[0]?.addedAtMs ?? performance.now(),
      );
      for (const [index, waiting] of batch.entries()) {
        const outcome = outcomes[index] ?? new SpineError('INTERNAL', 'The hub answered only part of a batch.');
        if (outcome instanceof SpineError) waiting.reject(outcome);
        else waiting.resolve(outcome);
      }
    } catch (error) {
      for (const waiting of batch) waiting.reject(error);
    } finally {
      this.inFlight--;
      if (this.queue.length > 0) this.schedule();
    }
  }
}
