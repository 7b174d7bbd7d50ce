import { useContext, useEffect, useState } from "preact/hooks";
import { RootContext } from "../../theme/styles.ts";
import { withKey } from "./json.ts";

/** Text that has been typed but not applied, and the text that it started from. */
export interface Draft {
  base: string;
  text: string;
}

type Drafts = Record<string, Draft>;

/** Storage may be forbidden or full. Drafts then last as long as the page. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * An editor's drafts by file. Only applying or discarding ends one. On the page they outlive a reload, each
 * tab keeping its own; an embed leaves its host's storage alone.
 */
export function useDrafts(editor: string) {
  const standalone = useContext(RootContext)?.querySelector("[data-standalone=true]");
  const key = standalone ? `aggroscope.unapplied.${editor}` : null;
  const [drafts, setDrafts] = useState<Drafts>(
    () => (key && attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "{}"))) || {},
  );

  useEffect(() => {
    if (key) attempt(() => sessionStorage.setItem(key, JSON.stringify(drafts)));
  }, [key, drafts]);

  return {
    drafts,
    /** `applied` is the file as the scenario has it, if it does. */
    write(file: string, text: string, applied: string | undefined) {
      setDrafts((old) =>
        withKey(old, file, text === applied ? undefined : { base: old[file]?.base ?? applied ?? "", text }),
      );
    },
    /** Drops these drafts, but for any that has been typed in since. */
    drop(done: Drafts) {
      setDrafts((old) =>
        Object.fromEntries(Object.entries(old).filter(([file, draft]) => draft !== done[file])),
      );
    },
  };
}
