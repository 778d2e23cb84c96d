import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { cache } from './api/use-hub.js';
import { App } from './shell/app.js';
import { applyTheme } from './shell/theme.js';
import './styles/index.css';

applyTheme();
const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <QueryClientProvider client={cache}>
      <Router base={new URL(document.baseURI).pathname.slice(0, -1)}>
        <App />
      </Router>
    </QueryClientProvider>,
  );
}
