import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useId, useRef, useState } from 'react';
import { cache } from '../api/use-hub.js';
import { useUrl } from '../shell/url.js';
import { announce } from './announcements.js';
import { focusScreen } from './screen.js';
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

/** A change to the hub, behind a dialog that says what it does. A refusal shows there, and keeps what was typed. */
export function Action(props: Props): ReactNode {
  // The browser's Back works behind a dialog. It must not outlast the view in which it was opened.
  return <Opener key={useUrl().with({})} {...props} />;
}

function Opener(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button className={props.look} disabled={props.disabled} onClick={() => setOpen(true)}>
        {props.label}
      </button>
      {isOpen && <Confirmation {...props} onClosed={() => setOpen(false)} />}
    </>
  );
}

function Confirmation({ onClosed, ...props }: Props & { onClosed: () => void }): ReactNode {
  // A refresh must not change what the viewer is agreeing to.
  const [{ label, target, explanation, look = 'primary', needsReason = true, children, act }] = useState(props);
  const id = useId();
  const dialog = useRef<HTMLDialogElement | null>(null);
  const { mutate, error, isPending } = useMutation({
    mutationFn: (form: FormData) => {
      const answers: Answers = (name) => [form.get(name)].find((value) => typeof value === 'string') ?? '';
      return act(answers('reason'), answers);
    },
    onSuccess: (outcome) => {
      dialog.current?.close();
      // The button that had the focus is usually about to go.
      focusScreen();
      announce(outcome);
    },
    onSettled: () => void cache.invalidateQueries(),
  });
  const open = (element: HTMLDialogElement | null): void => {
    if (element && dialog.current !== element) element.showModal();
    dialog.current = element ?? dialog.current;
  };
  return (
    <dialog ref={open} aria-labelledby={id} onClose={onClosed}>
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
