/** Enough to see a pattern. The rest are only counted, so that a file of nothing but faults costs no memory. */
const MAX_LISTED = 100;

export interface Finding {
  /** Null where the fault is in no one entry. */
  position: number | null;
  kind: 'FORMAT' | 'ENTRY' | 'ORDER' | 'KEY' | 'SEAL' | 'BODY' | 'CHECKPOINT' | 'ROLLBACK';
  message: string;
}

export class Findings {
  readonly listed: Finding[] = [];
  count = 0;

  add(kind: Finding['kind'], position: number | null, message: string): void {
    // What is wrong with a checkpoint is found last and matters most, and there is little of it.
    if (this.count++ < MAX_LISTED || kind === 'CHECKPOINT' || kind === 'ROLLBACK')
      this.listed.push({ position, kind, message });
  }
}

export function describeFinding({ position, message }: Finding): string {
  return position === null ? message : `Position ${position}: ${message}`;
}
