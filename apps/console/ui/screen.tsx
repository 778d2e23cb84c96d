import { X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useId, useRef } from 'react';
import { Link, useLocation } from 'wouter';

export function focusScreen(): void {
  document.querySelector<HTMLElement>('h1')?.focus();
}

/** Where what had the focus is gone, gives it to `heir` or else to the screen. */
export function keepFocus(heir?: Element | null): void {
  const isLost = (): boolean => document.activeElement?.matches('body, dialog:not([open]) *') ?? true;
  if (isLost() && heir instanceof HTMLElement) heir.focus();
  if (isLost()) focusScreen();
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
  /** Where Escape and its button lead. The focus then returns to the link that opened it. */
  closeUrl?: string;
  children: ReactNode;
}

export function Panel({ title, subject, closeUrl, children }: PanelProps): ReactNode {
  const id = useId();
  const heading = useRef<HTMLHeadingElement>(null);
  const shown = useRef(closeUrl === undefined ? subject : undefined);
  const opener = useRef<Element>(null);
  useEffect(() => {
    if (shown.current === subject) return;
    shown.current = subject;
    opener.current = document.activeElement;
    heading.current?.focus();
  }, [subject]);

  const [, navigate] = useLocation();
  const pressed = useEffectEvent(({ key, target }: KeyboardEvent) => {
    // A dialog and a field each have their own use for it.
    const isTaken = document.querySelector('dialog[open]') ?? (target as Element).closest('.field');
    if (key === 'Escape' && closeUrl !== undefined && !isTaken) navigate(closeUrl);
  });
  const closed = useEffectEvent(() => closeUrl !== undefined && keepFocus(opener.current));
  useEffect(() => {
    document.addEventListener('keydown', pressed);
    return () => {
      document.removeEventListener('keydown', pressed);
      closed();
    };
  }, []);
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
