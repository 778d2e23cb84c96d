import { autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';

const LOOK = [
  EditorView.theme({
    '&': { height: '100%' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { font: 'var(--mono)' },
    '.cm-content': { padding: '10px 6px', caretColor: 'var(--text)' },
    '.cm-tooltip': { background: 'var(--raised)', color: 'var(--text)', border: '1px solid var(--rule)' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.number, tags.bool, tags.null], color: 'var(--warn)' },
      { tag: tags.string, color: 'var(--good)' },
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: tags.comment, color: 'var(--quiet)' },
    ]),
  ),
];

interface Props {
  label: string;
  /** Only its first value counts. */
  initial: string;
  language: Extension;
  onChange: (text: string) => void;
  onRun: () => void;
}

/** Tab is not bound, so the keyboard can leave it. */
export function Editor({ label, initial, language, onChange, onRun }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const text = useRef(initial);
  const changed = useEffectEvent(onChange);
  const run = useEffectEvent(onRun);
  useEffect(() => {
    // In a shadow root it adopts its styles. In the page it would add a <style>, which the security policy refuses.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: 'open' });
    const view = new EditorView({
      root,
      parent: root,
      doc: text.current,
      extensions: [
        keymap.of([{ key: 'Mod-Enter', run: () => (run(), true) }, ...defaultKeymap, ...historyKeymap]),
        [history(), autocompletion(), closeBrackets(), bracketMatching(), indentOnInput(), EditorView.lineWrapping],
        [LOOK, language, EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' })],
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && changed((text.current = state.doc.toString())),
        ),
      ],
    });
    return () => view.destroy();
  }, [label, language]);
  return <div className="editor" ref={host} />;
}
