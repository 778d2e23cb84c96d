export const SEAM_LABELS = ['namespace', 'sender', 'reader', 'contract'] as const;

/** Each is a name from the registry. `reader` is empty where there is none, or any may claim. */
export type Seam = Record<(typeof SEAM_LABELS)[number], string>;

/** How many seams have series of their own. A seam has about 35. */
export const MAX_SEAMS = 1000;

const OTHER = '(other)';

/** All the seams past the bound, as one. No name has brackets. */
export const OTHER_SEAMS: Seam = { namespace: OTHER, sender: OTHER, reader: OTHER, contract: OTHER };

/** A value for each of the first seams that are seen, and one more for all the rest. */
export class PerSeam<Value> {
  private readonly values = new Map<string, Value>();

  constructor(private readonly create: (seam: Seam) => Value) {}

  get all(): Value[] {
    return [...this.values.values()];
  }

  of(namespace: string, sender: string, reader: string, contract: string): Value {
    const key = `${namespace} ${sender} ${reader} ${contract}`;
    const known = this.values.get(key);
    if (known) return known;
    if (this.values.size < MAX_SEAMS) return this.add(key, { namespace, sender, reader, contract });
    return this.values.get(OTHER) ?? this.add(OTHER, OTHER_SEAMS);
  }

  private add(key: string, seam: Seam): Value {
    const value = this.create(seam);
    this.values.set(key, value);
    return value;
  }
}
