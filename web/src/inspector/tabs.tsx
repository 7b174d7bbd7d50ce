import { PANELS, type PanelId, type Region } from "../panels/registry.ts";
import { useViewer } from "../session/hooks.ts";

interface TabsProps {
  region: Region;
  ids: PanelId[];
  front: PanelId;
  /** Makes element ids unique. */
  prefix: string;
}

export function Tabs({ region, ids, front, prefix }: TabsProps) {
  const session = useViewer();

  const onKeyDown = (event: KeyboardEvent) => {
    const at = ids.indexOf(front);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = (to + ids.length) % ids.length;
    session.reveal(ids[next]);
    (event.currentTarget as HTMLElement).querySelectorAll("button")[next].focus();
  };

  return (
    <div
      class="tabs"
      data-region={region}
      role="tablist"
      aria-label={`${region} panels`}
      onKeyDown={onKeyDown}
    >
      {ids.map((id) => {
        const { icon: Icon, label } = PANELS[id];
        return (
          <button
            key={id}
            type="button"
            role="tab"
            title={label}
            aria-selected={id === front}
            aria-controls={`${prefix}-${id}`}
            tabIndex={id === front ? 0 : -1}
            onClick={() => session.reveal(id)}
          >
            <Icon size={14} aria-hidden="true" />
            {label}
          </button>
        );
      })}
    </div>
  );
}
