// Sends a backup to the server in pieces, so that neither holds it in memory and a lost one is sent again.

import { pause, Refused, upload } from "../../lib/net/api.js";
import { _ } from "../../lib/words.js";

const PIECE = 8 * 2 ** 20;
const TRIES = 5;
const OF_A_FOLDER = /^\d{8}-\d{6}-\d{6}-(whole|changes-\d+)\./;

/** @param {File} file */
export const isWhole = (file) => OF_A_FOLDER.exec(file.name)?.[1] === "whole";

/**
 * Returns the files to restore. Of a second folder's, those are the newest whole backup and its latest changes.
 * @param {File[]} files
 */
export function toRestore(files) {
  if (files.length === 1) return files;
  const sorted = [...files].sort((a, b) => (a.name < b.name ? -1 : 1));
  const whole = sorted.filter(isWhole).pop();
  if (!whole) throw new Error(_("Choose one backup, or all the files of one copy in a second folder."));
  const prefix = whole.name.replace(/whole\..*/, "changes-");
  return [whole, ...sorted.filter(({ name }) => name.startsWith(prefix)).slice(-1)];
}

/** @param {string} id @param {File[]} files @param {(bytes: number) => void} sent @param {() => boolean} wanted */
export async function sendAll(id, files, sent, wanted) {
  let done = 0;
  for (const [number, file] of files.entries()) {
    for (let offset = 0; offset < file.size && wanted(); offset += PIECE) {
      const piece = file.slice(offset, offset + PIECE);
      await sendPiece(piece, { upload: id, number: String(number), offset: String(offset) });
      done += piece.size;
      sent(done);
    }
  }
}

/** @param {Blob} piece @param {Record<string, string>} fields */
async function sendPiece(piece, fields) {
  for (let tries = 1; ; tries++) {
    try {
      return await upload("/restore/piece", piece, fields);
    } catch (error) {
      if (!(error instanceof Refused) || !error.passing || tries === TRIES) throw error;
      await pause(1000 * tries);
    }
  }
}
