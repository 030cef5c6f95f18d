import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { call, Refusal } from './shared/client.ts';
import { useLoaded } from './shared/hooks.ts';
import { languagePair } from './shared/language.ts';
import { Problem } from './shared/parts.tsx';
import { TranslateView } from './translate/view.tsx';
import { CorrectionsView } from './views/corrections.tsx';
import { FilesView } from './views/files.tsx';
import { GlossaryView } from './views/glossary.tsx';
import { KeyForm } from './views/key-form.tsx';
import { ReportView } from './views/report.tsx';
import { TrainView } from './views/train.tsx';

const VIEWS = ['Translate', 'Files', 'Glossary', 'Corrections', 'Report', 'Train'] as const;
type View = (typeof VIEWS)[number];

const hashOf = (view: View): string => `#${view.toLowerCase()}`;

function useView(): View {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return VIEWS.find((view) => hashOf(view) === hash) ?? 'Translate';
}

export function App(): VNode {
  const { value: server, error, reload } = useLoaded((signal) => call('models', { signal }), []);
  const [name, setName] = useState(localStorage.getItem('model'));
  const model = server?.models.find((one) => one.name === name) ?? server?.models.at(0);
  const asked = useView();
  const view = model ? asked : 'Train';
  // So that the first training's notes stay in sight when its model arrives.
  useEffect(() => {
    if (server && !model) location.hash = hashOf('Train');
  }, [server]);

  const choose = (chosen: string): void => {
    localStorage.setItem('model', chosen);
    setName(chosen);
  };
  const use = (chosen: string): void => {
    choose(chosen);
    location.hash = hashOf('Translate');
  };
  const shared = server && model && { server, model, onChange: reload };

  return (
    <>
      <header class="masthead">
        <h1>tsuji</h1>
        {model && (
          <nav aria-label="Views">
            {VIEWS.map((one) => (
              <a key={one} href={hashOf(one)} aria-current={one === view ? 'page' : undefined}>
                {one}
              </a>
            ))}
          </nav>
        )}
        {model && (
          <select
            aria-label="Model"
            value={model.name}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {server?.models.map((one) => (
              <option key={one.name} value={one.name}>
                {one.name} · {languagePair(one.summary)}
              </option>
            ))}
          </select>
        )}
      </header>
      <main>
        {error instanceof Refusal && error.status === 403 ? (
          <KeyForm message={error.message} onKey={reload} />
        ) : (
          <Problem error={error} onRetry={reload} />
        )}
        {/* The views that hold a user's work stay alive while hidden. */}
        <div hidden={view !== 'Translate'}>{shared && <TranslateView {...shared} />}</div>
        <div hidden={view !== 'Files'}>{shared && <FilesView {...shared} />}</div>
        <div hidden={view !== 'Train'}>
          {server && <TrainView server={server} onChange={reload} onUse={use} />}
        </div>
        {shared && view === 'Glossary' && <GlossaryView key={model.name} {...shared} />}
        {shared && view === 'Corrections' && <CorrectionsView key={model.name} {...shared} />}
        {shared && view === 'Report' && <ReportView model={model} />}
      </main>
    </>
  );
}
