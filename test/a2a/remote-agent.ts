// An A2A agent on the official SDK, which knows nothing of Spine.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import {
  AgentCard,
  formatSSEEvent,
  Message,
  SSE_HEADERS,
  Task,
  TaskArtifactUpdateEvent,
  TaskStatusUpdateEvent,
} from '@a2a-js/sdk';
import { LegacyJsonRpcTransportHandler } from '@a2a-js/sdk/compat/v0_3/server';
import {
  AgentEvent,
  DefaultRequestHandler,
  type ExecutionEventBus,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
} from '@a2a-js/sdk/server';
import { atEnd } from '../harness/scratch.js';

/** What the agent's logic does with one message. States and parts are as on the wire. */
export interface Turn {
  parts: any[];
  isFollowUp: boolean;
  status: (state: string, text?: string) => void;
  artifact: (...parts: object[]) => void;
}

interface Options {
  /** Members of its card, as on the wire. */
  card?: object;
  /** Speaks A2A 0.3 alone. */
  legacy?: boolean;
  /** Answers with a message and makes no task, where this gives text. */
  direct?: (parts: any[]) => string | undefined;
}

export interface RemoteAgent {
  url: string;
  /** The parts of each message that started a task. */
  started: any[][];
  taskIds: string[];
  /** The parts that started each task that was then cancelled. */
  cancelled: any[][];
  /** Decides each call's fate: an HTTP status in place of it, or `mute` to run it and hang up. */
  gate: (call: { method: string; params: any }, headers: IncomingHttpHeaders) => number | 'mute' | undefined;
}

export async function remoteAgent(logic: (turn: Turn) => unknown, options: Options = {}): Promise<RemoteAgent> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  atEnd(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const agent: RemoteAgent = { url, started: [], taskIds: [], cancelled: [], gate: () => undefined };

  const card = {
    name: 'Oracle',
    description: 'Knows things.',
    version: '1',
    capabilities: { streaming: true },
    defaultInputModes: ['application/json'],
    defaultOutputModes: ['application/json'],
    skills: [],
    ...(options.legacy
      ? { url: `${url}/rpc`, protocolVersion: '0.3.0', preferredTransport: 'JSONRPC' }
      : { supportedInterfaces: [{ url: `${url}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }] }),
    ...options.card,
  };
  const tasks = new Map<string, { contextId: string; parts: any[] }>();
  const setStatus = (bus: ExecutionEventBus, taskId: string, state: string, text?: string) => {
    const message = text && { messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text }] };
    const status = { state: `TASK_STATE_${state}`, message: message || undefined, timestamp: new Date().toISOString() };
    const { contextId } = tasks.get(taskId)!;
    bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })));
  };
  const handler = new DefaultRequestHandler(AgentCard.fromJSON(card), new InMemoryTaskStore(), {
    execute: async ({ taskId, contextId, task, userMessage }, bus) => {
      const { parts } = Message.toJSON(userMessage) as any;
      const text = options.direct?.(parts);
      if (text !== undefined) {
        const message = { messageId: randomUUID(), contextId, role: 'ROLE_AGENT', parts: [{ text }] };
        return bus.publish(AgentEvent.message(Message.fromJSON(message)));
      }
      if (!task) {
        agent.started.push(parts);
        agent.taskIds.push(taskId);
        tasks.set(taskId, { contextId, parts });
      }
      const status = { state: 'TASK_STATE_SUBMITTED' };
      bus.publish(AgentEvent.task(task ?? Task.fromJSON({ id: taskId, contextId, status })));
      await logic({
        parts,
        isFollowUp: task !== undefined,
        status: (state, words) => setStatus(bus, taskId, state, words),
        artifact: (...given) => {
          const artifact = { artifactId: randomUUID(), parts: given };
          bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact })));
        },
      });
    },
    cancelTask: async (taskId, bus) => {
      agent.cancelled.push(tasks.get(taskId)!.parts);
      setStatus(bus, taskId, 'CANCELED');
    },
  });
  const transport = options.legacy ? new LegacyJsonRpcTransportHandler(handler) : new JsonRpcTransportHandler(handler);

  const serve = async (request: IncomingMessage, response: ServerResponse) => {
    const send = (body: unknown) => response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
    if (request.url === '/.well-known/agent-card.json') return send(card);
    if (request.url !== '/rpc') return response.writeHead(404).end();
    const call: any = await json(request);
    const fate = agent.gate(call, request.headers);
    if (typeof fate === 'number') return response.writeHead(fate).end();
    const answer = await transport.handle(call, new ServerCallContext());
    if (!(Symbol.asyncIterator in answer)) return fate === 'mute' ? response.destroy() : send(answer);
    try {
      for await (const event of answer) {
        if (fate === 'mute') response.destroy();
        else (response.headersSent ? response : response.writeHead(200, SSE_HEADERS)).write(formatSSEEvent(event));
      }
      return response.end();
    } catch (error) {
      if (response.headersSent) return response.end();
      return send({ jsonrpc: '2.0', id: call.id, error: JsonRpcTransportHandler.mapToJSONRPCError(error) });
    }
  };
  server.on('request', (request, response) => void serve(request, response));
  return agent;
}
