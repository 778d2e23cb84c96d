import type { GraphQLField, GraphQLFieldResolver, GraphQLObjectType, GraphQLSchema } from 'graphql';
import { type Calls, hubStopping, type OpenCall } from './calls.js';
import type { Resource } from './capacity.js';

type Field = GraphQLField<unknown, OpenCall, { waitMs?: number }>;
type Resolve = GraphQLFieldResolver<unknown, OpenCall, { waitMs?: number }>;

/**
 * Counts each query, long poll and subscription against the hub's capacity, on whichever transport. It counts fields,
 * so aliases gain nothing. A mutation that does not wait is bounded by the log's queue.
 */
export function limitFields(schema: GraphQLSchema, calls: Calls): GraphQLSchema {
  const fieldsOf = (type: GraphQLObjectType | null | undefined): Field[] => Object.values(type?.getFields() ?? {});
  for (const field of fieldsOf(schema.getQueryType()))
    field.resolve &&= limited(field.resolve, 'queriesInFlight', calls);
  for (const field of fieldsOf(schema.getMutationType())) {
    if (field.args.some(({ name }) => name === 'waitMs')) field.resolve &&= limited(field.resolve, undefined, calls);
  }
  for (const field of fieldsOf(schema.getSubscriptionType())) {
    field.subscribe &&= limited(field.subscribe, 'subscriptionsPerAgent', calls);
  }
  return schema;
}

/** `usual` is what the field takes unless it is asked to wait. */
function limited(resolve: Resolve, usual: Resource | undefined, calls: Calls): Resolve {
  return async (source, args, call, info) => {
    const resource = (args.waitMs ?? 0) > 0 ? 'subscriptionsPerAgent' : usual;
    if (!resource) return resolve(source, args, call, info);
    // An empty answer would only bring the client straight back.
    if (resource === 'subscriptionsPerAgent' && calls.stopping) throw hubStopping();
    const release = calls.capacity.take(resource, call.caller);
    try {
      return await resolve(source, args, call, info);
    } finally {
      // Not before now, or a client could start work without bound by hanging up on it.
      call.atEnd(release);
    }
  };
}
