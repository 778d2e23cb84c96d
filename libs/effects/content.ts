// The erasable text of an effect: its name, input and receipt.
import { bodies, parseBody, type View } from '#log';
import { limitExceeded, parseStrictJson, requireWithin } from '#protocol';

export interface IntentText {
  name: string;
  input: unknown;
}

/** Holds an input or a receipt to the rules of a payload, so that every language reads it back as it was given. */
export function storable(what: 'input' | 'receipt', value: unknown): { value: unknown; bytes: number } {
  let text: string;
  try {
    text = JSON.stringify(value ?? null);
  } catch (error) {
    throw error instanceof RangeError ? limitExceeded('depth') : error;
  }
  const bytes = Buffer.byteLength(text);
  requireWithin('effectBytes', bytes);
  return { value: parseStrictJson(text, what, 'BAD_REQUEST'), bytes };
}

/** Null where the event had none, or it has been erased. */
export function receiptAt(view: View, position: number | null): unknown {
  return position === null ? null : (parseBody<{ receipt: unknown }>(view.get(bodies, { position }))?.receipt ?? null);
}
