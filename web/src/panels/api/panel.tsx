import { useCatalog, useSession } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { Views } from "../shared/views.tsx";
import css from "./api.css?inline";
import { Calls } from "./calls.tsx";
import { LuaConsole } from "./console.tsx";
import { ScenarioCalls } from "./scenario-calls.tsx";

export default function ApiPanel() {
  useStyles(css);
  const { opened } = useSession();
  const catalog = useCatalog();
  if (!catalog) return null;
  const views = {
    "Make a call": <Calls catalog={catalog} />,
    "Lua console": <LuaConsole key={opened.value} catalog={catalog} />,
    "Calls and expects": <ScenarioCalls />,
  };
  return <Views label="API views" views={views} />;
}
