import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { Access, type Call } from '#identity';
import type { Item } from '#inbox';
import { EventLog } from '#log';
import type { MessageView } from '#messaging';
import { BeginEffect, type Begun } from './begin-effect.js';
import { EffectReader, type EffectView } from './effect-reader.js';
import { EndEffect } from './end-effect.js';
import { ResolveEffect } from './resolve-effect.js';

export const typeDefs = /* GraphQL */ `
  extend type Mutation {
    """
    Records the intent to act outside the hub. \`name\` tells this effect from the delivery's others, and \`input\` says
    what it will do. \`idempotent\` promises that the other system acts once for each key.
    """
    beginEffect(
      lease: ID!
      name: String!
      idempotent: Boolean! = false
      class: String! = "read"
      input: JSON
    ): BegunEffect!
    "Records the receipt for the intent made under \`lease\`, even once that is lost. Returns the effect's first receipt."
    endEffect(lease: ID!, key: ID!, receipt: JSON): JSON
    "For responders. If it happened, a retry gets \`receipt\`. If not, a retry runs it again."
    resolveEffect(key: ID!, happened: Boolean!, receipt: JSON, reason: String!): Boolean!
  }

  extend type Message {
    "What its readers did outside the hub, oldest first."
    effects: [Effect!]!
  }

  extend type InboxItem {
    "Null unless its kind is EFFECT_UNKNOWN."
    effect: Effect
  }

  type BegunEffect {
    "A UUID for the other system. It is the same for every attempt, holder and redrive."
    key: ID!
    "True where it has happened. Use \`receipt\`, and do not act again."
    done: Boolean!
    receipt: JSON
  }

  "Only a receipt or a person makes an effect DONE, and only a person NOT_DONE."
  enum EffectState {
    BEGUN
    DONE
    UNKNOWN
    NOT_DONE
  }

  """
  Names, inputs and receipts are null where the caller may not read the message's body. A responder may read those of
  an UNKNOWN effect.
  """
  type Effect {
    key: ID!
    messageId: ID!
    state: EffectState!
    "Who made the last intent."
    agent: String!
    idempotent: Boolean!
    name: String
    "That of the last intent."
    input: JSON
    receipt: JSON
    "The person whose word its state rests on."
    resolvedBy: String
    "One for each attempt that began it, oldest first."
    intents: [EffectIntent!]!
  }

  type EffectIntent {
    agent: String!
    at: DateTime!
    "Whether this attempt gave a receipt."
    ended: Boolean!
    input: JSON
    receipt: JSON
  }
`;

@Resolver()
export class EffectsResolver {
  constructor(private readonly commands: CommandBus) {}

  @Mutation()
  beginEffect(@Context() { caller }: Call, @Args() request: BeginEffect['request']): Promise<Begun> {
    return this.commands.execute(new BeginEffect(caller, request));
  }

  @Mutation()
  endEffect(@Context() { caller }: Call, @Args() request: EndEffect['request']): Promise<unknown> {
    return this.commands.execute(new EndEffect(caller, request));
  }

  @Mutation()
  resolveEffect(@Context() { caller }: Call, @Args() request: ResolveEffect['request']): Promise<true> {
    return this.commands.execute(new ResolveEffect(caller, request));
  }
}

/** Gives the fields that resolve together one reader. None is kept, since a subscription is one call for hours. */
@Injectable()
export class EffectReaders {
  private readonly readers = new WeakMap<Call, Promise<EffectReader>>();

  constructor(private readonly log: EventLog) {}

  for(call: Call): Promise<EffectReader> {
    let reader = this.readers.get(call);
    if (!reader) {
      reader = this.log
        .registry(call.caller.namespace)
        .then((registry) => new EffectReader(this.log.database, Access.of(call.caller, registry)))
        .finally(() => this.readers.delete(call));
      this.readers.set(call, reader);
    }
    return reader;
  }
}

@Resolver('Message')
export class MessageEffectsResolver {
  constructor(private readonly readers: EffectReaders) {}

  @ResolveField()
  async effects(@Parent() message: MessageView, @Context() call: Call): Promise<EffectView[]> {
    return (await this.readers.for(call)).ofMessage(message);
  }
}

@Resolver('InboxItem')
export class ItemEffectResolver {
  constructor(private readonly readers: EffectReaders) {}

  @ResolveField()
  async effect(@Parent() { kind, subject }: Item, @Context() call: Call): Promise<EffectView | null> {
    return kind === 'EFFECT_UNKNOWN' ? (await this.readers.for(call)).ofItem(subject) : null;
  }
}
