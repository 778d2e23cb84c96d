// A refusal as a JSON-RPC error.
import { A2A_ERROR_CODE, A2AError, ERROR_INFO_TYPE, toJsonRpcError } from '@a2a-js/sdk/errors';
import type { Delegate } from '#gateway';
import type { ErrorCode, Issue, SpineError } from '#protocol';

/** JSON-RPC leaves it to the server, and A2A gives it no meaning. */
const REFUSED = -32_000;

const CODES: Partial<Record<ErrorCode, number>> = {
  BAD_REQUEST: A2A_ERROR_CODE.INVALID_PARAMS,
  MESSAGE_MALFORMED: A2A_ERROR_CODE.INVALID_PARAMS,
  CONTRACT_VIOLATION: A2A_ERROR_CODE.INVALID_PARAMS,
  ID_CONFLICT: A2A_ERROR_CODE.INVALID_PARAMS,
  UNAVAILABLE: A2A_ERROR_CODE.INTERNAL_ERROR,
  INTERNAL: A2A_ERROR_CODE.INTERNAL_ERROR,
};

const STATUSES: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  POLICY_DENIED: 403,
  NOT_FOUND: 404,
  UNAVAILABLE: 503,
  INTERNAL: 500,
};

export interface Fault {
  status: number;
  headers: Record<string, string>;
  error: object;
}

export function faultOf(thrown: unknown, delegate: Delegate): Fault {
  if (thrown instanceof A2AError) return { status: 200, headers: {}, error: toJsonRpcError(thrown) };
  const refusal = delegate.refusalFor(thrown);
  const { code, message, retryable, details } = refusal;
  const headers: Record<string, string> = code === 'UNAUTHENTICATED' ? { 'www-authenticate': 'Bearer' } : {};
  if (typeof details.retryAfterMs === 'number') headers['retry-after'] = String(Math.ceil(details.retryAfterMs / 1000));
  return {
    status: STATUSES[code] ?? (retryable ? 429 : 200),
    headers,
    error: { code: CODES[code] ?? REFUSED, message: `${code}: ${message}`, data: detailsOf(refusal) },
  };
}

/** In the types of google.rpc, as A2A asks. */
function detailsOf({ code, details: { issues, ...details } }: SpineError): object[] {
  const scalars = Object.entries(details).filter(([, value]) => ['string', 'number'].includes(typeof value));
  const metadata = Object.fromEntries(scalars.map(([name, value]) => [name, String(value)]));
  const info = { '@type': ERROR_INFO_TYPE, reason: code, domain: 'spine', metadata };
  if (!Array.isArray(issues)) return [info];
  const fieldViolations = (issues as Issue[]).map(({ path, message }) => ({ field: path, description: message }));
  return [info, { '@type': 'type.googleapis.com/google.rpc.BadRequest', fieldViolations }];
}
