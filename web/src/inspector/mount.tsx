import { type ComponentChildren, render } from "preact";
import { RootContext } from "../theme/styles.ts";

/** Renders into the host's shadow root, where no style gets in or out. Null takes it all down. */
export function mount(host: HTMLElement, content: ComponentChildren): void {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  render(<RootContext.Provider value={root}>{content}</RootContext.Provider>, root);
}
