import { useEffect, useState } from "preact/hooks";

export function useMedia(query: string): boolean {
  const [, setChanges] = useState(0);
  useEffect(() => {
    const list = matchMedia(query);
    const changed = () => setChanges((count) => count + 1);
    list.addEventListener("change", changed);
    return () => list.removeEventListener("change", changed);
  }, [query]);
  return matchMedia(query).matches;
}

export const prefersCalm = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;
