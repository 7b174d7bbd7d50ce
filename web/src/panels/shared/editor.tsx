import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  Annotation,
  Compartment,
  EditorState,
  type Extension,
  type Line,
  StateEffect,
  type Text,
} from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useContext, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../../../../wasm/src/types/scenario.ts";
import { VisibleContext } from "../../session/hooks.ts";
import { RootContext, useStyles } from "../../theme/styles.ts";
import css from "./editor.css?inline";

/** A place to put the caret. Each new object moves it once. */
export interface Caret {
  line: number;
  column?: number;
}

interface EditorProps {
  label: string;
  text: string;
  language: Extension;
  readOnly: boolean;
  problems: Problem[];
  caret?: Caret;
  /** Unlike `language`, it can change without the editor being made anew. */
  marks?: Extension;
  onChange(text: string): void;
  onApply(): void;
}

const fromOutside = Annotation.define<boolean>();

const marksSlot = new Compartment();

const BASICS = [
  lineNumbers(),
  lintGutter(),
  history(),
  highlightActiveLine(),
  highlightSpecialChars(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  syntaxHighlighting(classHighlighter),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap, indentWithTab]),
];

const lineAt = (doc: Text, number: number): Line => doc.line(Math.max(1, Math.min(number, doc.lines)));

/** The core counts columns in characters, and CodeMirror in UTF-16 units. */
function offsetIn(line: Line, column?: number): number {
  return (
    line.from + (column ? [...line.text].slice(0, column - 1).join("").length : line.text.search(/\S|$/))
  );
}

function diagnose(doc: Text, { line: number, column, severity, message }: Problem): Diagnostic[] {
  if (!number) return [];
  const line = lineAt(doc, number);
  const from = offsetIn(line, column);
  const token = column ? doc.sliceString(from, line.to).match(/^("[^"]*"|[\w.-]+|.)/) : null;
  return [{ from, to: token ? from + token[0].length : line.to, severity, message }];
}

/** The least change that makes `next` of `text`, so that the caret and the scroll position stay. */
function difference(text: string, next: string) {
  const shorter = Math.min(text.length, next.length);
  let [from, tail] = [0, 0];
  while (from < shorter && text[from] === next[from]) from++;
  while (tail < shorter - from && text.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { from, to: text.length - tail, insert: next.slice(from, next.length - tail) };
}

/** CodeMirror in the inspector's colours. Each `label` is a file, which keeps its own undo history and caret. */
export function Editor(props: EditorProps) {
  useStyles(css);
  const { label, text, language, readOnly, problems, caret } = props;
  const root = useContext(RootContext) ?? undefined;
  const visible = useContext(VisibleContext);
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  const resting = useRef(new Map<string, EditorState>());

  useLayoutEffect(() => {
    const apply = () => {
      latest.current.onApply();
      return true;
    };
    const extensions = [
      keymap.of(["Mod-Enter", "Mod-s"].map((key) => ({ key, run: apply }))),
      BASICS,
      language,
      marksSlot.of([]),
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({
        tabindex: "0",
        "aria-label": label,
        "aria-description": "Control+Enter applies. Escape and then Tab leaves the editor.",
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const typed = docChanged && !transactions.some((change) => change.annotation(fromOutside));
        if (typed) latest.current.onChange(state.doc.toString());
      }),
    ];
    const earlier = resting.current.get(label);
    const state = earlier
      ? earlier.update({ effects: StateEffect.reconfigure.of(extensions) }).state
      : EditorState.create({ doc: text, extensions });
    const scrollTo = EditorView.scrollIntoView(state.selection.main, { y: "center" });
    const made = new EditorView({ state, scrollTo, root, parent: host.current ?? undefined });
    view.current = made;
    return () => {
      resting.current.set(label, made.state);
      made.destroy();
    };
  }, [label, language, readOnly]);

  useLayoutEffect(() => {
    const shown = view.current?.state.doc.toString() ?? text;
    if (shown === text) return;
    view.current?.dispatch({ changes: difference(shown, text), annotations: fromOutside.of(true) });
  }, [label, text]);

  useEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const diagnostics = problems.flatMap((problem) => diagnose(state.doc, problem));
    view.current.dispatch(setDiagnostics(state, diagnostics));
  }, [JSON.stringify(problems), label, language, readOnly]);

  useEffect(() => {
    view.current?.dispatch({ effects: marksSlot.reconfigure(props.marks ?? []) });
  }, [props.marks, label, language, readOnly]);

  const placed = useRef<Caret>(undefined);
  useEffect(() => {
    if (!caret || !view.current || !visible || placed.current === caret) return;
    placed.current = caret;
    const anchor = offsetIn(lineAt(view.current.state.doc, caret.line), caret.column);
    view.current.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.current.focus();
  }, [caret, visible]);

  return <div ref={host} class="editor" />;
}
