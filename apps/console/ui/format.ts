const UNITS = [
  ['y', 365 * 86_400_000],
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
] as const;

/** In its largest unit, with one decimal below ten. */
export function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, unitMs]) => ms >= unitMs) ?? ['ms', 1];
  const amount = Math.max(ms, 0) / size;
  return `${amount < 10 && size > 1 ? Math.floor(amount * 10) / 10 : Math.floor(amount)} ${unit}`;
}

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 6 });

export function number(amount: number | string): string {
  return NUMBER.format(Number(amount));
}

export function counted(amount: number, one: string, many = `${one}s`): string {
  return `${number(amount)} ${amount === 1 ? one : many}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** ATTEMPTS_EXHAUSTED becomes "attempts exhausted". */
export function inWords(code: string): string {
  return code.toLowerCase().replaceAll('_', ' ');
}

/** In the viewer's zone, to the millisecond: 2026-01-31 09:30:00.000. */
export function localTime(at: string): string {
  const time = new Date(at);
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return Number.isNaN(shifted.getTime()) ? at : shifted.toISOString().slice(0, -1).replace('T', ' ');
}

/** Spells out the characters that would hide, or reorder, the text around them. Line breaks and tabs stay. */
export function visible(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}]/gu, (character) =>
    // By UTF-16 unit, as JSON has it.
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}
