import type { RefObject } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isTaken } from "../inspector/shortcuts.ts";
import { useViewer, VisibleContext } from "../session/hooks.ts";
import type { Viewer } from "../session/viewer.ts";
import { type Palette, usePalette } from "../theme/palette.ts";
import { useStyles } from "../theme/styles.ts";
import css from "./canvas.css?inline";
import type { Stage } from "./stage.ts";

interface CanvasView {
  stage: Stage;
  palette: Palette;
  dispose(): void;
}

/** Gives a canvas its view, the theme, and while it is on show the keys that `actionFor` has a use for. */
export function useCanvas<View extends CanvasView>(
  ViewClass: new (canvas: HTMLCanvasElement, session: Viewer, palette: Palette) => View,
  actionFor: (event: KeyboardEvent, view: View) => (() => unknown) | undefined,
): [RefObject<HTMLCanvasElement | null>, View | undefined] {
  useStyles(css);
  const session = useViewer();
  const palette = usePalette();
  const visible = useContext(VisibleContext);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [view, setView] = useState<View>();

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const made = new ViewClass(canvas.current, session, palette);
    setView(made);
    return () => made.dispose();
  }, [session]);

  useLayoutEffect(() => {
    if (!view) return;
    view.palette = palette;
    view.stage.invalidate();
  }, [view, palette]);

  useEffect(() => {
    const root = canvas.current?.closest<HTMLElement>(".inspector");
    if (!view || !root || !visible) return;
    const target = root.dataset.standalone === "true" ? document.body : root;
    const listener = (event: KeyboardEvent) => {
      const action =
        isTaken(event, root) || event.ctrlKey || event.metaKey ? undefined : actionFor(event, view);
      if (!action) return;
      event.preventDefault();
      action();
    };
    target.addEventListener("keydown", listener);
    return () => target.removeEventListener("keydown", listener);
  }, [view, visible, actionFor]);

  return [canvas, view];
}
