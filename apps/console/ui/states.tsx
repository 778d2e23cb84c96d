import type { ReactNode } from 'react';
import { isFinal } from '../api/http.js';
import type { Reading } from '../api/use-hub.js';

export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return <output className="loading">{children}</output>;
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry?: () => unknown }): ReactNode {
  return (
    <div className="notice" data-tone="bad" role="alert">
      <span className="words">{error.message}</span>
      {retry && !isFinal(error) && <button onClick={() => void retry()}>Try again</button>}
    </div>
  );
}

/** For a reading that only adds to a screen. It says that `what` is missing or out of date, and why. */
export function Shortfall({
  what,
  reading: { error, refetch },
}: {
  what: string;
  reading: Reading<unknown>;
}): ReactNode {
  if (!error) return null;
  return (
    <Failure
      error={new Error(`${what} could not be read. ${error.message}`)}
      retry={isFinal(error) ? undefined : refetch}
    />
  );
}

/** Where a refresh fails, what was read before stays, under a warning. */
export function Loaded<Data>({
  reading,
  children,
}: {
  reading: Reading<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { data, error, refetch, dataUpdatedAt } = reading;
  if (data === undefined) return error ? <Failure error={error} retry={refetch} /> : <Loading />;
  return (
    <>
      {error && (
        <p className="notice" data-tone="warn" role="alert">
          {error.message} This is how things stood at {new Date(dataUpdatedAt).toLocaleTimeString()}.
        </p>
      )}
      {children(data)}
    </>
  );
}
