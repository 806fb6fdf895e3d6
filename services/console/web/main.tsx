import './styles/base.css';
import './styles/controls.css';
import './styles/surfaces.css';
import './styles/shell.css';
import { QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { LocationProvider } from 'preact-iso/router';
import { App } from './shell/app.js';
import { language, queryClient } from './ui/index.js';

document.documentElement.lang = language;
render(
  <QueryClientProvider client={queryClient}>
    <LocationProvider scope={/^\/(?!v1\/|assets\/|openapi)/}>
      <App />
    </LocationProvider>
  </QueryClientProvider>,
  document.body,
);
