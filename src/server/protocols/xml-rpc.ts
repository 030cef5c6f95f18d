/** Reads calls and writes replies. */
import { UserError } from '../../base/errors.ts';
import { decode } from '../../documents/encoding.ts';
import {
  childrenNamed,
  DECLARATION,
  escapeXml,
  isElement,
  parseXml,
  textOf,
  type XmlElement,
} from '../../documents/xml/tree.ts';

/** A number that is written as a double even when it is whole, for the sake of typed clients. */
export class Double {
  readonly value: number;

  constructor(value: number) {
    this.value = value;
  }
}

const NAME = 'the request';

function child(element: XmlElement, name: string): XmlElement {
  const [found] = childrenNamed(element, name);
  if (!found) throw new UserError(`${NAME} is not XML-RPC: <${element.name}> has no <${name}>`);
  return found;
}

function readValue(value: XmlElement): unknown {
  const typed = value.children.find(isElement);
  if (!typed) return textOf(value);
  if (typed.name === 'struct') {
    return Object.fromEntries(
      childrenNamed(typed, 'member').map((member) => [
        textOf(child(member, 'name')),
        readValue(child(member, 'value')),
      ]),
    );
  }
  if (typed.name === 'array') return childrenNamed(child(typed, 'data'), 'value').map(readValue);
  if (typed.name === 'boolean') return textOf(typed).trim() === '1';
  if (/^(?:int|i4|i8|double)$/.test(typed.name)) return Number(textOf(typed));
  return typed.name === 'string' ? textOf(typed) : undefined;
}

export function readCall(bytes: Uint8Array): { method: string; params: unknown[] } {
  const call = parseXml(NAME, decode(bytes, DECLARATION, { name: NAME }).text);
  const params = childrenNamed(call, 'params').flatMap((list) => childrenNamed(list, 'param'));
  return {
    method: textOf(child(call, 'methodName')).trim(),
    params: params.map((param) => readValue(child(param, 'value'))),
  };
}

function writeTyped(value: unknown): string {
  if (typeof value === 'string') return `<string>${escapeXml(value)}</string>`;
  if (typeof value === 'number') return `<int>${value}</int>`;
  // The format has no exponents.
  if (value instanceof Double) return `<double>${value.value.toFixed(6)}</double>`;
  if (Array.isArray(value)) return `<array><data>${value.map(writeValue).join('')}</data></array>`;
  const members = Object.entries(value as object).map(
    ([name, member]) => `<member><name>${escapeXml(name)}</name>${writeValue(member)}</member>`,
  );
  return `<struct>${members.join('')}</struct>`;
}

const writeValue = (value: unknown): string => `<value>${writeTyped(value)}</value>`;
const response = (content: string): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<methodResponse>${content}</methodResponse>\n`;

export const writeReply = (value: unknown): string =>
  response(`<params><param>${writeValue(value)}</param></params>`);

export const writeFault = (faultCode: number, faultString: string): string =>
  response(`<fault>${writeValue({ faultCode, faultString })}</fault>`);
