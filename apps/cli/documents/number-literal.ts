/** The most that `toExponential` can write. */
const MAX_DIGITS = 100;

/** Why `value`, as it was read, is not the number that `literal` spells. Undefined if it is. */
export function numberFault(literal: string, value: number): string | undefined {
  if (!Number.isFinite(value)) return `${literal} is not a number that JSON can carry`;
  if (/^[+-]?0\d/.test(literal)) {
    return `${literal} has a leading zero, so it could be octal, decimal or text. Drop the zero, or put it in quotes`;
  }
  if (/^[+-]?(\d+|0[xo].+)$/.test(literal)) {
    if (Number.isSafeInteger(value)) return undefined;
    return `${literal} is an integer past ±(2^53 − 1), which languages read differently. Write it as a string`;
  }
  // Programs print a double either as briefly as they can or to a fixed length, as in 0.10000000000000001.
  const digits = significantDigits(literal);
  const spellings = [value.toExponential(), value.toExponential(Math.min(Math.max(digits.length - 1, 0), MAX_DIGITS))];
  if (spellings.map(significantDigits).includes(digits)) return undefined;
  return `${literal} does not fit a double, and would become ${value}. Round it, or write it as a string`;
}

function significantDigits(literal: string): string {
  return literal.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
}
