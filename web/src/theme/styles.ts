import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";

const sheets = new Map<string, CSSStyleSheet>();

/** The shadow root that the inspector lives in, on the page and in an embed alike. */
export const RootContext = createContext<ShadowRoot | null>(null);

/** Adopts a `?inline` style sheet. Unlike a style element, that needs no leave from a page's CSP. */
export function useStyles(css: string): void {
  const root = useContext(RootContext);
  useMemo(() => {
    let sheet = sheets.get(css);
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      sheets.set(css, sheet);
    }
    if (root && !root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  }, [root, css]);
}
