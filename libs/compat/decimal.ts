/** `digits` × 10^`exponent`. A number means its shortest decimal form, so 19.99 is a multiple of 0.01. */
export interface Decimal {
  readonly digits: bigint;
  readonly exponent: number;
}

export function toDecimal(value: number): Decimal {
  const [mantissa = '', power = '0'] = String(value).split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

/** The nearest double. */
export function toNumber({ digits, exponent }: Decimal): number {
  return Number(`${digits}e${exponent}`);
}

export function isMultipleOf(value: number, step: number): boolean {
  if (Number.isSafeInteger(value) && Number.isSafeInteger(step)) return value % step === 0;
  return divides(toDecimal(step), toDecimal(value));
}

export function divides(step: Decimal, value: Decimal): boolean {
  const [divisor, dividend] = align(step, value);
  return dividend % divisor === 0n;
}

/** Rounds toward zero. */
export function quotient(value: Decimal, step: Decimal): bigint {
  const [dividend, divisor] = align(value, step);
  return dividend / divisor;
}

export function leastCommonMultiple(a: Decimal, b: Decimal): Decimal {
  const [x, y] = align(a, b);
  let [divisor, rest] = [x, y];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  return { digits: (x / divisor) * y, exponent: Math.min(a.exponent, b.exponent) };
}

function align(a: Decimal, b: Decimal): [bigint, bigint] {
  const shift = 10n ** BigInt(Math.abs(a.exponent - b.exponent));
  return a.exponent > b.exponent ? [a.digits * shift, b.digits] : [a.digits, b.digits * shift];
}
