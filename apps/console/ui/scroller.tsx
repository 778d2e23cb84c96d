import type { ComponentProps, ReactNode } from 'react';

/** A box whose content may overflow. It can take the focus, so that the arrow keys scroll it. */
export function Scroller({ label, className, ...rest }: { label: string } & ComponentProps<'div'>): ReactNode {
  // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex, jsx-a11y/prefer-tag-over-role -- as WCAG 2.1.1 needs
  return <div role="group" aria-label={label} tabIndex={0} className={`scroller ${className}`} {...rest} />;
}
