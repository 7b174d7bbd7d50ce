import { type Extension, RangeSet } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { FileCoverage } from "../../../../../wasm/src/types/studies.ts";

const NEVER_RAN = Decoration.line({ class: "cm-never-ran", attributes: { title: "This line never ran" } });
const CHOSEN = Decoration.line({ class: "cm-chosen-line" });

/** Shades the lines that never ran, and reports the line of each click, and of Alt+Enter. */
export function lineMarks(
  coverage: FileCoverage | undefined,
  chosen: number | undefined,
  onChoose: (line: number) => void,
): Extension {
  const marks = [
    ...(coverage?.lines ?? [])
      .filter(({ count }) => count === 0)
      .map(({ line }) => ({ line, mark: NEVER_RAN })),
    ...(chosen ? [{ line: chosen, mark: CHOSEN }] : []),
  ];
  const chooseAtCaret = ({ state }: EditorView) =>
    onChoose(state.doc.lineAt(state.selection.main.head).number);
  return [
    EditorView.decorations.compute(["doc"], ({ doc }) =>
      RangeSet.of(
        marks
          .filter(({ line }) => line <= doc.lines)
          .map(({ line, mark }) => mark.range(doc.line(line).from)),
        true,
      ),
    ),
    EditorView.domEventHandlers({
      click(_, view) {
        if (view.state.selection.main.empty) chooseAtCaret(view);
      },
      keydown(event, view) {
        const isOurs = event.altKey && event.key === "Enter";
        if (isOurs) chooseAtCaret(view);
        return isOurs;
      },
    }),
  ];
}
