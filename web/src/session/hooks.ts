import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Inspector } from "../../../wasm/src/types/api.ts";
import type { Catalog } from "../../../wasm/src/types/catalog.ts";
import type { Problem, Scenario } from "../../../wasm/src/types/scenario.ts";
import { WorkerLost } from "../worker/client.ts";
import type { Remote } from "../worker/protocol.ts";
import { problemsOf } from "./problems.ts";
import { editorOf, Session } from "./session.ts";
import type { Viewer } from "./viewer.ts";

/** While time runs, a query waits this long between answers, or longer if it is slow to answer. */
const QUERY_GAP_MS = 120;
const QUERY_GAP_PER_COST = 6;

export const SessionContext = createContext<Viewer | null>(null);

/** False inside a panel whose tab is in the background. Such a panel keeps its state but asks nothing. */
export const VisibleContext = createContext(true);

/** For whatever is shown of a scenario and of a recording alike. */
export function useViewer(): Viewer {
  const viewer = useContext(SessionContext);
  if (!viewer) throw new Error("This component belongs inside an Inspector.");
  return viewer;
}

/** For whatever is shown only of a scenario. */
export function useSession(): Session {
  const viewer = useViewer();
  if (!(viewer instanceof Session)) throw new Error("This component needs a scenario, not a recording.");
  return viewer;
}

/** Null in a recording, and in an inspector that is read-only. */
export const useEditor = (): Session | null => editorOf(useViewer());

/** The scenario as it was when this panel was last in front, so that nothing is worked out unseen. */
export function useSeenScenario(): Scenario | null {
  const scenario = useSession().scenario.value;
  const seen = useRef(scenario);
  if (useContext(VisibleContext)) seen.current = scenario;
  return seen.current;
}

export interface Answer<T> {
  /** Undefined until the first answer; after that the last one stays until the next has come. */
  value: T | undefined;
  problems: Problem[];
}

/** Asks the worker for a view, and again whenever the cursor, the run or one of `inputs` changes. */
export function useQuery<T>(
  ask: (inspect: Remote<Inspector>) => Promise<T> | T,
  inputs: unknown[],
): Answer<T> {
  const { cursor, worker } = useViewer();
  const visible = useContext(VisibleContext);
  const [answer, setAnswer] = useState<Answer<T>>({ value: undefined, problems: [] });

  useEffect(() => {
    if (!visible) return;
    let [live, busy, stale] = [true, false, false];
    const run = async () => {
      busy = true;
      while (live && stale) {
        stale = false;
        const began = performance.now();
        try {
          const value = await ask(worker.inspect);
          if (live) setAnswer({ value, problems: [] });
        } catch (error) {
          if (live && !(error instanceof WorkerLost))
            setAnswer({ value: undefined, problems: problemsOf(error) });
        }
        if (!cursor.playing.peek() && cursor.seeking.peek() === null) continue;
        const gap = Math.min(QUERY_GAP_MS + QUERY_GAP_PER_COST * (performance.now() - began), 1000);
        await new Promise((resolve) => setTimeout(resolve, gap));
      }
      busy = false;
    };
    const unsubscribe = cursor.frame.subscribe((frame) => {
      stale = frame !== null;
      if (!busy) void run();
    });
    return () => {
      live = false;
      unsubscribe();
    };
  }, [cursor, worker, visible, ...inputs]);

  return answer;
}

/** The core's description of its calls and types; undefined until it has come. */
export function useCatalog(): Catalog | undefined {
  const viewer = useViewer();
  const [catalog, setCatalog] = useState<Catalog>();
  // If no worker at all can answer, that has been reported.
  useEffect(() => void viewer.catalog().then(setCatalog, () => {}), [viewer, viewer.worker.trouble.value]);
  return catalog;
}
