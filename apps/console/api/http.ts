/** A refusal by the hub, or the failure to reach it. `code` is one of the protocol's. */
export class HubError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export interface Refusal {
  message: string;
  extensions?: { code?: string };
}

export function errorOf({ message, extensions }: Refusal): HubError {
  return new HubError(extensions?.code ?? 'INTERNAL', message);
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof HubError && error.code === code;
}

/** Asking again would get the same answer. */
export function isFinal(error: unknown): boolean {
  return ['FORBIDDEN', 'NOT_FOUND', 'BAD_REQUEST', 'LIMIT_EXCEEDED'].some((code) => hasCode(error, code));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Calls a route of the hub. Its refusals are JSON too, and are returned like any other answer. */
export async function call<Answer>(
  path: string,
  init: RequestInit = {},
): Promise<Partial<Answer> & { errors?: Refusal[] }> {
  const response = await fetch(path, init).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new HubError('UNAVAILABLE', 'The hub cannot be reached.');
  });
  if (response.status === 204) return {};
  return response.json().catch(() => {
    throw new HubError('UNAVAILABLE', `Something in front of the hub answered with the status ${response.status}.`);
  });
}
