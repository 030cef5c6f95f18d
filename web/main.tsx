import { render } from 'preact';
import { App } from './app.tsx';

// A file that misses its drop zone would replace the page.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

render(<App />, document.getElementById('app') as HTMLElement);
