import type { z } from 'zod';
import { type ErrorCode, type Issue, SpineError } from './errors.js';

const SHOWN_IN_MESSAGE = 5;
const KEPT_IN_DETAILS = 100;

export function pointer(path: readonly PropertyKey[]): string {
  return path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** Shortens a caller's text for an error message, with control characters escaped. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 120 ? `${text.slice(0, 120)}…` : text);
}

export function issuesOf(error: Pick<z.core.$ZodError, 'issues'>, base: readonly PropertyKey[] = []): Issue[] {
  return error.issues.flatMap((issue): Issue[] => {
    const path = [...base, ...issue.path];
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({
        path: pointer([...path, key.slice(0, 120)]),
        message: 'is not a known member',
      }));
    }
    if (issue.code === 'invalid_union') {
      // Where the value has the type of just one branch, that branch is the one its writer meant.
      const meant = issue.errors.filter((branch) => !branch.some((i) => i.code === 'invalid_type' && !i.path.length));
      if (meant.length === 1 && meant[0]) return issuesOf({ issues: meant[0] }, path);
    }
    const missing = issue.code === 'invalid_type' && issue.message.endsWith('received undefined');
    return [{ path: pointer(path), message: missing ? 'is required' : issue.message.replace(/^Invalid input: /, '') }];
  });
}

export function describeIssues(issues: readonly Issue[]): string {
  const shown = issues.slice(0, SHOWN_IN_MESSAGE).map(({ path, message }) => (path ? `${path}: ${message}` : message));
  const hidden = issues.length - shown.length;
  return shown.join('; ') + (hidden > 0 ? `; and ${hidden} more` : '');
}

/** A refusal whose message names the first few issues, and whose details list them. */
export function refusalWithIssues(code: ErrorCode, summary: string, issues: readonly Issue[]): SpineError {
  return new SpineError(code, `${summary}: ${describeIssues(issues)}`, { issues: issues.slice(0, KEPT_IN_DETAILS) });
}

export function contractViolation(contract: string, issues: readonly Issue[]): SpineError {
  return refusalWithIssues('CONTRACT_VIOLATION', `The payload does not satisfy ${contract}`, issues);
}
