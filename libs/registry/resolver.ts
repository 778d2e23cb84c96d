import { CommandBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import type { Applied } from '#protocol';
import { Apply } from './apply.js';

export const typeDefs = /* GraphQL */ `
  extend type Mutation {
    "Registers a manifest, its schemas inline. All of it is applied, or none."
    apply(manifest: JSON!): Applied!
  }

  type Applied {
    position: Position!
    "An entry that was already as written is left out."
    changes: [Change!]!
    warnings: [String!]!
  }

  type Change {
    "contract, agent or operator."
    kind: String!
    name: String!
    "created, updated or retired."
    action: String!
  }
`;

@Resolver()
export class RegistryResolver {
  constructor(private readonly commands: CommandBus) {}

  @Mutation()
  apply(@Context() { caller }: Call, @Args('manifest') manifest: unknown): Promise<Applied> {
    return this.commands.execute(new Apply(caller, manifest));
  }
}
