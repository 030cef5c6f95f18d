import type { ComponentChildren, TextareaHTMLAttributes, VNode } from 'preact';
import type { Script } from '../shared/language.ts';

type Props = TextareaHTMLAttributes<HTMLTextAreaElement> & { script: Script; children: ComponentChildren };

/** A text area cannot colour its text, so a copy behind it carries the marks, and gives it its height. */
export function LayeredText({ script, children, ...attributes }: Props): VNode {
  return (
    <div class="layers">
      <div {...script} aria-hidden="true">
        {children}
        {'\n'}
      </div>
      <textarea rows={1} {...script} {...attributes} />
    </div>
  );
}
