import type { Client } from '#sdk';

export interface RegisteredKey {
  kid: string;
  principal: string;
  status: 'ACTIVE' | 'RETIRED' | 'REVOKED';
  validFrom: string;
  validUntil: string | null;
}

export interface Principal {
  name: string;
  keys: RegisteredKey[];
}

export interface Directory {
  namespace: string;
  /** The agents, then the operators that the caller may see. */
  principals: Principal[];
}

export const KEY_FIELDS = 'kid principal jwk status validFrom validUntil';

export async function readDirectory(client: Client): Promise<Directory> {
  const { namespace, agents, operators } = await client.request<{
    namespace: { name: string };
    agents: Principal[];
    operators: Principal[];
  }>(`{ namespace { name } agents { name keys { ${KEY_FIELDS} } } operators { name keys { ${KEY_FIELDS} } } }`);
  return { namespace: namespace.name, principals: [...agents, ...operators] };
}

export function keysOf({ principals }: Directory, name: string): RegisteredKey[] {
  return principals.find((principal) => principal.name === name)?.keys ?? [];
}

export async function addKey(client: Client, principal: string, jwk: object): Promise<void> {
  await client.request(
    'mutation ($principal: String!, $jwk: JSON!) { addKey(principal: $principal, jwk: $jwk) { kid } }',
    {
      principal,
      jwk,
    },
  );
}

export async function endKey(client: Client, how: 'retire' | 'revoke', kid: string): Promise<RegisteredKey> {
  const mutation = `mutation ($kid: String!) { key: ${how}Key(kid: $kid) { ${KEY_FIELDS} } }`;
  return (await client.request<{ key: RegisteredKey }>(mutation, { kid })).key;
}
