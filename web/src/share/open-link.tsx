import { useState } from "preact/hooks";
import type { Problem } from "../../../wasm/src/types/scenario.ts";
import type { Session } from "../session/session.ts";
import { openLink } from "../sources/links.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/controls.tsx";
import { Problems } from "../ui/display.tsx";
import { Dialog } from "../ui/overlays.tsx";

export function OpenLinkDialog({ session }: { session: Session }) {
  const [text, setText] = useState("");
  const [problems, setProblems] = useState<Problem[]>([]);
  const close = () => {
    session.notices.dialog.value = null;
  };
  const submit = async (event: Event) => {
    event.preventDefault();
    const outcome = await openLink(session, text.trim());
    if (outcome.ok) close();
    else setProblems(outcome.problems);
  };
  return (
    <Dialog title="Open a link" onClose={close}>
      <form class="stack" onSubmit={submit}>
        <Field label="Paste it here. It may name any host: the scenario is in the part after the #.">
          <textarea
            class="mono"
            autofocus
            required
            rows={4}
            spellcheck={false}
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && submit(event)}
          />
        </Field>
        <Problems problems={problems} />
        <div class="row">
          <span class="grow" />
          <Button variant="primary" type="submit">
            Open
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
