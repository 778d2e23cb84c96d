export const replayTypeDefs = /* GraphQL */ `
  extend type Query {
    """
    How things stood just after the event at \`position\`, or after the last one at or before \`time\`. With neither, how
    they stand now. The caller's present rights apply.
    """
    asOf(position: Position, time: DateTime): Moment!
    """
    The runs in which a message has this business key and a body that the caller may read, oldest first. \`after\` is
    the \`position\` of the last run so far, and \`first\` is at most 100.
    """
    why(key: String!, after: Position, first: Int! = 20): [RunRecord!]!
    """
    The entries of the run of any message, and those that it rests on, with their proofs in the tree of \`size\` events.
    A page of large bodies ends early. It takes the right to read every team's bodies.
    """
    bundle(run: ID!, size: Position!, after: Position! = "0", first: Int! = 1000): [ProvenEntry!]!
  }

  "A field that \`Query\` has too gives what that one gave then."
  type Moment {
    "0 before the first event."
    position: Position!
    "When that event was appended."
    at: DateTime
    agent(name: String!): Agent
    agents: [Agent!]!
    contracts: [Contract!]!
    policy: Policy!
    "Those of agents. A run's is in its record."
    pauses: [Pause!]!
    "The run of any message, even a later one. Null where it had not begun."
    run(id: ID!): RunRecord
  }

  "A run at one moment. Its lists are oldest first, and have only what concerns the messages that the caller may see."
  type RunRecord {
    "The id of its first message."
    id: ID!
    "Of that message."
    position: Position!
    budget: Budget!
    "Hops are those of its longest branch, and time counts up to the moment's event."
    used: Budget!
    left: Budget!
    stopReason: String
    paused: Boolean!
    "Its first message, and then each message of another run that it names as a parent, as that is now."
    inputs: [Message!]!
    "Their \`deliveries\` are those of the moment. Their bodies, \`authority\` and \`effects\` are as they are now."
    messages: [Message!]!
    "The versions that it used, as name@version."
    contracts: [String!]!
    signers: [Signer!]!
    attempts: [Attempt!]!
    "A send that was denied made no message, so it is in no run."
    rulings: [RecordedRuling!]!
    tasks: [Task!]!
    approvals: [Approval!]!
  }

  type Signer {
    "Its principal is \`spine\` where the hub sealed for the sender."
    key: Key!
    "Whether it did not sign these messages, and is the key behind the token that a gateway was shown."
    byToken: Boolean!
    messageIds: [ID!]!
  }

  "One claim of one delivery."
  type Attempt {
    messageId: ID!
    reader: String!
    "It starts again after a redrive, and is repeated after a release."
    attempt: Int!
    "Of the claim."
    position: Position!
    claimedAt: DateTime!
    endedAt: DateTime
    "Such as ACKED, NACK, LEASE_EXPIRED, RELEASED, DECLINED or CANCELLED. Null while it runs."
    outcome: String
    "Null where the caller may not read the message's body."
    reason: String
  }

  enum Action {
    SEND
    EFFECT
  }

  "How the policy judged an action, as the log recorded it."
  type RecordedRuling {
    position: Position!
    at: DateTime!
    "The message that was sent, or whose handler wanted the effect."
    messageId: ID!
    agent: String!
    action: Action!
    "allow, approve or deny."
    outcome: String!
    policy: Int!
    "Those that held or denied it."
    rules: [String!]!
  }

  "A \`StoredEntry\` with its inclusion proof."
  type ProvenEntry {
    position: Position!
    fingerprint: String!
    entry: String!
    salt: String
    body: String
    proof: [String!]!
  }
`;
