export const typeDefs = /* GraphQL */ `
  extend type Query {
    "Who may send and read what, and who has which role. An operator of some teams sees their agents and their contracts."
    access: [AccessEntry!]!
    "What applying a manifest would change and break. It changes nothing."
    check(manifest: JSON!): Plan!
    "What one agent writes beside what another reads, for each contract that they share, as their code last reported it."
    seam(writer: String!, reader: String!): [Seam!]!
    "Every place where an agent's running code differs from the registry."
    drift: [Drift!]!
    "Each version of a contract, with who uses it and the messages admitted since \`from\`."
    versions(name: String!, from: DateTime!): [VersionUse!]!
  }

  extend type Mutation {
    """
    Registers a manifest, its schemas inline. All of it is applied, or none.
    \`override\` is a reason to go ahead in spite of dependents and queued work. It does not cover a SCHEMA break.
    """
    apply(manifest: JSON!, override: String): Applied!
    "An agent says what its code sends and reads, and learns whether that can work."
    report(sends: [UseInput!]! = [], reads: [UseInput!]! = []): Report!
  }

  type Report {
    "Stands for what the agent receives now. Pass it to \`deliveries\`, and report again when that completes."
    revision: String!
    "One for each use, sends first."
    uses: [Drift!]!
  }

  input UseInput {
    "name@version"
    contract: String!
    "The JSON Schema that the code has for it. Without it, the registered one."
    schema: JSON
    "For a reading, the top-level fields that the code relies on. Without it, all."
    fields: [String!]
  }

  type Applied {
    position: Position!
    "An entry that was already as written is left out."
    changes: [Change!]!
    warnings: [String!]!
  }

  type Plan {
    changes: [Change!]!
    warnings: [String!]!
    "With any of these, \`apply\` refuses."
    breaks: [Break!]!
  }

  "One thing that one principal may do. An agent's entries have a contract, and the others a role."
  type AccessEntry {
    principal: String!
    kind: PrincipalKind!
    "An agent's own."
    team: String
    action: AccessAction!
    contract: String
    owner: String
    "Whether the contract has a list of readers."
    restricted: Boolean
    "The contract's: read, write, delete or execute."
    class: String
    "The agent's: the classes of action that it needs no approval for."
    allowances: [String!]
    "The fields that a reader relies on. Null for all. It receives the whole body either way."
    fields: [String!]
    role: String
    "Where a role holds. Null for all teams."
    teams: [String!]
    why: AccessReason!
    "The declared version, or the group, that it follows from."
    through: String
    "When the waiver runs out, or the partner's time."
    until: DateTime
  }

  enum PrincipalKind {
    AGENT
    PARTNER
    OPERATOR
    PERSON
    GROUP
  }

  enum AccessAction {
    SEND
    READ
    ROLE
  }

  enum AccessReason {
    DECLARED
    "It provably accepts this version as one that it declared."
    ACCEPTED_VERSION
    WAIVER
    "It sends or reads the task that this answers."
    IMPLIED_REPLY
    "It is among the evaluators of \`through\`."
    EVALUATOR
    GROUP
  }

  type Change {
    "contract, agent, operator, group, waiver, quota, or route: a version that a reader receives without having named it."
    kind: String!
    name: String!
    "created, updated or retired."
    action: String!
  }

  enum BreakKind {
    "A writer may send the agent what it cannot read, or cannot be proved to."
    SCHEMA
    "The agent needs what is being retired."
    DEPENDENT
    "Messages that wait for the agent could no longer be delivered."
    QUEUED_WORK
    "The agent needs a version whose list of readers leaves it out."
    RESTRICTED
  }

  type Break {
    kind: BreakKind!
    agent: String!
    team: String!
    contract: String!
    message: String!
    "A JSON Pointer into \`witness\`. Null where there is no witness."
    field: String
    "A payload that the hub would admit, and that the agent cannot read."
    witness: JSON
    "The agent's unsettled deliveries of this contract."
    queued: Int!
    "Steps that get there without the break."
    rollout: [String!]!
  }

  enum Side {
    SENDS
    READS
  }

  type Drift {
    agent: String!
    side: Side!
    contract: String!
    "False where the code would send what the hub refuses, or be sent what it cannot read."
    compatible: Boolean!
    "Null where the code and the registry agree."
    difference: String
    "For a reading, the versions that it can handle, to pass as \`contracts\`."
    claims: [String!]!
    "Null in the answer to a report."
    reportedAt: DateTime
  }

  type Seam {
    "The version that the writer sends."
    written: String!
    "The version that the reader reads it as."
    read: String!
    "Null where that side's code has not reported, and the registry speaks for it."
    writerReportedAt: DateTime
    readerReportedAt: DateTime
    compatible: Boolean!
    mismatch: String
    witness: JSON
    fields: [SeamField!]!
  }

  type SeamField {
    "A JSON Pointer, in which * is any item."
    path: String!
    written: FieldType
    read: FieldType
    "False for the first fault in each top-level field."
    matches: Boolean!
  }

  type FieldType {
    "For people to read, such as \`string | null\`."
    type: String!
    required: Boolean!
  }

  type VersionUse {
    contract: String!
    deprecation: Deprecation
    retired: Boolean!
    senders: [String!]!
    readers: [VersionReader!]!
    messages: Int!
    "Null where there was none in the period."
    lastSentAt: DateTime
    "Its unsettled deliveries."
    queued: Int!
  }

  type VersionReader {
    agent: String!
    "The version that the agent names, and reads this one as."
    as: String!
    waivedUntil: DateTime
  }
`;
