/** What flags such as `c-format` say of a message's syntax. */
import type { MessageOptions } from '../../translate/markup/message.ts';

const BRACES = /\{\{|\}\}|\{(?:[^{}]|\{[^{}]{0,64}\}){0,200}\}/g;
const dropping = (reserved: RegExp) => (text: string) => text.replace(reserved, '');

const SYNTAXES: [languages: string, options: MessageOptions][] = [
  ['c objc awk elisp java-printf javascript librep perl php tcl', { printf: 'numbered' }],
  ['python lua go d object-pascal modula2', { printf: 'in order' }],
  ['gcc-internal gfc-internal', { printf: 'in order', directives: /%[<>']|%q[+#]?[lwz]*[A-Za-z]/g }],
  ['ruby', { printf: 'in order', directives: /%<\w+>[-+ #0\d.]*[A-Za-z]|%\{\w+\}/g }],
  ['boost', { printf: 'in order', directives: /%\d+%|%\|[^|]{1,20}\|/g }],
  ['python-brace csharp rust c++', { directives: BRACES, escape: dropping(/[{}]/g) }],
  [
    'java',
    {
      directives: new RegExp(`''|'[{}][^']{0,200}'|${BRACES.source}`, 'g'),
      escape: (text) => dropping(/[{}]/g)(text).replaceAll("'", "''"),
    },
  ],
  ['qt qt-plural kde kde-kuit smalltalk ycp', { directives: /%L?(?:\d{1,2}|n)/g }],
  ['sh', { directives: /\$(?:\{\w+\}|[A-Za-z_]\w*)/g }],
  ['lisp scheme', { directives: /~[\d,#vV:@]{0,20}[^\d,#vV:@]/g, escape: dropping(/~/g) }],
];

export function syntaxOf(flags: string[]): MessageOptions {
  const flagged = (language: string): boolean =>
    flags.includes(`${language}-format`) || flags.includes(`possible-${language}-format`);
  const syntaxes = SYNTAXES.filter(([languages]) => languages.split(' ').some(flagged));
  return Object.assign({}, ...syntaxes.map(([, options]) => options));
}
