/** What flags such as `c-format` say of a message's syntax. */
import type { Syntax } from '../../text/frame/syntax.ts';

const BRACES = /\{\{|\}\}|\{(?:[^{}]|\{[^{}]{0,64}\}){0,200}\}/.source;

const SYNTAXES: [languages: string, syntax: Syntax][] = [
  ['c objc awk elisp java-printf javascript librep perl php tcl', { printf: 'numbered' }],
  ['python lua go d object-pascal modula2', { printf: 'in order' }],
  ['gcc-internal gfc-internal', { printf: 'in order', directives: /%[<>']|%q[+#]?[lwz]*[A-Za-z]/.source }],
  ['ruby', { printf: 'in order', directives: /%<\w+>[-+ #0\d.]*[A-Za-z]|%\{\w+\}/.source }],
  ['boost', { printf: 'in order', directives: /%\d+%|%\|[^|]{1,20}\|/.source }],
  ['python-brace csharp rust c++', { directives: BRACES, reserved: '{}' }],
  ['java', { directives: `''|'[{}][^']{0,200}'|${BRACES}`, reserved: '{}', doubled: "'" }],
  ['qt qt-plural kde kde-kuit smalltalk ycp', { directives: /%L?(?:\d{1,2}|n)/.source }],
  ['sh', { directives: /\$(?:\{\w+\}|[A-Za-z_]\w*)/.source }],
  ['lisp scheme', { directives: /~[\d,#vV:@]{0,20}[^\d,#vV:@]/.source, reserved: '~' }],
];

export function syntaxOf(flags: string[]): Syntax {
  const flagged = (language: string): boolean =>
    flags.includes(`${language}-format`) || flags.includes(`possible-${language}-format`);
  const syntaxes = SYNTAXES.filter(([languages]) => languages.split(' ').some(flagged));
  return Object.assign({}, ...syntaxes.map(([, syntax]) => syntax));
}
