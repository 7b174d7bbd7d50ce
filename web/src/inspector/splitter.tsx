import { useRef } from "preact/hooks";

const KEY_STEP = 24;

interface SplitterProps {
  region: "side" | "dock";
  /** It stands at the region's left, and not at its top. */
  upright: boolean;
  size: number;
  min: number;
  max: number;
  onResize(size: number): void;
}

/** The edge of a region, which the pointer and the arrow keys move. */
export function Splitter({ region, upright, size, min, max, onResize }: SplitterProps) {
  const farEdge = useRef(0);
  const along = (event: PointerEvent) => (upright ? event.clientX : event.clientY);
  return (
    <hr
      class="splitter"
      data-region={region}
      tabIndex={0}
      aria-label={`Size of the ${region} panels`}
      aria-orientation={upright ? "vertical" : "horizontal"}
      aria-valuenow={size}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        farEdge.current = along(event) + size;
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) onResize(farEdge.current - along(event));
      }}
      onKeyDown={(event) => {
        const sign = { ArrowLeft: 1, ArrowUp: 1, ArrowRight: -1, ArrowDown: -1 }[event.key];
        if (!sign) return;
        event.preventDefault();
        onResize(size + sign * KEY_STEP);
      }}
    />
  );
}
