// These files are made from the code and committed, so that a change to a stored or public format shows in review.
// After such a change, `npm run generate` rewrites them.
import { minifyIntrospection, outputIntrospectionFile } from '@gql.tada/internal';
import { buildSchema, introspectionFromSchema, printSchema } from 'graphql';
import { sql } from 'kysely';
import { format } from 'oxfmt';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { model, typeDefs } from '#hub';
import { entrySchema } from '#log';
import { ERROR_CATALOG, LIMITS, manifestSchema } from '#protocol';
import { sharedHub } from './harness/hub.js';

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
const page = async (text: string) =>
  (await format('page.md', `<!-- Made by \`npm run generate\`. -->\n\n${text}`, { printWidth: 120 })).code;
const table = (heads: string[], rows: string[][]) =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

test('the GraphQL schema is as committed', async () => {
  await expect(`${printSchema(buildSchema(typeDefs))}\n`).toMatchFileSnapshot('../schemas/schema.graphql');
});

test("the console's types of that schema are as committed", async () => {
  const introspection = minifyIntrospection(introspectionFromSchema(buildSchema(typeDefs)));

  await expect(
    outputIntrospectionFile(introspection, { fileType: '.d.ts', shouldPreprocess: true }),
  ).toMatchFileSnapshot('../apps/console/api/schema.d.ts');
});

test('the schemas of the events are as committed', async () => {
  const data = Object.fromEntries([...model.events].map(([type, { schema }]) => [type, z.toJSONSchema(schema)]));

  await expect(json({ entry: z.toJSONSchema(entrySchema), data })).toMatchFileSnapshot('../schemas/events.json');
});

test("the manifest's schema for editors is as committed", async () => {
  const schema = { title: 'Spine manifest', ...z.toJSONSchema(manifestSchema, { io: 'input', target: 'draft-7' }) };

  await expect(json(schema)).toMatchFileSnapshot('../schemas/manifest.schema.json');
});

test('the migrations give the committed tables, on either database', async () => {
  const { database } = (await sharedHub()).log;

  const tables = await database.rows(sql<{ definition: string }>`
    SELECT format(E'CREATE TABLE %s (\\n%s\\n);\\n%s\\n', relname,
      (SELECT string_agg(format('  %s %s%s', attname, format_type(atttypid, NULL), CASE WHEN attnotnull THEN ' NOT NULL' END), E',\\n' ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped),
      (SELECT string_agg(pg_get_indexdef(indexrelid, 0, true) || ';', E'\\n' ORDER BY indexrelid::regclass::text COLLATE "C")
        FROM pg_index WHERE indrelid = pg_class.oid)) AS definition
    FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace ORDER BY relname`);

  await expect(tables.map(({ definition }) => definition).join('\n')).toMatchFileSnapshot('../schemas/tables.sql');
});

test('the page of errors and limits is as committed', async () => {
  const codes = Object.entries(ERROR_CATALOG).map(([code, when]) => [`\`${code}\``, when]);
  const limits = Object.entries(LIMITS).map(([name, limit]) => [
    `\`${name}\``,
    `${limit.max.toLocaleString('en')} ${limit.of}`,
    'load' in limit ? 'yes' : '',
  ]);

  const text = await page(`# Errors and limits

Every refusal has a \`code\`, a \`retryable\` flag, \`details\`, and a message that says what to do. In GraphQL the first three are the error's \`extensions\`, and in the SDK they are members of \`SpineError\`. Only \`UNAVAILABLE\`, and \`LIMIT_EXCEEDED\` for a quota or a limit that passes by itself, are retryable. Later versions may add codes.

## Codes

${table(['Code', 'When'], codes)}

## Limits

They are the same over HTTP and a WebSocket. Past one, the code is \`LIMIT_EXCEEDED\`, or \`UNAVAILABLE\` where [the hub as a whole is full](monitoring.md#overload).

${table(['`details.limit`', 'At most', 'Passes by itself'], limits)}

[Schemas](schemas.md) has the limits on a contract's schema.`);

  await expect(text).toMatchFileSnapshot('../docs/errors.md');
});

test('the page of events is as committed', async () => {
  const rows = [...model.events.values()]
    .sort((a, b) => a.type.localeCompare(b.type, 'en'))
    .map(({ type, meaning, schema }) => {
      const members = Object.keys(z.toJSONSchema(schema).properties ?? {}).map((member) => `\`${member}\``);
      return [`\`${type}\``, members.join(', '), meaning];
    });

  const text = await page(`# Events

A namespace's log is a sequence of entries at the positions 1, 2, 3 and so on, with no gap. An entry is one line of JSON:

\`\`\`json
{"v":1,"position":7,"type":"agent.retired","at":"2026-01-31T09:30:00.000Z","actor":"admin","data":{"name":"scorer"}}
\`\`\`

\`v\` is the format, \`at\` is the database's time, and \`actor\` is the principal whose command caused the event, or \`spine\` for the hub itself. The entry's stored UTF-8 bytes, which GraphQL gives as \`Event.entry\`, are a leaf of an RFC 9162 Merkle tree, whose root is \`Namespace.root\`.

No entry holds a payload, a business key or a reason. Those are stored apart, each with a random salt, and the entry or its header has only base64url(SHA-256(salt, then text)).

In an event about a delivery, \`id\` is the message's id and \`message\` is the position of its \`message.published\`. Later versions may add types and members. [schemas/events.json](../schemas/events.json) has each type's JSON Schema.

${table(['Type', '`data`', 'Meaning'], rows)}`);

  await expect(text).toMatchFileSnapshot('../docs/events.md');
});
