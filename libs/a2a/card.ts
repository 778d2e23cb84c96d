import { A2A_PROTOCOL_VERSION, AgentCard, generateAgentCardSignature } from '@a2a-js/sdk';
import { type Contract, requireContract } from '#contracts';
import { KEY_SET_PATH, sha256, type SigningKey } from '#protocol';
import type { Offer } from './offer.js';

const MODES = ['application/json', 'text/plain'];

export interface Signer {
  /** The hub's public address. */
  url: string;
  key: SigningKey;
}

/** As it goes on the wire. Anyone may read it, so it has the names of the agent and its tasks, and no more. */
export function publicCard(offer: Offer, signer: Signer): Promise<object> {
  const describe = (versions: Contract[]): string =>
    `Serves ${versions.map(({ ref }) => ref).join(' and ')}. The extended card has the schemas, for a caller that may send it.`;
  return signed(cardOf(offer, signer, describe), signer);
}

/** For one caller: `offer` has only the tasks that it may send. */
export async function extendedCard(offer: Offer, signer: Signer): Promise<AgentCard> {
  // As text, since a card's signature leaves out every empty member, and in a schema those have a meaning.
  const describe = ({ ref, schema, reply }: Contract): string =>
    `${ref} takes one data part with the JSON Schema ${JSON.stringify(schema)}. ` +
    `Its result has the JSON Schema ${JSON.stringify(requireContract(offer.registry, reply ?? '').schema)}.`;
  const card = cardOf(offer, signer, (versions) => versions.map(describe).join('\n'));
  return AgentCard.fromJSON(await signed(card, signer));
}

function cardOf({ id, tasks }: Offer, { url }: Signer, describe: (versions: Contract[]) => string): object {
  const skills = [...new Set(tasks.map(({ name }) => name))].map((name) => {
    const versions = tasks.filter((task) => task.name === name);
    return { id: name, name, description: describe(versions), tags: versions.map(({ ref }) => ref) };
  });
  return {
    name: id,
    description:
      "An agent on a Spine hub. Send a skill's payload as a data part, and name the skill in `metadata.skill`.",
    version: sha256(JSON.stringify(skills)).slice(0, 12),
    supportedInterfaces: [
      { url: `${url}/a2a/${id}/`, protocolBinding: 'JSONRPC', protocolVersion: A2A_PROTOCOL_VERSION },
    ],
    capabilities: { streaming: true, pushNotifications: false, extendedAgentCard: true },
    securitySchemes: {
      spine: {
        httpAuthSecurityScheme: { scheme: 'Bearer', description: `An agent's access token, from ${url}/oauth/token.` },
      },
    },
    securityRequirements: [{ schemes: { spine: {} } }],
    defaultInputModes: MODES,
    defaultOutputModes: ['application/json'],
    skills,
  };
}

/**
 * The first signature is the specification's. The second is for version 1.3 of the JavaScript SDK, whose verifier loses
 * `securitySchemes` from a card that its own client has parsed.
 */
async function signed(card: object, { url, key }: Signer): Promise<object> {
  const header = { alg: 'EdDSA', typ: 'JOSE', kid: key.kid, jku: `${url}${KEY_SET_PATH}` };
  const sign = generateAgentCardSignature(key.privateKey, header);
  const forms = await Promise.all([sign(card as AgentCard), sign(AgentCard.fromJSON(card))]);
  return { ...card, signatures: forms.flatMap(({ signatures }) => signatures) };
}
