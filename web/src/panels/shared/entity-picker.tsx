import { useViewer } from "../../session/hooks.ts";
import { Avatar } from "../../ui/display.tsx";
import { Combobox, type PickerProps } from "./combobox.tsx";

const MAX_ENTITIES = 40;

/** The worker does the searching, so the size of the world does not matter. */
export function EntityPicker(props: PickerProps) {
  const { worker } = useViewer();
  const suggest = async (text: string) => {
    const { rows, total } = await worker.inspect.entities({ text: text.trim(), limit: MAX_ENTITIES });
    const options = rows.map((entity) => ({ value: entity.name, icon: <Avatar entity={entity} /> }));
    return { options, omitted: total - rows.length };
  };
  return <Combobox {...props} suggest={suggest} />;
}
