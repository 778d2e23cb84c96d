export const typeDefs = /* GraphQL */ `
  extend type Query {
    "In the order in which their messages were admitted. \`after\` is the id of the last one on the page before."
    deadLetters(first: Int! = 100, after: ID, filter: DeadLetterFilter): [DeadLetter!]!
  }

  extend type Mutation {
    "One receipt per message, in order. With \`lease\`, a new message is admitted only while that lease is current."
    publish(seal: String!, messages: [MessageInput!]!, lease: ID): [Receipt]!
    "Leases up to \`max\` deliveries, waiting up to \`waitMs\` for the first. \`contracts\` are names, with or without a version."
    claim(max: Int! = 1, waitMs: Int! = 0, contracts: [String!]): DeliveryBatch!
    "Each ack commits with its outputs or not at all."
    ack(acks: [AckInput!]!, seals: [String!]): [Acked]!
    "Fails an attempt. With \`retry: false\` the delivery becomes a dead letter at once."
    nack(lease: ID!, reason: String!, retry: Boolean! = true): Boolean!
    "The new expiry of each lease, in order."
    extend(leases: [ID!]!): [DateTime]!
    "Hands deliveries back without using an attempt."
    release(leases: [ID!]!): [Boolean]!
    "Queues dead letters again, with a fresh count of attempts."
    redrive(ids: [ID!]!): [Boolean]!
    "Redrives every dead letter that matches. An empty filter matches all."
    redriveAll(filter: DeadLetterFilter!): RedriveSummary!
    "Cancels dead letters, on the record."
    discard(ids: [ID!]!, reason: String!): [Boolean]!
  }

  extend type Subscription {
    """
    Claims on the caller's behalf, holding at most \`maxInFlight\` unsettled leases, not counting those that wait.
    A client that reconnects passes the leases it still has as \`holding\`, so that they count. One that passes
    \`holding\` at all is told of a lost lease at once, if need be by a batch with no deliveries.
    With the \`revision\` of a report, each version in \`contracts\` stands for itself alone, and the subscription
    completes once what the agent receives has changed.
    """
    deliveries(maxInFlight: Int! = 16, contracts: [String!], holding: [ID!], revision: String): DeliveryBatch!
  }

  input MessageInput {
    header: String!
    body: String!
    salt: String!
  }

  input AckInput {
    lease: ID!
    outputs: [MessageInput!]
  }

  input DeadLetterFilter {
    sender: String
    reader: String
    "A name, with or without a version."
    contract: String
    reason: DeadReason
  }

  type Receipt {
    id: ID!
    position: Position!
    duplicate: Boolean!
  }

  type Acked {
    lease: ID!
    outputs: [Receipt!]!
  }

  "\`seals\` holds each seal of the batch once; a simple client can ask for \`Message.seal\` instead."
  type DeliveryBatch {
    deliveries: [Delivery!]!
    seals: [Seal!]!
    "Leases of this subscription that have ended, other than by an ack."
    lost: [ID!]!
  }

  type Delivery {
    lease: ID!
    attempt: Int!
    leaseExpiresAt: DateTime!
    "The length of the lease, for a client that would rather not compare its clock with the hub's."
    leaseMs: Float!
    "When it becomes a dead letter, if it is not settled."
    deadline: DateTime
    "Its own or, where that is higher, one that it has inherited."
    priority: Int!
    message: Message!
  }

  type Seal {
    id: ID!
    token: String!
  }

  type Message {
    id: ID!
    position: Position!
    sender: String!
    contract: String!
    admittedAt: DateTime!
    header: String!
    "Body and salt are null where the caller may not read them, and once they are erased."
    body: String
    salt: String
    "Whether its body was erased, on request or by a retention period."
    erased: Boolean!
    sealId: ID!
    seal: String!
    attestedBy: Attester!
    "What it has inherited from its parents or was given at admission."
    marks: [String!]!
    standing: Standing!
    "From 0 to 1, where its sender stated one."
    confidence: Float
    "Empty where the caller sees only the header."
    deliveries: [DeliveryStatus!]!
  }

  "Who sealed a message. GATEWAY: the hub did, for a sender that showed one of its gateways a token."
  enum Attester {
    SENDER
    GATEWAY
  }

  "SUSPECT: it rests on something that was retracted or superseded."
  enum Standing {
    SOUND
    SUSPECT
    RETRACTED
  }

  enum DeliveryState {
    HELD
    QUEUED
    LEASED
    ACKED
    DEAD
    CANCELLED
  }

  type DeliveryStatus {
    "Null where it has no reader, or is a task that any of its readers may claim."
    reader: String
    state: DeliveryState!
    attempts: Int!
    "What keeps it from being claimed."
    holds: [String!]!
  }

  enum DeadReason {
    NO_READER
    ATTEMPTS_EXHAUSTED
    REJECTED
    DEADLINE_PASSED
    DENIED
    APPROVAL_EXPIRED
    ERASED
    READER_RETIRED
    INCOMPATIBLE
    KEY_REVOKED
    RESTRICTED
    VERDICT_FAILED
  }

  type DeadLetter {
    id: ID!
    message: Message!
    reader: String
    reason: DeadReason!
    attempts: Int!
    "The last reason that the reader gave. Null where the caller may not read the body."
    detail: String
  }

  type RedriveSummary {
    redriven: Int!
    "Matches that stay dead letters, since they still have no reader, their key is revoked, or they are tasks or erased."
    undeliverable: Int!
  }
`;
