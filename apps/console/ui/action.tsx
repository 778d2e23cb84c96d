import { useMutation } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useCallback, useEffect, useId, useRef, useState } from 'react';
import { cache } from '../api/use-hub.js';
import { useUrl } from '../shell/url.js';
import { announce } from './announcements.js';
import { focusScreen, keepFocus } from './screen.js';
import { Failure } from './states.js';

/** What was typed into a field of the dialog, by its name. */
export type Answers = (name: string) => string;

interface Props {
  /** On the button, and on the one that confirms. */
  label: string;
  /** The id or name of what it acts on. */
  target?: string | undefined;
  /** What it will do. */
  explanation: ReactNode;
  look?: 'primary' | 'danger';
  /** False where the hub records none. */
  needsReason?: boolean;
  disabled?: boolean;
  /** More fields. */
  children?: ReactNode;
  /** Resolves with what to tell the viewer. */
  act: (reason: string, answers: Answers) => Promise<string>;
}

const Confirm = createContext<(action: Props) => void>(() => {});

/** A change to the hub, behind a dialog that says what it does. A refusal shows there, and keeps what was typed. */
export function Action(props: Props): ReactNode {
  const confirm = use(Confirm);
  return (
    <button className={props.look} disabled={props.disabled} onClick={() => confirm(props)}>
      {props.label}
    </button>
  );
}

/** Holds the dialogs apart from their buttons, so that a refresh neither changes one nor takes it away. */
export function Dialogs({ children }: { children: ReactNode }): ReactNode {
  const [opened, setOpened] = useState<readonly { key: number; action: Props }[]>([]);
  const count = useRef(0);
  const confirm = useCallback((action: Props) => {
    const key = count.current++;
    setOpened((others) => [...others, { key, action }]);
  }, []);
  return (
    <Confirm value={confirm}>
      {children}
      {opened.map(({ key, action }) => (
        <Confirmation key={key} {...action} onDone={() => setOpened((all) => all.filter((one) => one.key !== key))} />
      ))}
    </Confirm>
  );
}

/** Closed while the hub is at work, it waits out of sight, and comes back with a refusal. */
function Confirmation({ onDone, ...props }: Props & { onDone: () => void }): ReactNode {
  const { label, target, explanation, look = 'primary', needsReason = true, children, act } = props;
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const { mutate, error, isPending } = useMutation({
    mutationFn: (form: FormData) => {
      const answers: Answers = (name) => [form.get(name)].find((value) => typeof value === 'string') ?? '';
      return act(answers('reason'), answers);
    },
    onSuccess: (outcome) => {
      if (dialog.current?.open) {
        dialog.current.close();
        // The button that had the focus is usually about to go.
        focusScreen();
      }
      onDone();
      announce(outcome);
    },
    onError: () => dialog.current?.showModal(),
    onSettled: () => void cache.invalidateQueries(),
  });
  useEffect(() => dialog.current?.showModal(), []);

  // The browser's Back works behind a dialog. It must not outlast the view in which it was opened.
  const view = useUrl().with({});
  const [openedIn] = useState(view);
  useEffect(() => {
    if (view !== openedIn) dialog.current?.close();
  }, [view, openedIn]);

  const closed = (): void => {
    if (dialog.current?.open) return;
    keepFocus();
    if (!isPending) onDone();
  };
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={closed}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!isPending) mutate(new FormData(event.currentTarget));
        }}
      >
        <h2 id={id}>{label}</h2>
        {target && <code className="words quiet">{target}</code>}
        <div>{explanation}</div>
        {children}
        {needsReason && (
          <label className="field">
            Reason, for the record
            <input name="reason" required autoComplete="off" />
          </label>
        )}
        {error && <Failure error={error} />}
        <div className="actions">
          <button type="button" onClick={() => dialog.current?.close()}>
            Back
          </button>
          <button className={look} aria-disabled={isPending}>
            {isPending ? 'Working…' : label}
          </button>
        </div>
      </form>
    </dialog>
  );
}
