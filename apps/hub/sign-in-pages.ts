// The few pages of a sign-in. They load nothing, and cannot be framed.
import { createHash } from 'node:crypto';

const STYLE =
  ':root{color-scheme:light dark}body{font:1rem/1.5 system-ui;max-width:34rem;margin:20vh auto;padding:1rem}button{font:inherit;padding:.4rem 1.2rem}';

// The code is in the fragment, which no server, proxy or Referer sees. Spending it takes a press of the button, so a
// preview of the link does not use it up, and nobody is signed in as another without being told.
const LINK_SCRIPT = `const code = location.hash.slice(1);
history.replaceState(null, '', location.pathname);
document.forms[0].code.value = code;
try {
  const { name } = JSON.parse(atob(code.split('.')[1].replaceAll('-', '+').replaceAll('_', '/')));
  document.querySelector('button').textContent = 'Sign in as ' + name;
} catch {}`;

const hashOf = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

export const PAGE_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(LINK_SCRIPT)}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`,
  'x-content-type-options': 'nosniff',
};

export function linkPage(): string {
  return page(
    'Sign in to Spine',
    `<p>This link works once.</p><form method="post"><input type="hidden" name="code"><button>Sign in</button></form><script>${LINK_SCRIPT}</script>`,
  );
}

/** Any program can listen on loopback and the provider may ask nothing, so the person must agree (RFC 8252, section 8.6). */
export function commandLinePage(label: string, url: string): string {
  return page(
    'Sign in to the command line',
    `<p>Go on only if you have just run <code>spine login</code> on this machine.</p><p><a href="${asText(url)}">Continue as ${asText(label)}</a></p>`,
  );
}

export function refusalPage(message: string): string {
  return page('You are not signed in', `<p>${asText(message)}</p>`);
}

function page(title: string, content: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${title}</title><style>${STYLE}</style><main><h1>${title}</h1>${content}</main></html>`;
}

export function asText(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
