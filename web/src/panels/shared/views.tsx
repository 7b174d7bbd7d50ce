import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { VisibleContext } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { Segmented } from "../../ui/controls.tsx";
import css from "./views.css?inline";

/** The views of one panel, by caption. One that has been shown keeps its state while another is. */
export function Views({ label, views }: { label: string; views: Record<string, ComponentChildren> }) {
  useStyles(css);
  const visible = useContext(VisibleContext);
  const captions = Object.keys(views);
  const [recent, setRecent] = useState(captions.slice(0, 1));
  return (
    <>
      <div class="toolbar view-switch">
        <Segmented
          label={label}
          options={Object.fromEntries(captions.map((caption) => [caption, caption]))}
          value={recent[0]}
          onChange={(caption) => setRecent([...new Set([caption, ...recent])])}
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
