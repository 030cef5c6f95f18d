import type { TargetedKeyboardEvent } from 'preact';

/** Moves the focus among the elements that match `selector`, by arrow keys, Home and End. */
export function moveFocus(event: TargetedKeyboardEvent<Element>, selector: string): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const at = items.indexOf(event.target as HTMLElement);
  if (at < 0) return;
  const onward = getComputedStyle(items[at]).direction === 'rtl' ? -1 : 1;
  const places: Record<string, number | undefined> = {
    ArrowRight: at + onward,
    ArrowLeft: at - onward,
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    Home: 0,
    End: items.length - 1,
  };
  const place = places[event.key];
  if (place === undefined) return;
  event.preventDefault();
  items[place]?.focus();
}

interface Pressable {
  role: 'button';
  onClick: (event: Event) => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

/** Makes an element that flows with text, or is drawn, work as a button does. */
export function asButton(press: (element: Element) => void): Pressable {
  return {
    role: 'button',
    onClick: (event) => press(event.currentTarget as Element),
    onKeyDown(event) {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      press(event.currentTarget as Element);
    },
  };
}
