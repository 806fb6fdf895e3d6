import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { createKeybindingsHandler } from 'tinykeys';
import { type Query, withQuery } from './api.js';

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Sheaf`;
  }, [title]);
}

/** Has the browser ask before it closes the tab. */
export function useLeaveWarning(isChanged: boolean): void {
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (isChanged) addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [isChanged]);
}

/** The value, once it has stood still. */
export function useDebounced<Value>(value: Value, ms = 200): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}

/** Filters live in the address, so that a view can be bookmarked and shared. */
export function useAddressQuery(): [Record<string, string | undefined>, (changes: Query) => void] {
  const { path, query, route } = useLocation();
  return [query, (changes) => route(withQuery(path, { ...query, ...changes }), true)];
}

const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof HTMLElement && target.matches('input:not([type=checkbox]), select, textarea');

/** Keys as tinykeys names them. One without Control, Command or Alt does nothing while the person types. */
export function useShortcuts(shortcuts: Record<string, () => unknown>): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  useLayoutEffect(() => {
    const run = (keys: string) => (event: KeyboardEvent) => {
      if (document.querySelector('dialog[open]') || (isTyping(event) && !/\$mod|Alt/.test(keys))) return;
      event.preventDefault();
      // Held down, it would decide on one document after another, unseen.
      if (!(event.repeat && keys.includes('Enter'))) latest.current[keys]?.();
    };
    const listener = createKeybindingsHandler(
      Object.fromEntries(Object.keys(latest.current).map((keys) => [keys, run(keys)])),
    );
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

/** An element's inner size, as it changes. */
export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const measured = element.current as HTMLElement;
    const observer = new ResizeObserver(() => setSize({ width: measured.clientWidth, height: measured.clientHeight }));
    observer.observe(measured);
    return () => observer.disconnect();
  }, []);
  return size;
}
