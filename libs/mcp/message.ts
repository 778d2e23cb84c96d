import type { Delegate } from '#gateway';
import type { Body, Header } from '#protocol';

export interface Message {
  header: string;
  body: string | null;
}

/** The selection that `opened` takes. */
export function messageFields({ caller }: Delegate): string {
  return `id sender attestedBy contract admittedAt standing ${caller.partner ? '' : 'marks'} erased header body`;
}

/** With values in place of the signed texts. It has no `payload` where that is erased, or not for the caller to read. */
export function opened({ header, body, ...facts }: Message): object {
  const { parents, confidence } = JSON.parse(header) as Header;
  const { key, objective, references, payload } = JSON.parse(body ?? '{}') as Partial<Body>;
  return { ...facts, parents, confidence, key, objective, references, payload };
}
