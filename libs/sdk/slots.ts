/** Lets so many handlers run at once. The hub cannot, since any number of waits may end together. */
export class Slots {
  private readonly resuming: (() => void)[] = [];
  private readonly starting: (() => void)[] = [];

  constructor(private free: number) {}

  tryTake(): boolean {
    if (this.free === 0) return false;
    this.free--;
    return true;
  }

  /** Work that has begun goes before work that has not. */
  take(kind: 'resuming' | 'starting'): Promise<void> {
    return this.tryTake() ? Promise.resolve() : new Promise((resolve) => this[kind].push(resolve));
  }

  give(): void {
    const next = this.resuming.shift() ?? this.starting.shift();
    if (next) next();
    else this.free++;
  }
}
