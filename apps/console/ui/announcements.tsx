// Says what an action did, after the thing that was acted on may have left the screen.
import { type ReactNode, useEffect, useState } from 'react';

const SHOWN_MS = 8000;
const channel = new EventTarget();

export function announce(text: string): void {
  channel.dispatchEvent(new CustomEvent('said', { detail: text }));
}

export function Announcements(): ReactNode {
  const [said, setSaid] = useState<{ text: string }>();
  useEffect(() => {
    const hear = (event: Event): void => setSaid({ text: (event as CustomEvent<string>).detail });
    channel.addEventListener('said', hear);
    return () => channel.removeEventListener('said', hear);
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setSaid(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [said]);
  return <output className="announcement">{said && <span>{said.text}</span>}</output>;
}
