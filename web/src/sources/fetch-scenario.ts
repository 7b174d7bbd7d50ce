import { LIMITS } from "../../../wasm/src/constants.ts";
import { formatMebibytes } from "../ui/format.ts";

/** Fetches a scenario file without credentials, and stops reading one that is too large. */
export async function fetchScenario(address: string, signal?: AbortSignal): Promise<Uint8Array> {
  const url = new URL(address, document.baseURI);
  if (!/^https?:$/.test(url.protocol)) throw new Error(`${address} is not an http or https address.`);
  const response = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer", signal }).catch(
    () => {
      throw new Error(
        `${url} could not be fetched. Its server must be reachable and allow this origin (CORS).`,
      );
    },
  );
  if (!response.ok) throw new Error(`${url} could not be fetched (HTTP ${response.status}).`);

  const chunks: BlobPart[] = [];
  const reader = response.body?.getReader();
  let size = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    size += read.value.length;
    if (size > LIMITS.fileBytes) {
      await reader?.cancel();
      throw new Error(`${url} is larger than the limit of ${formatMebibytes(LIMITS.fileBytes)}.`);
    }
    chunks.push(read.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
