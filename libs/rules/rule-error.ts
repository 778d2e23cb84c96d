/** A rule that cannot be compiled, or that has no verdict on some values. The message is one sentence. */
export class RuleError extends Error {
  override readonly name = 'RuleError';
}

/** What is wrong with the expression at `offset`. */
export class Mistake extends Error {
  constructor(
    readonly offset: number,
    readonly problem: string,
    readonly hint?: string,
  ) {
    super(problem);
  }
}
