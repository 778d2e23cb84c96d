/** Work that was given up. `keyword` names the part of the schema that was being worked on. */
export class Exhausted extends Error {
  constructor(readonly keyword: string) {
    super(`Too much work at "${keyword}".`);
  }
}

/** Bounds work by counting steps, so that the outcome does not depend on the machine or its load. */
export class Budget {
  constructor(private steps: number) {}

  spend(steps: number, keyword: string): void {
    this.steps -= steps;
    if (this.steps < 0) throw new Exhausted(keyword);
  }
}
