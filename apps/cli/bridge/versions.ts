import { compileSchema } from '#compat';
import { type ActionClass, contractName, type Issue, SpineError } from '#protocol';
import type { Connection } from '#sdk';

const CONTRACT = `query ($name: String!, $version: Int!) {
  contract(name: $name, version: $version) { name version owner schema reply class }
}`;

interface Entry {
  name: string;
  version: number;
  owner: string;
  schema: object;
  reply: string | null;
  class: ActionClass;
}

export interface Version extends Entry {
  ref: string;
  /** Judges a payload as the hub does. */
  validate: (payload: unknown) => Issue[];
}

/** Contract versions as the registry has them now. A schema never changes, so each is compiled once. */
export class Versions {
  private readonly validators = new Map<string, Version['validate']>();

  constructor(private readonly hub: Connection) {}

  async get(ref: string): Promise<Version> {
    const name = contractName(ref);
    const version = Number(ref.slice(name.length + 1));
    const { contract } = await this.hub.query<{ contract: Entry | null }>(CONTRACT, { name, version });
    if (!contract) throw new SpineError('NOT_FOUND', `There is no contract ${ref}.`);
    const validate = this.validators.get(ref) ?? validatorOf(contract);
    this.validators.set(ref, validate);
    return { ...contract, ref, validate };
  }
}

function validatorOf({ schema }: Entry): Version['validate'] {
  const validator = compileSchema(schema, { closed: true });
  return (payload) => validator.validate(payload);
}
