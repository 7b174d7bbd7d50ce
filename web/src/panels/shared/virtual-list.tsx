import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../../../../wasm/src/types/views.ts";
import { useStyles } from "../../theme/styles.ts";
import { useSize } from "../../ui/use-size.ts";
import css from "./virtual-list.css?inline";

/** How many rows a list asks for at once: those in view, and a margin on both sides. */
export const PAGE_ROWS = 180;
const MARGIN_ROWS = 50;
/** Browsers limit an element's height. A longer list scrolls by more than a pixel for each pixel. */
const MAX_HEIGHT = 8_000_000;
const OVERSCAN = 6;

interface VirtualListProps<Row> {
  label: string;
  page: Page<Row>;
  rowHeight: number;
  /** Asks for `PAGE_ROWS` rows from this offset on. */
  onOffset(offset: number): void;
  /** A click, or Enter on the row that the arrow keys have reached. */
  onChoose(row: Row): void;
  isChosen?(row: Row): boolean;
  /** A row that the list keeps near its lower edge. */
  pinned?: number;
  /** The user has scrolled, or moved by key. */
  onWander?(): void;
  children(row: Row, index: number): ComponentChildren;
}

/** A list of any length, of which only the rows in view exist. */
export function VirtualList<Row>(props: VirtualListProps<Row>) {
  useStyles(css);
  const { page, rowHeight, pinned } = props;
  const id = useId();
  const scroller = useRef<HTMLTableElement>(null);
  const ownScroll = useRef(0);
  const { height } = useSize(scroller);
  const [scrollTop, setScrollTop] = useState(0);
  const [active, setActive] = useState(-1);

  const fullHeight = page.total * rowHeight;
  const trackHeight = Math.min(fullHeight, MAX_HEIGHT);
  const gearing = fullHeight > trackHeight ? (fullHeight - height) / (trackHeight - height) : 1;
  const top = Math.max(0, Math.min(scrollTop * gearing, fullHeight - height));
  const first = Math.floor(top / rowHeight);
  const start = Math.max(0, first - OVERSCAN);
  const end = Math.min(page.total, Math.ceil((top + height) / rowHeight) + OVERSCAN);

  const scrollTo = (position: number) => {
    if (!scroller.current) return;
    scroller.current.scrollTop = position / gearing;
    ownScroll.current = scroller.current.scrollTop;
    setScrollTop(ownScroll.current);
  };

  useLayoutEffect(() => {
    if (pinned !== undefined) scrollTo((pinned + 1) * rowHeight - height);
  }, [pinned, page, rowHeight, height]);

  const offset = Math.max(0, first - (first % MARGIN_ROWS) - MARGIN_ROWS);
  useEffect(() => props.onOffset(offset), [offset]);

  const onScroll = () => {
    const position = scroller.current?.scrollTop ?? 0;
    if (Math.abs(position - ownScroll.current) > 1) props.onWander?.();
    setScrollTop(position);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== scroller.current) return;
    const row = page.rows[active - page.offset];
    if (event.key === "Enter" && row) props.onChoose(row);
    const [from, screen] = [
      active >= start && active < end ? active : first - 1,
      Math.floor(height / rowHeight),
    ];
    const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -screen, PageDown: screen };
    const by = { ...moves, Home: -Infinity, End: Infinity }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(from + by, page.total - 1));
    setActive(next);
    props.onWander?.();
    scrollTo(Math.min(Math.max(top, (next + 1) * rowHeight - height), next * rowHeight));
  };

  const onClick = (event: MouseEvent) => {
    const index = Number((event.target as Element).closest("tr")?.ariaRowIndex) - 1;
    const row = page.rows[index - page.offset];
    if (!row) return;
    setActive(index);
    props.onChoose(row);
  };

  const rows = Array.from({ length: Math.max(0, end - start) }, (_, at) => {
    const index = start + at;
    const row = page.rows[index - page.offset];
    return (
      <tr
        key={index}
        id={`${id}-${index}`}
        aria-rowindex={index + 1}
        aria-selected={row !== undefined && (props.isChosen?.(row) ?? false)}
        data-active={index === active}
        style={{ height: `${rowHeight}px`, top: `${top / gearing + index * rowHeight - top}px` }}
      >
        <td>{row && props.children(row, index)}</td>
      </tr>
    );
  });

  return (
    <table
      ref={scroller}
      class="virtual-list"
      // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table is how ARIA builds a grid
      role="grid"
      tabIndex={0}
      aria-label={props.label}
      aria-rowcount={page.total}
      aria-activedescendant={active >= start && active < end ? `${id}-${active}` : undefined}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      <tbody style={{ height: `${trackHeight}px` }}>{rows}</tbody>
    </table>
  );
}
