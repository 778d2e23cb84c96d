// What the hub answers about a manifest, and about the code that agents run.

export interface Change {
  /** A `route` is a version that a reader receives without having named it. */
  kind: 'contract' | 'agent' | 'operator' | 'group' | 'waiver' | 'policy' | 'quota' | 'route';
  name: string;
  action: 'created' | 'updated' | 'retired';
}

/** One way in which a manifest would hurt one agent. */
export interface Break {
  /**
   * SCHEMA: a writer may send it what it cannot read. DEPENDENT: it needs what is being retired.
   * QUEUED_WORK: messages that wait for it could no longer be delivered.
   * RESTRICTED: it needs a version whose list of readers leaves it out.
   */
  kind: 'SCHEMA' | 'DEPENDENT' | 'QUEUED_WORK' | 'RESTRICTED';
  agent: string;
  team: string;
  /** name@version */
  contract: string;
  message: string;
  /** A JSON Pointer into `witness`. Null where there is none. */
  field: string | null;
  /** A payload that the hub would admit, and that the agent cannot read. */
  witness: unknown;
  /** Its unsettled deliveries of this contract. */
  queued: number;
  /** Steps that get there without the break. */
  rollout: string[];
}

/** What applying a manifest would do. An entry that is already as written is no change. */
export interface Plan {
  changes: Change[];
  warnings: string[];
  breaks: Break[];
}

export interface Applied extends Omit<Plan, 'breaks'> {
  position: string;
}

/** A contract version as an agent's code has it. Without `schema`, it is the registered one. */
export interface Use {
  contract: string;
  schema?: unknown;
  fields?: readonly string[] | null | undefined;
}

/** How one use in an agent's code stands to the registry. */
export interface Drift {
  agent: string;
  side: 'SENDS' | 'READS';
  contract: string;
  compatible: boolean;
  /** Null where the code and the registry agree. */
  difference: string | null;
  /** For a reading, the versions that it can handle, to pass as `contracts`. */
  claims: string[];
}
