import type { Json, PageContent } from "./scenario.ts";

export interface Caption {
  step?: number | null;
  when?: Json;
  text: string;
  select?: string;
  pause?: boolean;
}
export interface Control {
  path: string;
  label?: string;
  min?: number;
  max?: number;
  step?: number;
  options?: Json[];
}

declare module "#generated/types.js" {
  interface Scenario {
    guide?: Caption[];
    controls?: Control[];
  }
}

declare module "./api.ts" {
  interface Engine {
    writePage(inspector: string, content: PageContent): string;
    readShared(source: string | Uint8Array): PageContent | null;
  }
  interface Inspector {
    captionSteps(from?: number): (number | null)[];
    controlValues(): Json[];
  }
}
