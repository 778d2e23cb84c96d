export interface SchemaIssue {
  /** A JSON Pointer. */
  path: string;
  /** Reads on from the path: "is required", "must be a string, not null". */
  message: string;
}

export const MAX_ISSUES = 20;
const SHOWN_IN_MESSAGE = 3;

/** A schema that cannot be enforced as written. Its issues point into the schema. */
export class SchemaError extends Error {
  override readonly name = 'SchemaError';

  constructor(readonly issues: SchemaIssue[]) {
    const shown = issues.slice(0, SHOWN_IN_MESSAGE).map(({ path, message }) => `${path || 'The schema'} ${message}`);
    const hidden = issues.length - shown.length;
    super(shown.join('; ') + (hidden > 0 ? `; and ${hidden} more` : ''));
  }
}
