import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { JobView } from './job/view.tsx';
import { ReportView } from './report/view.tsx';
import { call, Refusal } from './shared/client.ts';
import { useLoaded } from './shared/hooks.ts';
import { languagePair } from './shared/language.ts';
import { Problem } from './shared/parts.tsx';
import { hashOf, usePlace, VIEWS } from './shared/routing.ts';
import { TranslateView } from './translate/view.tsx';
import { CorrectionsView } from './views/corrections.tsx';
import { GlossaryView } from './views/glossary.tsx';
import { JobsView } from './views/jobs.tsx';
import { KeyForm } from './views/key-form.tsx';
import { TrainView } from './train/view.tsx';

export function App(): VNode {
  const { view: asked, job } = usePlace();
  // A job teaches the model without a word to the other views.
  const { value: server, error, reload } = useLoaded((signal) => call('models', { signal }), [!job]);
  const [name, setName] = useState(localStorage.getItem('model'));
  const model = server?.models.find((one) => one.name === (job?.model ?? name)) ?? server?.models.at(0);
  const view = model ? asked : 'Train';
  // So that the first training's notes stay in sight when its model arrives.
  useEffect(() => {
    if (server && !model) location.hash = hashOf('Train');
  }, [server]);

  const choose = (chosen: string): void => {
    localStorage.setItem('model', chosen);
    setName(chosen);
    if (job && chosen !== job.model) location.hash = hashOf('Jobs');
  };
  useEffect(() => job && choose(job.model), [job?.model]);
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
        {/* It holds the files that were dropped, and so stays alive while hidden. */}
        <div hidden={view !== 'Train'}>
          {server && <TrainView server={server} onChange={reload} onUse={use} />}
        </div>
        {shared && view === 'Translate' && <TranslateView {...shared} />}
        {model && view === 'Jobs' && job && <JobView key={job.id} model={model} id={job.id} />}
        {shared && view === 'Jobs' && !job && <JobsView key={model.name} {...shared} />}
        {shared && view === 'Glossary' && <GlossaryView key={model.name} {...shared} />}
        {shared && view === 'Corrections' && <CorrectionsView key={model.name} {...shared} />}
        {shared && view === 'Report' && <ReportView key={model.name} {...shared} />}
      </main>
    </>
  );
}
