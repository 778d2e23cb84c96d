import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Link } from 'wouter';

export function focusScreen(): void {
  document.querySelector<HTMLElement>('h1')?.focus();
}

interface ScreenProps {
  title: string;
  /** Beside the title. */
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** Takes the focus when it appears, as a new page would, so that a screen reader says where the viewer is. */
export function Screen({ title, about, actions, children }: ScreenProps): ReactNode {
  useEffect(focusScreen, []);
  return (
    <>
      <title>{`${title} · Spine`}</title>
      <div className="heading">
        <h1 tabIndex={-1}>{title}</h1>
        <div className="about">{about}</div>
        <div className="actions">{actions}</div>
      </div>
      {children}
    </>
  );
}

export function Section({ title, actions, children }: Omit<ScreenProps, 'about'>): ReactNode {
  return (
    <section className="section">
      <div className="heading">
        <h2>{title}</h2>
        <div className="actions">{actions}</div>
      </div>
      {children}
    </section>
  );
}

/** A list or a graph, and beside it what is selected there. On a narrow screen that comes first. */
export function Split({ panel, children }: { panel: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="split">
      <div className="stack">{children}</div>
      {panel}
    </div>
  );
}

interface PanelProps {
  title: string;
  /** What it shows. When that changes it takes the focus, which also scrolls it into view. */
  subject: string;
  closeUrl?: string;
  children: ReactNode;
}

export function Panel({ title, subject, closeUrl, children }: PanelProps): ReactNode {
  const id = useId();
  const heading = useRef<HTMLHeadingElement>(null);
  const shown = useRef(closeUrl === undefined ? subject : undefined);
  useEffect(() => {
    if (shown.current !== subject) heading.current?.focus();
    shown.current = subject;
  }, [subject]);
  return (
    <section className="panel" aria-labelledby={id} data-closable={closeUrl !== undefined}>
      <div className="heading">
        <h2 id={id} ref={heading} tabIndex={-1}>
          {title}
        </h2>
        {closeUrl !== undefined && (
          <Link className="button icon" href={closeUrl} aria-label="Close">
            <X size={16} />
          </Link>
        )}
      </div>
      {children}
    </section>
  );
}
