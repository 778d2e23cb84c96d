export const typeDefs = /* GraphQL */ `
  extend type Query {
    "One version, by its id. These queries show an agent no value: it reads with the mutations, which log that."
    recordVersion(id: ID!): RecordVersion
    "Every version and proposal of one record, oldest first. \`after\` is a position."
    recordVersions(name: String!, after: Position, first: Int! = 100): [RecordVersion!]!
    """
    The current version of each record, oldest first, and by default no working memory. With \`text\`, the entries of
    memory that best match it, for those who may read them.
    """
    records(kinds: [RecordKind!], text: String, after: Position, first: Int! = 100): [RecordVersion!]!
    "The open proposals, oldest first. An agent gets those of the records that it may write."
    proposals(after: Position, first: Int! = 100): [RecordVersion!]!
  }

  extend type Mutation {
    "A new version or, for a canonical entry, a proposal. Under a \`lease\` it rests on that message and on what was read."
    writeRecord(write: RecordWrite!, lease: ID): RecordVersion!
    "A piece of a value that is too large for one write. It is erased after an hour, unless a write has used it."
    uploadPart(text: String!): Position!
    """
    Reads by \`name\`, by a version's \`id\`, or by a \`reference\` of the message under \`lease\`. Null where the caller may
    read no such record. What is read by name with no \`version\` must still be current when the attempt's outputs
    commit, unless \`current\` is false. \`working\` looks in the working memory of the leased delivery.
    """
    readRecord(
      name: String
      version: Int
      working: Boolean! = false
      current: Boolean! = true
      id: ID
      reference: String
      lease: ID
    ): RecordVersion
    "Says that the caller read something outside the hub, and returns an id to cite. \`digest\` is sha256: and hex."
    reportRead(uri: String!, digest: String!, reference: String, lease: ID): ID!
    """
    The episodic and canonical entries that have any word of \`text\`, best first. Each counts as read. None is expired,
    retracted or suspect, and none rests on untrusted input unless \`untrusted\` is set.
    """
    recall(
      text: String!
      kinds: [RecordKind!]
      contract: String
      minConfidence: Float! = 0
      since: DateTime
      untrusted: Boolean! = false
      first: Int! = 5
      lease: ID
    ): [RecordVersion!]!
    "For an approver of the owner, and for the record's writers other than the proposer."
    confirmProposal(id: ID!, reason: String!): RecordVersion!
    "For an approver of the owner, and for the proposer."
    rejectProposal(id: ID!, reason: String!): RecordVersion!
    "Replaces each list that is given. For an admin of the owner, and for the agent that created the record."
    shareRecord(name: String!, readers: CircleInput, writers: CircleInput, reason: String!): Boolean!
  }

  extend input AckInput {
    "They commit with the ack, before its outputs."
    writes: [RecordWrite!]
  }

  input RecordWrite {
    "A UUID, under which it is written once."
    id: ID!
    name: String!
    "The version that the record has now, or 0 if it is new. Any other is a VERSION_CONFLICT."
    expect: Int!
    kind: RecordKind! = ARTIFACT
    "Required of a new record."
    purpose: String
    "JSON text."
    value: String
    "In place of \`value\`: its pieces, in order."
    parts: [Position!]
    "name@version, which the value must satisfy."
    contract: String
    "Ids of what it rests on."
    sources: [ID!]
    "From 0 to 1. Required of memory."
    confidence: Float
    ttlMs: Float
    "Why the version before was wrong. With this, that one is retracted."
    supersedes: String
    "For a new record. By default, the writer's team."
    readers: CircleInput
    "For a new record. By default, the writer's team. Writers may read too."
    writers: CircleInput
  }

  input CircleInput {
    agents: [String!]
    teams: [String!]
  }

  "An ARTIFACT is any piece of context, such as a document or a summary. The others are the layers of memory."
  enum RecordKind {
    ARTIFACT
    WORKING
    EPISODIC
    CANONICAL
  }

  "ENDED is working memory whose delivery is settled, and a last version that has been erased."
  enum VersionState {
    PROPOSED
    REJECTED
    CURRENT
    REPLACED
    EXPIRED
    ENDED
  }

  type RecordVersion {
    id: ID!
    position: Position!
    version: Int!
    kind: RecordKind!
    state: VersionState!
    standing: Standing!
    "Name, purpose and value are null where the caller may not read them, and once they are erased."
    name: String
    purpose: String
    "Why the version before was wrong, where this one retracts it. It is seen and erased with the name."
    supersedes: String
    "JSON text, as it was written."
    value: String
    erased: Boolean!
    bytes: Int!
    contract: String
    "A team."
    owner: String!
    writer: String!
    at: DateTime!
    "Ids of messages, versions and outside reads."
    sources: [ID!]!
    marks: [String!]!
    confidence: Float
    expiresAt: DateTime
    "The record's, as they are now. Null where the caller sees this only as a source of something else."
    readers: Circle
    writers: Circle
    "For a canonical entry, how many agents it takes."
    confirmations: Int
    confirmedBy: [String!]!
  }

  "Self-reported: the hub fetches nothing."
  type OutsideRead {
    id: ID!
    position: Position!
    reader: String!
    at: DateTime!
    standing: Standing!
    "Null where the caller may not read the reader's bodies, and once erased."
    uri: String
    digest: String
  }
`;
