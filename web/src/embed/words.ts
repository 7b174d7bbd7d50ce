/** Apart from `attributes.ts`, because the element needs it before the inspector is loaded. */
export const wordsOf = (element: Element, attribute: string): string[] =>
  (element.getAttribute(attribute) ?? "")
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
