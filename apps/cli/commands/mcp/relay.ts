// Serves either revision of MCP on stdio, and asks the hub in the newer one, whose every request stands alone.
import { finished } from 'node:stream/promises';
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type Implementation,
  type JSONRPCResponse,
  type ListToolsResult,
  McpServer,
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  SERVER_INFO_META_KEY,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { asRefusal, causeOf, MCP_PATH, quote } from '#protocol';
import type { Connection } from '#sdk';
import { printError } from '../../output.js';

const REVISION = '2026-07-28';

interface Discovered {
  instructions: string;
  _meta: { [SERVER_INFO_META_KEY]: Implementation };
}

/** Rejects at once if the hub or the key is wrong, and otherwise resolves when the input ends. */
export async function relayOverStdio(connection: Connection): Promise<void> {
  const { instructions, _meta: about } = await ask<Discovered>(connection, 'server/discover', {});
  const create = (): McpServer => {
    const mcp = new McpServer(about[SERVER_INFO_META_KEY], { instructions });
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler('tools/list', async (_, { mcpReq: { signal } }) => {
      const { tools } = await ask<ListToolsResult>(connection, 'tools/list', {}, signal);
      return { tools };
    });
    mcp.server.setRequestHandler('tools/call', async ({ params: { name, arguments: args } }, { mcpReq }) => {
      // The name goes into a header too.
      if (!/^\w+$/.test(name))
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, `No tool is named ${quote(name)}.`);
      const params = { name, arguments: args, _meta: mcpReq._meta };
      // A call that is cancelled hangs up, which ends its wait at the hub.
      const { content, structuredContent, isError } = await ask<CallToolResult>(
        connection,
        'tools/call',
        params,
        mcpReq.signal,
      ).catch(unanswered);
      return { content, structuredContent, isError };
    });
    return mcp;
  };
  const served = serveStdio(create, { onerror: (error) => printError([causeOf(error)]) });
  await finished(process.stdin, { writable: false });
  await served.close();
}

/** A model is told of an outage as of any other refusal, since it can try again. */
function unanswered(thrown: unknown): CallToolResult {
  const { code, message, retryable, details } = asRefusal(thrown);
  const structuredContent = { error: { code, message, retryable, details } };
  return { isError: true, content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent };
}

async function ask<Result>(
  connection: Connection,
  method: string,
  params: { name?: string; _meta?: object | undefined },
  signal?: AbortSignal,
): Promise<Result> {
  const headers = {
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': REVISION,
    'mcp-method': method,
    ...(params.name !== undefined && { 'mcp-name': params.name }),
  };
  const meta = { ...params._meta, [PROTOCOL_VERSION_META_KEY]: REVISION, [CLIENT_CAPABILITIES_META_KEY]: {} };
  const request = { jsonrpc: '2.0', id: 1, method, params: { ...params, _meta: meta } };
  const response = await connection.post<JSONRPCResponse>(
    { path: MCP_PATH, headers, answeredIf: 'jsonrpc' },
    request,
    signal,
  );
  if ('error' in response) throw new ProtocolError(response.error.code, response.error.message, response.error.data);
  return response.result as Result;
}
