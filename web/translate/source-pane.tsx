import type { TargetedEvent, VNode } from 'preact';
import type { Range } from '../../src/text/tokens/token.ts';
import { languageName, scriptOf } from '../shared/language.ts';
import { Marked } from '../shared/parts.tsx';
import { LayeredText } from './layered-text.tsx';
import { useReveal } from './use-reveal.ts';
import { TEXT } from './use-segments.ts';

interface Props {
  language: string;
  text: string;
  format: string;
  latticeFormats: string[];
  lit?: { line: number; range: Range };
  onText: (text: string) => void;
  onFormat: (format: string) => void;
  onLine: (line: number) => void;
}

export function SourcePane({
  language,
  text,
  format,
  latticeFormats,
  lit,
  onText,
  onFormat,
  onLine,
}: Props): VNode {
  const isText = format === TEXT;
  const pane = useReveal('mark', [lit?.range]);
  const offset = text.split('\n', lit?.line).reduce((sum, line) => sum + line.length + 1, 0);
  const followCaret = ({
    currentTarget: { value, selectionStart },
  }: TargetedEvent<HTMLTextAreaElement>): void => {
    if (isText) onLine(value.slice(0, selectionStart).split('\n').length - 1);
  };
  return (
    <div ref={pane} class={isText ? 'pane source' : 'pane source code'}>
      <header>
        <h2>{languageName(language)}</h2>
        <select
          aria-label="Input format"
          value={format}
          onChange={(event) => onFormat(event.currentTarget.value)}
        >
          <option value={TEXT}>Text</option>
          {latticeFormats.map((name) => (
            <option key={name} value={name}>
              Lattice: {name}
            </option>
          ))}
        </select>
      </header>
      <LayeredText
        script={scriptOf(isText ? language : 'en')}
        aria-label="Source text"
        placeholder={isText ? 'Type or paste text' : "Paste a speech recogniser's lattices"}
        autofocus
        // Some browsers send what they check to a web service.
        spellcheck={false}
        value={text}
        onInput={(event) => {
          onText(event.currentTarget.value);
          followCaret(event);
        }}
        onClick={followCaret}
        onKeyUp={(event) => event.key !== 'Tab' && event.key !== 'Shift' && followCaret(event)}
      >
        <Marked text={text} ranges={isText && lit ? [[offset + lit.range[0], offset + lit.range[1]]] : []} />
      </LayeredText>
    </div>
  );
}
