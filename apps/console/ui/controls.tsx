// Controls whose state is a parameter of the URL.
import { type ReactNode, useId } from 'react';
import { Link } from 'wouter';
import { type Params, useUrl } from '../shell/url.js';
import { localTime } from './format.js';

interface Control {
  label: string;
  param: string;
  /** Other parameters to change with it, such as a cursor to drop. */
  also?: Params;
}

/** `options` are pairs of a value and its name. */
export function Choice({
  label,
  param,
  also,
  options,
  usual = '',
}: Control & { options: readonly (readonly [string, string])[]; usual?: string }): ReactNode {
  const { params, set } = useUrl();
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={params[param] ?? usual} onChange={({ target }) => set({ ...also, [param]: target.value })}>
        {options.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Narrows a list that is already loaded, with each key. */
export function Filter({ label, param }: Control): ReactNode {
  const { params, set } = useUrl();
  return (
    <label className="field">
      {label}
      <input
        type="search"
        value={params[param] ?? ''}
        onChange={({ target }) => set({ [param]: target.value }, { replace: true })}
      />
    </label>
  );
}

export function matches(filter: string | undefined, ...texts: string[]): boolean {
  return texts.some((text) => text.toLowerCase().includes(filter?.trim().toLowerCase() ?? ''));
}

interface EntryProps extends Control {
  type?: 'text' | 'datetime-local';
  suggestions?: readonly string[] | undefined;
}

/** Asks the hub, so it takes effect on Enter or on leaving the field. A time is typed as local, and kept as UTC. */
export function Entry({ label, param, also, type = 'text', suggestions }: EntryProps): ReactNode {
  const { params, set } = useUrl();
  const list = useId();
  const current = params[param] ?? '';
  const shown = type === 'text' ? current : localTime(current).slice(0, -4).replace(' ', 'T');
  const commit = ({ value, defaultValue }: HTMLInputElement): void => {
    if (value === defaultValue) return;
    set({ ...also, [param]: type === 'text' || value === '' ? value.trim() : new Date(value).toISOString() });
  };
  return (
    <label className="field">
      {label}
      <input
        // It follows the URL without being made anew, which would lose the focus.
        ref={(input) => {
          if (input && input.dataset.for !== current)
            Object.assign(input, { value: shown, defaultValue: shown }).dataset.for = current;
        }}
        type={type}
        step={1}
        list={suggestions && list}
        autoComplete="off"
        spellCheck={false}
        onBlur={({ target }) => commit(target)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && commit(currentTarget)}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((value) => (
            <option key={value}>{value}</option>
          ))}
        </datalist>
      )}
    </label>
  );
}

export interface Tab {
  name: string;
  href: string;
  isCurrent: boolean;
  count?: string | undefined;
}

export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ name, href, isCurrent, count }) => (
        <Link key={name} href={href} aria-current={isCurrent ? 'page' : undefined}>
          {name} {count && <span className="count">{count}</span>}
        </Link>
      ))}
    </nav>
  );
}

/** `next` is the cursor of the following page, if there is one. */
export function Pager({
  param,
  next,
  first,
  onward,
  also,
}: {
  param: string;
  next: string | undefined;
  first: string;
  onward: string;
  also?: Params;
}): ReactNode {
  const url = useUrl();
  if (url.params[param] === undefined && next === undefined) return null;
  return (
    <div className="actions">
      {url.params[param] !== undefined && (
        <Link className="button" href={url.with({ ...also, [param]: null })}>
          {first}
        </Link>
      )}
      {next !== undefined && (
        <Link className="button" href={url.with({ ...also, [param]: next })}>
          {onward}
        </Link>
      )}
    </div>
  );
}
