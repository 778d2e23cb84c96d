import { SpineError } from '#protocol';
import { exchange, NotAHub } from './http.js';
import { dataOf } from './result.js';

/** Posts to one of the hub's OAuth endpoints, and returns its answer or throws its refusal. */
export async function postForm<Answer>(
  endpoint: string,
  form: Record<string, string | undefined>,
  signal: AbortSignal,
): Promise<Answer> {
  const given = Object.entries(form).filter((field): field is [string, string] => Boolean(field[1]));
  const { status, json } = await exchange(endpoint, signal, {
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: new URLSearchParams(given).toString(),
  });
  if (status === 200) return json as Answer;
  if ('errors' in json) dataOf(json as object);
  const { error, error_description: description } = json as { error?: string; error_description?: string };
  if (!description) throw new NotAHub(endpoint, status);
  throw new SpineError(error === 'invalid_scope' ? 'FORBIDDEN' : 'UNAUTHENTICATED', description);
}

/** RFC 8414. */
export async function readMetadata(
  url: string,
  signal: AbortSignal,
): Promise<{ issuer: string; authorization_endpoint?: string; grant_types_supported?: string[] }> {
  const endpoint = `${url}/.well-known/oauth-authorization-server`;
  const { status, json } = await exchange(endpoint, signal);
  if (!('issuer' in json) || typeof json.issuer !== 'string') throw new NotAHub(endpoint, status);
  return { ...json, issuer: json.issuer };
}
