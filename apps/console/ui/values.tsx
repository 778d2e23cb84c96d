// How each kind of value looks, wherever it appears.
import { Children, type ReactNode } from 'react';
import { Link } from 'wouter';
import { urlOf } from '../shell/url.js';
import { useMay } from '../shell/viewer.js';
import { useNowMs } from './clock.js';
import { duration, inWords, localTime, visible } from './format.js';

export type Tone = 'good' | 'warn' | 'bad' | 'info';

const CODES: Record<Tone, string> = {
  good: 'ACKED ACTIVE ALLOW APPROVED COMPLETED DONE PASS SOUND VERIFIED',
  warn: 'APPROVE DEPRECATED ESCALATED HELD INPUT_REQUIRED PAUSED PENDING SUSPECT UNKNOWN UNTRUSTED',
  bad: 'DEAD DEAD_LETTERED DECLINED DENIED DENY EXPIRED FAIL FAILED LEASE_EXPIRED NACK RETRACTED REVOKED TIMED_OUT',
  info: 'BEGUN LEASED QUEUED SUBMITTED WORKING',
};

export function toneOf(code: string): Tone | undefined {
  return (Object.keys(CODES) as Tone[]).find((tone) => CODES[tone].split(' ').includes(code.toUpperCase()));
}

export function Badge({ tone, children }: { tone?: Tone | undefined; children: ReactNode }): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** One of the API's enums. */
export function State({ of }: { of: string }): ReactNode {
  return <Badge tone={toneOf(of)}>{inWords(of)}</Badge>;
}

/** Text that an agent or a person wrote. */
export function Words({ children }: { children: string }): ReactNode {
  return <bdi className="words">{visible(children)}</bdi>;
}

export function Time({ at, precise = false }: { at: string; precise?: boolean }): ReactNode {
  return (
    <time dateTime={at} title={at}>
      {localTime(at).slice(0, precise ? undefined : -4)}
    </time>
  );
}

export function Ago({ at }: { at: string }): ReactNode {
  const ms = useNowMs() - Date.parse(at);
  const text = Math.abs(ms) < 10_000 ? 'just now' : ms > 0 ? `${duration(ms)} ago` : `in ${duration(-ms)}`;
  return (
    <time dateTime={at} title={localTime(at)}>
      {text}
    </time>
  );
}

/** Plain text for a viewer who could not open it, such as an approver. */
function Reference({ href, title, children }: { href: string; title?: string; children: ReactNode }): ReactNode {
  const look = { className: 'reference', title };
  return useMay('observe') ? (
    <Link href={href} {...look}>
      {children}
    </Link>
  ) : (
    <span {...look}>{children}</span>
  );
}

export function AgentLink({ name }: { name: string | null }): ReactNode {
  return name === null ? <span className="quiet">nobody</span> : <Reference href={`/agents/${name}`}>{name}</Reference>;
}

export function AgentLinks({ names, most = Infinity }: { names: readonly string[]; most?: number }): ReactNode {
  return (
    <Several>
      {names.slice(0, most).map((name) => (
        <AgentLink key={name} name={name} />
      ))}
      {names.length > most && <span className="quiet">and {names.length - most} more</span>}
    </Several>
  );
}

/** `to` is a name, with or without a version. */
export function ContractLink({ to }: { to: string }): ReactNode {
  const [name, version] = to.split('@');
  return <Reference href={urlOf(`/contracts/${name}`, { version })}>{to}</Reference>;
}

/** An id's sender and the end of its UUID, which differs even between ids of the same moment. */
export function shortId(id: string): string {
  return `${id.slice(0, id.indexOf(':'))}:…${id.slice(-6)}`;
}

/** For an ancestor, of which the viewer may see only the header, `beside` is a message that it sees in full. */
export function MessageLink({ id, beside }: { id: string; beside?: string | undefined }): ReactNode {
  return (
    <Reference href={beside ? urlOf(`/runs/${beside}`, { source: id }) : `/runs/${id}`} title={id}>
      <code>{shortId(id)}</code>
    </Reference>
  );
}

export function EventLink({ position }: { position: string }): ReactNode {
  return <Reference href={`/log/${position}`}>#{position}</Reference>;
}

export function Hop({ from, to }: { from: string; to: string | null }): ReactNode {
  return (
    <span>
      <AgentLink name={from} /> → <AgentLink name={to} />
    </span>
  );
}

/** Values side by side, or a word for none. */
export function Several({ none = 'none', children }: { none?: string; children: ReactNode }): ReactNode {
  return Children.toArray(children).length === 0 ? (
    <span className="quiet">{none}</span>
  ) : (
    <span className="several">{children}</span>
  );
}

/** Labelled values. One that is null, undefined or false is left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(of)
        .filter(([, value]) => value != null && value !== false)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
