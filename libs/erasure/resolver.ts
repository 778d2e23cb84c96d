import { CommandBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { Erase, type Erased } from './erase-messages.js';
import { EraseText } from './erase-text.js';
import type { ErasedText } from './request.js';

export const typeDefs = /* GraphQL */ `
  extend type Mutation {
    """
    Erases the message with this \`id\`, or every message with this business \`key\`, and with \`run\` all of their runs.
    Open deliveries become dead letters. It answers once all is gone, and is safe to repeat. For admins.
    """
    erase(id: ID, key: String, run: Boolean! = false, reason: String!): Erasure!
    """
    Erases the text of one \`event\`, every profile of a \`person\`, the endpoints of a removed \`webhook\`, or every
    version of the \`record\` with this name or with a version of this id. For admins.
    """
    eraseText(event: Position, person: String, webhook: String, record: String, reason: String!): TextErasure!
  }

  type Erasure {
    "The event that has the actor and the reason."
    request: Position!
    "How many messages the id or the key named."
    messages: Int!
    "How many runs those are in."
    runs: Int!
  }

  type TextErasure {
    "The event that has the actor and the reason."
    request: Position!
    "The events whose text is now gone. Empty where none was left."
    positions: [Position!]!
  }
`;

@Resolver()
export class ErasureResolver {
  constructor(private readonly commands: CommandBus) {}

  @Mutation()
  erase(@Context() call: Call, @Args() request: Erase['request']): Promise<Erased> {
    return this.commands.execute(new Erase(call, request));
  }

  @Mutation()
  eraseText(@Context() { caller }: Call, @Args() request: EraseText['request']): Promise<ErasedText> {
    return this.commands.execute(new EraseText(caller, request));
  }
}
