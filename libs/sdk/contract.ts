import { z } from 'zod';
import {
  type ActionClass,
  causeOf,
  contractRef,
  contractRefSchema,
  contractViolation,
  type Deprecation,
  issuesOf,
  type ManifestInput,
} from '#protocol';
import { DECLARES, type Declaration, isDeclaration } from './declaration.js';
import { toJsonSchema } from './json-schema.js';
import { parseOpenly } from './open-parse.js';
import { undeclaredFields } from './undeclared-fields.js';

export interface ContractOptions<Schema extends z.ZodType, Reply extends z.ZodType = never> {
  /** The team that owns it. With none, it stands for a version that is registered from elsewhere, such as another language. */
  owner?: string;
  schema: Schema;
  /** The contract that answers it, which makes its messages tasks. */
  reply?: Contract<Reply>;
  /** What a reply must satisfy, as CEL over `request` and `reply`, by name. */
  conditions?: Record<string, string>;
  /** How long after its admission a message may stay unsettled, unless its sender says otherwise. */
  deadline?: string;
  /** Who gets a task that its holder gives up: first the agent, then the team's people. */
  escalate?: { agent?: string; team?: string };
  /** What sending it does to the world. All but `read`, the default, need an allowance or an approval. */
  class?: ActionClass;
  /** Delivers the messages that share a business key one at a time, in order. */
  ordered?: boolean;
  /** How long after its admission a settled message is erased, such as `90d`. By default, never. */
  retention?: string;
  /** For a run that starts with this contract. */
  budget?: { hops?: number; messages?: number; time?: string; tokens?: number; cost?: number; staleRounds?: number };
  /** How long a reader may go silent before its message is handed to another. By default `30s`. */
  lease?: string;
  /** How long one attempt may take in all. By default `1h`. */
  timeout?: string;
  /** By default 5 attempts, with a backoff that starts at `1s`. */
  retry?: { attempts?: number; backoff?: string };
  /** With `false`, a message that nobody reads is no dead letter. */
  requireReader?: boolean;
  /** The only agents and teams that may read it. */
  readers?: { agents?: string[]; teams?: string[] };
  /** The places in a payload that must cite sources, as JSON Pointers in which a star stands for each item. */
  citations?: string[];
  /** The agents and teams that may read and judge its messages and their replies. */
  evaluators?: { agents?: string[]; teams?: string[] };
  /** Holds a task's reply until it has a verdict. */
  requireVerdict?: boolean;
  /** How many other agents must confirm a canonical entry under it. By default 2. */
  confirmations?: number;
  /** `sunset` is a date, and `replacement` is name@version. */
  deprecated?: Deprecation;
}

/** A contract as one reader sees it: all of it, or the fields that the reader picked. */
export interface Reading<Input, Reply extends z.ZodType = z.ZodType> {
  readonly contract: Contract<z.ZodType, Reply>;
  readonly fields: readonly string[] | undefined;
  /** Never set. It is how the compiler knows what a handler must return. */
  readonly '~types'?: { reply: Reply };
  /** Returns just what the reader declared, or throws CONTRACT_VIOLATION. */
  parse(payload: unknown): Input;
}

/**
 * `Given`, with every field that `Declared` lacks made impossible. TypeScript would otherwise look for extra fields only
 * in an object literal, and the hub refuses them wherever they came from.
 */
export type Exactly<Given, Declared> = Given extends readonly (infer Item)[]
  ? readonly Exactly<Item, Extract<Declared, readonly unknown[]>[number]>[]
  : Given extends object
    ? Declared extends object
      ? { [Field in keyof Given]: Field extends keyof Declared ? Exactly<Given[Field], Declared[Field]> : never }
      : unknown extends Declared
        ? Given
        : never
    : Given;

/** What may be sent under a contract with this schema. */
export type Payload<Schema extends z.ZodType, Given> = Given & NoInfer<Exactly<Given, z.input<Schema>>>;

/** A contract that names a reply. */
export type Task<Schema extends z.ZodType, Reply extends z.ZodType> = Contract<Schema, Reply> &
  NoInfer<[Reply] extends [never] ? 'a contract that names a reply' : unknown>;

/** `Reply` is the schema of its reply, and `never` where it is no task. */
export class Contract<Schema extends z.ZodType = z.ZodType, Reply extends z.ZodType = z.ZodType>
  implements Reading<z.output<Schema>, Reply>, Declaration
{
  /** name@version */
  readonly ref: string;
  readonly contract: Contract<z.ZodType, Reply> = this;
  readonly fields = undefined;
  declare readonly '~types'?: { reply: Reply };
  /** What the hub enforces. The wire carries what the schema takes in; defaults and transforms apply for the reader. */
  readonly jsonSchema: object;
  private readonly refinements: string[];

  constructor(
    readonly name: string,
    readonly version: number,
    private readonly options: ContractOptions<Schema, Reply>,
  ) {
    this.ref = contractRef(this);
    if (!contractRefSchema.safeParse(this.ref).success) {
      throw new Error(
        `${JSON.stringify(this.ref)} cannot be a contract: it takes a name such as claims.raw, and a version from 1.`,
      );
    }
    if (options.reply !== undefined && !isDeclaration(options.reply))
      throw new Error(
        `The \`reply\` of ${this.ref} must be what \`contract(...)\` returns, and not a schema or a name.`,
      );
    const term = Object.keys(options).find((option) => !['schema', 'reply', 'owner'].includes(option));
    if (options.owner === undefined && term)
      throw new Error(`${this.ref} has no \`owner\`, so this code does not register it, and cannot set \`${term}\`.`);
    try {
      ({ jsonSchema: this.jsonSchema, refinements: this.refinements } = toJsonSchema(options.schema));
    } catch (error) {
      throw new Error(`The schema of ${this.ref} has no JSON Schema: ${causeOf(error)}.`, { cause: error });
    }
  }

  get schema(): Schema {
    return this.options.schema;
  }

  get reply(): Contract<Reply> | undefined {
    return this.options.reply;
  }

  /** Declares that a reader relies on these top-level fields only. Its handler gets no others. */
  pick<Field extends keyof z.output<Schema> & string>(
    ...fields: Field[]
  ): Reading<Pick<z.output<Schema>, Field>, Reply> {
    const { shape } = this.schema as { shape?: Record<string, z.ZodType> };
    const unknown = fields.find((field) => !shape || !Object.hasOwn(shape, field));
    if (unknown !== undefined)
      throw new Error(`Cannot pick ${JSON.stringify(unknown)}: ${this.ref} is not a z.object with that field.`);
    const picked = z.object(
      Object.fromEntries(Object.entries(shape ?? {}).filter(([name]) => fields.includes(name as Field))),
    );
    return {
      contract: this,
      fields,
      parse: (payload) => valueOf(parseOpenly(picked, payload), this.ref) as Pick<z.output<Schema>, Field>,
    };
  }

  parse(payload: unknown): z.output<Schema> {
    return valueOf(parseOpenly(this.schema, payload), this.ref);
  }

  [DECLARES](): ManifestInput {
    const { name, version, jsonSchema: schema, refinements } = this;
    const { reply, owner, ...terms } = this.options;
    const replies = reply?.[DECLARES]().contracts ?? [];
    if (owner === undefined) return { contracts: replies };
    const entry = { name, version, owner, ...terms, ...(reply && { reply: reply.ref }), schema, refinements };
    return { contracts: [...replies, entry] };
  }
}

/** Declares one version of a contract. Both sides of a seam import the same declaration. */
export function contract<Schema extends z.ZodType, Reply extends z.ZodType = never>(
  name: string,
  version: number,
  options: ContractOptions<Schema, Reply>,
): Contract<Schema, NoInfer<Reply>> {
  return new Contract(name, version, options);
}

/** A version that a program learns from the registry as it runs. The SDK reports its schema, and checks no payload by it. */
export class RegisteredContract extends Contract {
  override readonly jsonSchema: object;

  constructor(entry: { name: string; version: number; owner: string; schema: object }, reply?: RegisteredContract) {
    super(entry.name, entry.version, { owner: entry.owner, schema: z.unknown(), ...(reply && { reply }) });
    this.jsonSchema = entry.schema;
  }
}

export function requireSendable(sent: Contract, payload: unknown): void {
  if (sent instanceof RegisteredContract) return;
  const { schema, jsonSchema, ref } = sent;
  valueOf(schema.safeParse(payload), ref);
  const undeclared = undeclaredFields(jsonSchema, payload);
  if (undeclared.length > 0) throw contractViolation(ref, undeclared);
}

function valueOf<T>(parsed: z.ZodSafeParseResult<T>, ref: string): T {
  if (!parsed.success) throw contractViolation(ref, issuesOf(parsed.error));
  return parsed.data;
}
