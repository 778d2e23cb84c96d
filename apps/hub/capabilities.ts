import { audit } from '#audit';
import { contractVersions } from '#contracts';
import { identity } from '#identity';
import { inbox } from '#inbox';
import { lineage } from '#lineage';
import { type Capability, Model } from '#log';
import { messaging } from '#messaging';
import { registry } from '#registry';
import { rootTypeDefs } from './scalars.js';

export const capabilities: readonly Capability[] = [
  identity,
  contractVersions,
  inbox,
  messaging,
  lineage,
  audit,
  registry,
];

export const model = new Model(capabilities);

export const typeDefs = [rootTypeDefs, ...capabilities.map((capability) => capability.typeDefs)].join('\n');
