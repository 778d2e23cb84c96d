import { buildClientSchema, getIntrospectionQuery, type GraphQLObjectType } from 'graphql';
import type { Answer, RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';
import { MUTATIONS, QUERIES, SUBSCRIPTIONS } from './operations.js';
import type { Row } from './rows.js';

const REFUSALS = ['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND', 'LEASE_LOST', 'SEAL_INVALID'];

/** Each kind of operation, with its fields as the hub has them and its rows. */
export async function kindsOf(client: RawClient): Promise<[string, GraphQLObjectType, Record<string, Row>][]> {
  const schema = buildClientSchema((await client.request(getIntrospectionQuery())).data);
  return [
    ['query', schema.getQueryType()!, QUERIES],
    ['mutation', schema.getMutationType()!, MUTATIONS],
    ['subscription', schema.getSubscriptionType()!, SUBSCRIPTIONS],
  ];
}

export function documentFor(
  kind: string,
  root: GraphQLObjectType,
  name: string,
  { select }: Row,
  args: Members,
): string {
  const given = root.getFields()[name]!.args.filter((arg) => arg.name in args);
  const list = (items: string[]) => (items.length > 0 ? `(${items.join(', ')})` : '');
  const declared = list(given.map((arg) => `$${arg.name}: ${String(arg.type)}`));
  return `${kind} ${declared} { ${name}${list(given.map((arg) => `${arg.name}: $${arg.name}`))} ${select ? `{ ${select} }` : ''} }`;
}

/** What a caller may not see reads as absent, so an empty answer is a refusal too. Any other error is its own outcome. */
export function outcomeOf({ data, errors = [] }: Answer, { shows }: Row, home: string): string {
  const [code] = errors.map(({ extensions }) => extensions?.code);
  if (code) return REFUSALS.includes(code) ? 'refused' : code;
  const text = JSON.stringify(Object.values(data ?? {})[0] ?? null).replaceAll(home, 'HOME');
  return (shows ? shows.test(text) : !['null', '[]', 'false'].includes(text)) ? 'allowed' : 'refused';
}
