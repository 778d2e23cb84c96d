/** A rule that cannot be compiled, or that has no verdict on some values. The message is one sentence. */
export class RuleError extends Error {
  override readonly name = 'RuleError';
}
