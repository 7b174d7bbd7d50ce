import { Waypoints } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Graph } from "../../../../wasm/src/types/views.ts";
import { CameraControls, cameraAction } from "../../canvas/camera-controls.tsx";
import { useCanvas } from "../../canvas/use-canvas.ts";
import { useQuery, useViewer } from "../../session/hooks.ts";
import { Empty } from "../../ui/display.tsx";
import { count } from "../../ui/format.ts";
import { type Size, useSize } from "../../ui/use-size.ts";
import { GraphView } from "./graph-view.ts";

/** A larger canvas shows more of a crowd. */
const nodesFor = ({ width, height }: Size) =>
  Math.min(Math.max(Math.round((width * height) / 24_000), 14), 60);

/** The picture in words, for a screen reader. */
function Relations({ edges }: Graph) {
  return (
    <ul aria-label="Aggro entries">
      {edges.map(({ source, target, reasons }) => (
        <li key={`${source.id}>${target.id}`}>
          {source.name} on {target.name}:{" "}
          {reasons.map(({ reason, value }) => `${reason} ${value}`).join(", ")}
        </li>
      ))}
    </ul>
  );
}

export default function GraphPanel() {
  const session = useViewer();
  const [canvas, view] = useCanvas(GraphView, cameraAction);
  const selected = session.selected.value;
  const limit = nodesFor(useSize(canvas));
  const { value: graph } = useQuery(
    (inspect) => inspect.graph({ around: session.cursor.details.peek()?.id, limit }),
    [selected, limit],
  );
  useEffect(() => graph && view?.show(graph), [graph, view]);

  return (
    <div class="stage">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="The aggro graph"
        onClick={(event) => view && session.select(view.nameAt(view.stage.pointOf(event)))}
        onPointerMove={(event) => {
          event.currentTarget.style.cursor = view?.nameAt(view.stage.pointOf(event)) ? "pointer" : "grab";
        }}
      >
        {graph && <Relations {...graph} />}
      </canvas>
      {graph?.nodes.length === 0 && (
        <Empty icon={Waypoints} title="Nobody holds aggro at this step">
          Play on, or drag one entity onto another in the world.
        </Empty>
      )}
      {graph && graph.omitted > 0 && (
        <p class="palette stage-note">
          {selected === null ? "Select someone to see their part." : `Around ${selected}.`}{" "}
          {count(graph.omitted, "more entity", "more entities")} not shown.
        </p>
      )}
      {view && <CameraControls steered={view} />}
    </div>
  );
}
