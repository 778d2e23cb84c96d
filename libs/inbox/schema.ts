import { ITEM_KINDS } from './kinds.js';

const kinds = Object.entries(ITEM_KINDS).map(([kind, meaning]) => `${JSON.stringify(meaning)} ${kind}`);

export const typeDefs = /* GraphQL */ `
  extend type Query {
    "What waits for a person in the caller's teams, oldest first. \`after\` is the id of the last one on the page before."
    inbox(first: Int! = 100, after: ID, kinds: [InboxKind!]): [InboxItem!]!
    "Null once it is closed."
    inboxItem(id: ID!): InboxItem
    "The webhooks whose teams are all the caller's, by name."
    webhooks: [Webhook!]!
  }

  extend type Mutation {
    """
    Sends later alerts to a URL: those of \`teams\`, or all. After each request, alerts gather for \`groupForMs\`.
    """
    addWebhook(name: String!, url: String!, teams: [String!], groupForMs: Int! = 30000): AddedWebhook!
    "Alerts that it has yet to deliver are dropped. Their items stay in the inbox."
    removeWebhook(name: String!): Boolean!
  }

  enum InboxKind {
    ${kinds.join('\n')}
  }

  type InboxItem {
    id: ID!
    kind: InboxKind!
    "The id to give to whatever deals with this kind."
    subject: ID!
    "The event that opened it."
    position: Position!
    openedAt: DateTime!
    agent: String
    "The teams that owned it when it was opened."
    teams: [String!]!
    "Names, ids and codes that depend on the kind. Never a payload, a business key or anyone's words."
    facts: JSON!
  }

  type AddedWebhook {
    name: String!
    "The key for verifying its requests. Nothing shows it again."
    secret: String!
  }

  enum WebhookStatus {
    OK
    "Its last attempt failed."
    RETRYING
    "It is still retried, and has an item in the inbox."
    FAILING
    "Its receiver answered 410 Gone, and is sent no more."
    DISABLED
  }

  type Webhook {
    name: String!
    "The scheme, host and port of its URL. Null where the hub cannot decrypt that."
    origin: String
    "Null takes every alert."
    teams: [String!]
    groupForMs: Int!
    status: WebhookStatus!
    "Failed attempts since the last success."
    failures: Int!
    "The code of the last of those, such as HTTP_503, TIMEOUT or ECONNREFUSED."
    lastError: String
    lastDeliveredAt: DateTime
  }
`;
