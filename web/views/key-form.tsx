import type { VNode } from 'preact';
import { rememberKey } from '../shared/client.ts';
import { Card, Field, submitting } from '../shared/parts.tsx';

export function KeyForm({ message, onKey }: { message: string; onKey: () => void }): VNode {
  const submit = submitting((form) => {
    rememberKey((new FormData(form).get('key') as string).trim());
    onKey();
  });
  return (
    <div class="column">
      <Card title="This server needs its API key" hint={message}>
        <form class="row" onSubmit={submit}>
          <Field label="API key">
            <input name="key" type="password" required autofocus />
          </Field>
          <button class="primary">Open</button>
        </form>
      </Card>
    </div>
  );
}
