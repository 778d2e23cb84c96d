import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { messageOf } from '../api/http.js';
import { ask } from '../api/request.js';
import { Action } from '../ui/action.js';
import { Json } from '../ui/json.js';
import { Section } from '../ui/screen.js';
import { AgentLink, Time, Words } from '../ui/values.js';
import { MessageDetail } from './message-detail.js';

export const EFFECT = graphql(`
  fragment UnknownEffect on Effect {
    key
    name
    input
    intents {
      agent
      at
    }
  }
`);

const RESOLVE = graphql(`
  mutation ResolveEffect($key: ID!, $happened: Boolean!, $receipt: JSON, $reason: String!) {
    resolveEffect(key: $key, happened: $happened, receipt: $receipt, reason: $reason)
  }
`);

interface Props {
  effect: ResultOf<typeof EFFECT>;
  messageId: string | undefined;
  mayAct: boolean;
}

export function EffectDetail({ effect: { key, name, input, intents }, messageId, mayAct }: Props): ReactNode {
  const facts = {
    Why: 'It was begun, and no receipt came. Ask the other system whether it happened.',
    Effect: name && <Words>{name}</Words>,
    'Its key there': <code>{key}</code>,
    Begun: intents.map(({ agent, at }) => (
      <div key={at}>
        <Time at={at} /> by <AgentLink name={agent} />
      </div>
    )),
  };
  return (
    <MessageDetail id={messageId} facts={facts} actions={mayAct && <Outcomes effectKey={key} />}>
      {input != null && (
        <Section title="What it was to do">
          <Json label="Input" value={input} />
        </Section>
      )}
    </MessageDetail>
  );
}

function Outcomes({ effectKey: key }: { effectKey: string }): ReactNode {
  const resolve = async (happened: boolean, reason: string, receipt = ''): Promise<string> => {
    await ask(RESOLVE, { key, happened, reason, receipt: parseReceipt(receipt) });
    return 'The outcome is recorded.';
  };
  return (
    <>
      <Action
        target={key}
        label="It happened"
        look="primary"
        explanation="The handler goes on with this receipt, and does not act again."
        act={(reason, answers) => resolve(true, reason, answers('receipt'))}
      >
        <label className="field">
          Receipt, as JSON, if the handler needs one
          <textarea name="receipt" rows={3} spellCheck={false} />
        </label>
      </Action>
      <Action
        target={key}
        label="It did not happen"
        explanation="The handler will do it again."
        act={(reason) => resolve(false, reason)}
      />
    </>
  );
}

function parseReceipt(text: string): unknown {
  try {
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (error) {
    throw new Error(`The receipt is not JSON: ${messageOf(error)}`, { cause: error });
  }
}
