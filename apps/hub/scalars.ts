import { GraphQLError, GraphQLScalarType, valueFromASTUntyped } from 'graphql';
import { z } from 'zod';
import { isoTime } from '#log';

export const rootTypeDefs = /* GraphQL */ `
  "A place in a namespace's log, from 1, as a decimal string."
  scalar Position
  "RFC 3339, in UTC."
  scalar DateTime
  scalar JSON

  type Query
  type Mutation
  type Subscription
`;

const dateTime = z.iso.datetime({ offset: true });

/** Inside the hub, a position is a number and a time is milliseconds, or text as an event has it. */
export const scalars = {
  Position: new GraphQLScalarType<number, string>({
    name: 'Position',
    serialize: String,
    parseValue: (value) => {
      const position = typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
      if (typeof position === 'number' && Number.isSafeInteger(position) && position >= 0) return position;
      throw new GraphQLError('A position is a whole number in a string, such as "42".');
    },
  }),
  DateTime: new GraphQLScalarType<number, string>({
    name: 'DateTime',
    serialize: (time) => (typeof time === 'string' ? time : isoTime(Number(time))),
    parseValue: (value) => {
      const text = dateTime.safeParse(value).data;
      if (text !== undefined) return Date.parse(text);
      throw new GraphQLError('A time is RFC 3339 with a zone, such as "2026-01-31T09:30:00Z".');
    },
  }),
  JSON: new GraphQLScalarType({
    name: 'JSON',
    parseValue: (value) => value,
    // A literal's objects have no prototype. The copy makes it the same value as one sent in a variable.
    parseLiteral: (node, variables) => structuredClone(valueFromASTUntyped(node, variables)),
  }),
};
