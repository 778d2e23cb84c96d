import type { Client, KeyFile } from 'shared-spine/sdk';
import { publicHalf } from '#protocol';

const ADD_KEY = 'mutation ($name: String!, $jwk: JSON!) { addKey(principal: $name, jwk: $jwk) { kid } }';

export async function addKey(admin: Client, name: string, key: KeyFile): Promise<void> {
  await admin.request(ADD_KEY, { name, jwk: publicHalf(key) });
}
