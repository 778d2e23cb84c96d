// Stands in for a model, so that the example needs no network. Its first call is wrong, and it repairs what it is told of.
import { type AgentOutputItem, type Model, type ModelRequest, Usage } from '@openai/agents';

function nextTurn({ input, tools: [tool] }: ModelRequest): AgentOutputItem {
  const results = typeof input === 'string' ? [] : input.filter((item) => item.type === 'function_call_result');
  const output = results.at(-1)?.output;
  const told = typeof output === 'object' && 'text' in output ? output.text : undefined;
  const call = (cents: number): AgentOutputItem => ({
    type: 'function_call',
    callId: `call-${results.length}`,
    name: tool?.name ?? '',
    arguments: JSON.stringify({ policy: 'p-17', kind: 'water', cents }),
  });

  if (told === undefined) return call(1200.5);
  console.log(`The model is told: ${told}`);
  if (told.includes('- /cents:')) return call(120_050);
  return { type: 'message', role: 'assistant', status: 'completed', content: [{ type: 'output_text', text: 'Done.' }] };
}

export const model: Model = {
  getResponse: (request) => Promise.resolve({ usage: new Usage(), output: [nextTurn(request)] }),
  getStreamedResponse: () => {
    throw new Error('The scripted model does not stream.');
  },
};
