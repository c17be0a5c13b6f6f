// Keeps every table current: connect, fetch the whole state, then apply what is newer.

import { get } from "./api.js";
import { watch } from "./socket.js";

/** @template {keyof Sockets} Path @typedef {(Sockets[Path] & {type: "update"})["data"]} Update */

/**
 * @template {`tournaments/${number}/floor` | `public/tournaments/${number}/seats`} Socket
 * @template {`/tournaments/${number}` | `/public/tournaments/${number}/seats`} State
 * @param {object} source
 * @param {Socket} source.socket
 * @param {State} source.state
 * @param {() => Promise<unknown>} [source.also] What else to fetch with the state.
 * @param {(code: number) => void} [source.refused]
 * @param {Map<number, api.Reads[State]["tables"][number]>} tables
 *   Kept up to date. A table that has changed is a new object.
 * @param {(data: api.Reads[State] | Update<Socket>, message: api.SocketMessage) => void} changed
 */
export function followTables({ socket, state, also, refused }, tables, changed) {
  let version = 0;
  return watch(
    socket,
    async (message) => {
      let data;
      if (message.type === "snapshot") {
        [data] = await Promise.all([get(state), also?.()]);
        version = data.version;
        tables.clear();
      } else if (message.type === "update" && message.version >= version) data = message.data;
      else return;
      for (const table of data.tables) tables.set(table.number, table);
      for (const number of "closed" in data ? data.closed : []) tables.delete(number);
      changed(data, message);
    },
    refused,
  );
}

/** @template {{number: number}} T @param {Map<number, T>} tables */
export const inOrder = (tables) => [...tables.values()].sort((a, b) => a.number - b.number);
