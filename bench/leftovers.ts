/** What would outlive this process if nobody removed it: other processes, folders and databases. */
export class Leftovers {
  private readonly removals: (() => Promise<unknown>)[] = [];
  private cleared: Promise<void> | undefined;

  /** A thing is on the list from before it exists, so an interrupt that comes while it is being made still finds it. */
  async add<Thing>(make: () => Thing | Promise<Thing>, remove: (thing: Thing) => unknown): Promise<Thing> {
    if (this.cleared) throw new Error('The run is stopping.');
    const made = Promise.resolve().then(make);
    this.removals.push(() => made.then(remove, () => {}));
    return made;
  }

  /** A list that may be cleared sooner than this one, and is cleared with it at the latest. */
  nested(): Promise<Leftovers> {
    return this.add(
      () => new Leftovers(),
      (nested) => nested.clear(),
    );
  }

  /** Removes the newest first, and goes on past a failure. */
  clear(): Promise<void> {
    return (this.cleared ??= this.removeAll());
  }

  private async removeAll(): Promise<void> {
    for (const remove of this.removals.toReversed()) {
      await remove().catch((error: unknown) => console.error(`Could not clean up: ${String(error)}`));
    }
  }
}
