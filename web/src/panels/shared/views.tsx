import type { ComponentChildren } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { VisibleContext } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { Segmented } from "../../ui/controls.tsx";
import css from "./views.css?inline";

interface ViewsProps {
  label: string;
  views: Record<string, ComponentChildren>;
  /** Each new object brings that view forward once. */
  wanted?: { caption: string };
}

/** The views of one panel, by caption. One that has been shown keeps its state while another is. */
export function Views({ label, views, wanted }: ViewsProps) {
  useStyles(css);
  const visible = useContext(VisibleContext);
  const captions = Object.keys(views);
  const [recent, setRecent] = useState(captions.slice(0, 1));
  const show = (caption: string) => setRecent((old) => [...new Set([caption, ...old])]);
  useEffect(() => wanted && show(wanted.caption), [wanted]);
  return (
    <>
      <div class="toolbar view-switch">
        <Segmented
          label={label}
          options={Object.fromEntries(captions.map((caption) => [caption, caption]))}
          value={recent[0]}
          onChange={show}
        />
      </div>
      {captions.map((caption) => (
        <div key={caption} class="view" hidden={caption !== recent[0]}>
          <VisibleContext.Provider value={visible && caption === recent[0]}>
            {recent.includes(caption) && views[caption]}
          </VisibleContext.Provider>
        </div>
      ))}
    </>
  );
}
