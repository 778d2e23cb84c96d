export const typeDefs = /* GraphQL */ `
  extend type Query {
    "The rules in force. For operators."
    policy: Policy!
    "How the policy would judge an action, which is written like a manifest's policy test. Nothing is sent. For operators."
    explain(action: JSON!): Ruling!
    "By the id of the held message, or the key of the held effect. Waits up to \`waitMs\` for it to close."
    approval(id: ID!, waitMs: Int! = 0): Approval
  }

  extend type Mutation {
    "One person's yes. With \`hash\`, it counts only if that is still what waits."
    approve(id: ID!, reason: String!, hash: String): Approval!
    "One person's no, which is final."
    deny(id: ID!, reason: String!, hash: String): Approval!
    "Ends the grant that this message issued, and all below it. For its sender, and for responders."
    revokeGrant(id: ID!, reason: String!): Boolean!
  }

  extend type Message {
    "Null where the caller sees only the header."
    authority: Authority
  }

  extend type Run {
    "The version of each business policy that it is pinned to, by the policy's name."
    pins: JSON!
  }

  type Policy {
    "It counts the changes to rules."
    version: Int!
    rules: [Rule!]!
  }

  type Rule {
    name: String!
    "That of the policy when this last changed."
    version: Int!
    "Null where it takes an admin or an approver of all teams."
    owner: String
    contract: String
    effect: String
    when: String!
    "deny or approve."
    outcome: String!
    approvers: Int!
    expiresMs: Float!
  }

  type Ruling {
    "allow, approve or deny."
    outcome: String!
    policy: Int!
    "Denials first."
    grounds: [Ground!]!
    "The rules that were evaluated, and did not hold."
    passed: [String!]!
  }

  type Ground {
    "The hub's own rules are named spine.*."
    rule: String!
    outcome: String!
    message: String!
    team: String
    approvers: Int!
  }

  "On whose authority a message was sent."
  type Authority {
    "The version of the policy that judged it."
    policy: Int!
    "The grant that it carries, after those that it was narrowed from. An agent gets only the last."
    grants: [Grant!]!
    "Its own, and those of its handlers' effects."
    approvals: [Approval!]!
  }

  "Subject, actions and data are null where the caller may not read the message's body."
  type Grant {
    "Of the message that issued it."
    id: ID!
    issuer: String!
    subject: String
    actions: [String!]
    "Patterns of business keys. Null for all."
    data: [String!]
    until: DateTime!
    "Whether it was revoked, or one above it was."
    revoked: Boolean!
  }

  "VOID: what it was for has ended in another way."
  enum ApprovalState {
    PENDING
    APPROVED
    DENIED
    EXPIRED
    VOID
  }

  type Approval {
    id: ID!
    state: ApprovalState!
    "What it binds to: the hash of the message's header, or the digest of the effect."
    hash: String!
    requester: String!
    "The held message, or the one whose handler wants the effect. An approver sees it while it is pending."
    message: Message
    "The effect's name, class and input. Null for a message."
    effect: JSON
    "The version of the policy that held it."
    policy: Int!
    requirements: [Requirement!]!
    expiresAt: DateTime!
    answers: [ApprovalAnswer!]!
  }

  type Requirement {
    rule: String!
    "Whose approvers it needs. Null for those of all teams."
    team: String
    approvers: Int!
  }

  type ApprovalAnswer {
    by: String!
    approved: Boolean!
    at: DateTime!
    reason: String
  }
`;
