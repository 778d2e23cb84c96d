/** Where something was written. What a module computes has a file but no line. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
}

/** A value from a file, which remembers where each of its parts stands. */
export interface Document {
  value: unknown;
  /** The place of the member at `path`, or of the nearest thing around it where it is absent. */
  placeOf(path: readonly string[]): Place;
  /** The top-level keys whose mappings are there to be referred to, as in YAML's `defaults: &defaults`. */
  anchorHolders?: readonly string[];
}

/** A file that cannot be read with certainty. */
export class DocumentError extends Error {
  constructor(
    readonly place: Place,
    readonly fault: string,
  ) {
    super(`${describePlace(place)}: ${fault}.`);
  }
}

/** As compilers write it, so that editors and terminals make a link of it. */
export function describePlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

export function placeAt(file: string, text: string, offset: number): Required<Place> {
  const lines = text.slice(0, offset).split('\n');
  return { file, line: lines.length, column: (lines.at(-1) ?? '').length + 1 };
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
