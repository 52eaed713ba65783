import { Refusal } from "../python/query";
import { note } from "../text/language";
import { whileBusy } from "./status";

/** Rejects with a `Refusal` if the file has more than `most` bytes, or cannot be read. */
export async function bytesOf(file: File, most: number) {
  if (file.size > most) throw new Refusal(note("data.too_large", { most: most / 1e6 }));
  const buffer = await whileBusy(file.arrayBuffer()).catch((error) => {
    throw new Refusal(note("data.cannot_read", { path: file.name, reason: error.name }));
  });
  return new Uint8Array(buffer);
}
