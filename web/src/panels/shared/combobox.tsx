import { ChevronDown } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useStyles } from "../../theme/styles.ts";
import { formatNumber } from "../../ui/format.ts";
import css from "./combobox.css?inline";

const MAX_HEIGHT = 280;
const EDGE = 8;

export interface Option {
  value: string;
  icon?: ComponentChildren;
  hint?: string;
}

export interface Suggestions {
  options: Option[];
  /** How many more there are. */
  omitted?: number;
}

export interface PickerProps {
  label: string;
  value: string;
  /** Follows each key. The native `change` event tells when the choice is final. */
  onChange(value: string): void;
  placeholder?: string;
  disabled?: boolean;
  invalid?: boolean;
  id?: string;
}

export function matching(options: Option[], text: string): Suggestions {
  const wanted = text.trim().toLowerCase();
  return { options: options.filter(({ value }) => value.toLowerCase().includes(wanted)) };
}

/** Keeps the list against its input, on the side that has more room. */
function place(list: HTMLElement, input: HTMLElement): void {
  const box = input.getBoundingClientRect();
  const below = (visualViewport?.height ?? innerHeight) - box.bottom;
  const opensDown = below > Math.min(MAX_HEIGHT, box.top);
  list.style.minWidth = `${box.width}px`;
  list.style.maxHeight = `${Math.min(MAX_HEIGHT, (opensDown ? below : box.top) - EDGE)}px`;
  list.style.left = `${Math.max(EDGE, Math.min(box.left, innerWidth - list.offsetWidth - EDGE))}px`;
  list.style.top = `${opensDown ? box.bottom + 4 : box.top - list.offsetHeight - 4}px`;
}

/** A text field that suggests. Any text may be typed: it is for the core to refuse. */
export function Combobox(props: PickerProps & { suggest(text: string): Suggestions | Promise<Suggestions> }) {
  useStyles(css);
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  /** What the list is narrowed by; null while it is shut. */
  const [query, setQuery] = useState<string | null>(null);
  const [{ options, omitted }, setFound] = useState<Suggestions>({ options: [] });
  const [active, setActive] = useState(-1);
  const open = query !== null && options.length > 0;

  useEffect(() => {
    let live = true;
    const show = (found: Suggestions) => {
      if (!live) return;
      setFound(found);
      setActive(found.options.findIndex(({ value }) => value === props.value));
    };
    const none = () => show({ options: [] });
    if (query === null) none();
    else Promise.resolve(props.suggest(query)).then(show, none);
    return () => {
      live = false;
    };
  }, [query]);

  useLayoutEffect(() => {
    if (!open) return;
    list.current?.showPopover();
    let frame = 0;
    const follow = () => {
      if (list.current && input.current) place(list.current, input.current);
      frame = requestAnimationFrame(follow);
    };
    follow();
    return () => cancelAnimationFrame(frame);
  }, [open]);

  useLayoutEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: "nearest" });
  }, [active, open]);

  const choose = ({ value }: Option) => {
    props.onChange(value);
    setQuery(null);
    input.current?.dispatchEvent(new Event("change", { bubbles: true }));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const lone =
      options.length === 1 && query && options[0].value.toLowerCase().includes(query.toLowerCase());
    const choice = options[lone ? 0 : active];
    const handled = by || (open && (event.key === "Escape" || (event.key === "Enter" && choice)));
    if (handled) event.preventDefault();
    if (by && open) setActive(Math.max(0, Math.min(active + by, options.length - 1)));
    else if (by) setQuery("");
    else if (handled && event.key === "Enter") choose(choice);
    else if (event.key === "Enter" || event.key === "Escape") setQuery(null);
  };

  return (
    <div class="combobox">
      <input
        ref={input}
        id={props.id}
        type="text"
        role="combobox"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        aria-label={props.label}
        aria-autocomplete="list"
        aria-expanded={open}
        aria-controls={open ? listId : undefined}
        aria-activedescendant={open && options[active] ? `${listId}-${active}` : undefined}
        aria-invalid={props.invalid}
        placeholder={props.placeholder}
        disabled={props.disabled}
        value={props.value}
        onInput={({ currentTarget: { value } }) => {
          props.onChange(value);
          setQuery(value);
          setActive(-1);
        }}
        onFocus={(event) => event.currentTarget.select()}
        onClick={() => setQuery(query ?? "")}
        onBlur={() => setQuery(null)}
        onKeyDown={onKeyDown}
      />
      <ChevronDown size={14} aria-hidden="true" />
      {open && (
        <div
          ref={list}
          id={listId}
          class="floating combobox-list"
          role="listbox"
          popover="manual"
          tabIndex={-1}
          aria-label={`${props.label}: suggestions`}
          data-more={omitted ? `Type to search ${formatNumber(omitted)} more` : undefined}
          onMouseDown={(event) => event.preventDefault()}
        >
          {options.map((option, index) => (
            <button
              key={option.value}
              id={`${listId}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onClick={() => choose(option)}
            >
              {option.icon}
              <span class="truncate grow">{option.value}</span>
              {option.hint && <small class="muted">{option.hint}</small>}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
