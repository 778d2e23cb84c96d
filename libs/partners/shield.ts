import {
  defaultFieldResolver,
  getNullableType,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  isListType,
  isNonNullType,
  isObjectType,
} from 'graphql';
import type { Call } from '#identity';
import type { EventLog } from '#log';
import { SpineError } from '#protocol';
import { type Filter, OUTSIDE_VIEW, type Outsider, outsideRefusal } from './outside-view.js';

type Field = GraphQLField<unknown, Call>;
type Resolve = GraphQLFieldResolver<unknown, Call>;

/** Makes every field of a schema answer a partner as the outside view says, on whichever transport. */
export function shieldFromPartners(schema: GraphQLSchema, log: EventLog): GraphQLSchema {
  const roots: unknown[] = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith('__')) continue;
    const isRoot = roots.includes(type);
    for (const field of Object.values<Field>(type.getFields())) {
      const rule = OUTSIDE_VIEW[type.name]?.[field.name];
      // These are all the fields of a delivery, so the path of every message pays nothing for partners.
      if (rule === true && !isRoot) continue;
      const closed = (): unknown => absent(isRoot ? field.name : `${type.name}.${field.name}`, field, isRoot);
      if (field.subscribe) field.subscribe = shielded(field.subscribe, rule, closed, log);
      else field.resolve = shielded(field.resolve ?? defaultFieldResolver, rule, closed, log);
    }
  }
  return schema;
}

function shielded(resolve: Resolve, rule: true | Filter | undefined, closed: () => unknown, log: EventLog): Resolve {
  const forPartner = async (...parameters: Parameters<Resolve>): Promise<unknown> => {
    if (!rule) return closed();
    const [source, , { caller }] = parameters;
    const outsider: Outsider = { namespace: caller.namespace, name: caller.name, log };
    const told = (outcome: unknown): unknown =>
      outcome instanceof SpineError ? outsideRefusal(outcome, outsider) : outcome;
    try {
      const value = await resolve(...parameters);
      if (rule === true) return Array.isArray(value) ? value.map(told) : value;
      const filtered = await rule(value, outsider, source);
      return filtered === undefined && value !== undefined ? closed() : filtered;
    } catch (error) {
      throw told(error);
    }
  };
  return (source, args, call, info) => (call.caller.partner ? forPartner : resolve)(source, args, call, info);
}

/** What a caller may not see reads as absent, where the field's type has a way to say that. */
function absent(title: string, { type }: Field, isRoot: boolean): unknown {
  if (!isRoot && !isNonNullType(type)) return null;
  if (!isRoot && isListType(getNullableType(type))) return [];
  throw new SpineError('FORBIDDEN', `\`${title}\` is not open to a partner.`);
}
