// An agent on the OpenAI Agents SDK. Its model turns a customer's words into a claim.
import { Agent, tool as functionTool, Runner } from '@openai/agents';
import { agent, tool } from 'shared-spine/sdk';
import { Claim, Payout, Report } from './contracts.js';
import { model } from './scripted-model.js';

// By default the framework uploads its own traces to OpenAI.
const runner = new Runner({ tracingDisabled: true });

export const desk = agent('desk', { team: 'intake', sends: [Report] });
export const triage = agent('triage', { team: 'intake', sends: [Claim] });

const { name, description, parameters, parse } = tool(Claim, { strict: true });

triage.on(Report, async ({ text }, ctx) => {
  const fileClaim = functionTool({
    name,
    description,
    parameters,
    execute: (args) => {
      const call = parse(args);
      if (!call.ok) return call.error;
      ctx.emit(Claim, call.payload);
      return 'Filed.';
    },
  });
  const clerk = new Agent({ name: 'Clerk', instructions: 'File the claim.', model, tools: [fileClaim] });
  await runner.run(clerk, text, { signal: ctx.signal });
});

triage.on(Payout, ({ policy, cents }) => console.log(`${policy} is paid ${cents} cents`));
