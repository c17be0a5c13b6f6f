// Keeps every table current: connect, fetch the whole state, then apply what is newer.

import { get } from "./api.js";
import { watch } from "./socket.js";

/**
 * @param {object} source
 * @param {string} source.socket
 * @param {string} source.state
 * @param {() => Promise<unknown>} [source.also] What else to fetch with the state.
 * @param {(code: number) => void} [source.refused]
 * @param {Map<number, Table>} tables Kept up to date. A table that has changed is a new object.
 * @param {(data: Json, message: Message) => void} changed
 */
export function followTables({ socket, state, also, refused }, tables, changed) {
  let version = 0;
  return watch(
    socket,
    async (message, again) => {
      let data = message.data;
      if (message.type === "snapshot") {
        try {
          [data] = await Promise.all([get(state), also?.()]);
        } catch {
          return again();
        }
        version = data.version;
        tables.clear();
      } else if (message.type !== "update" || !data || message.version < version) return;
      for (const table of data.tables) tables.set(table.number, table);
      for (const number of data.closed ?? []) tables.delete(number);
      changed(data, message);
    },
    refused,
  );
}

/** @param {Map<number, Table>} tables */
export const inOrder = (tables) => [...tables.values()].sort((a, b) => a.number - b.number);
