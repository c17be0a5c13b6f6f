// Turns a chosen file into what the server takes: a picture as it is, and a sound as plain WAV.

import { _ } from "../../lib/words.js";

const RATE = 44_100;
const LONGEST_SOUND = 15; // seconds

/** @param {Blob} file @returns {Promise<string>} */
const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(_("That file cannot be read. Choose it again.")));
    reader.readAsDataURL(file);
  });

/** @param {Blob} file */
export async function pictureIn(file) {
  if (file.size > 5_000_000) throw new Error(_("Use a picture of up to 5 MB."));
  return inBase64(file);
}

/** The browser decodes the sound, so that the server need read no format but WAV. @param {Blob} file */
export async function soundIn(file) {
  if (file.size > 10_000_000) throw new Error(_("Use a sound of up to 10 MB."));
  const sound = await file
    .arrayBuffer()
    .then((bytes) => new OfflineAudioContext(1, 1, RATE).decodeAudioData(bytes))
    .catch(() => null);
  if (!sound) throw new Error(_("This browser cannot play that file. Try an MP3 or a WAV."));
  if (sound.duration > LONGEST_SOUND) {
    throw new Error(_("Use a sound of up to %(most)s seconds.", { most: LONGEST_SOUND }));
  }
  return inBase64(monoWav(sound));
}

/** @param {AudioBuffer} sound */
function monoWav(sound) {
  const channels = Array.from({ length: sound.numberOfChannels }, (_each, i) => sound.getChannelData(i));
  const samples = Int16Array.from(channels[0], (_first, at) => {
    const mean = channels.reduce((sum, channel) => sum + channel[at], 0) / channels.length;
    return Math.round(32_767 * Math.max(-1, Math.min(1, mean)));
  });
  const [long, short] = [Uint32Array, Uint16Array];
  const format = [long.of(16), short.of(1, 1), long.of(RATE, 2 * RATE), short.of(2, 16)]; // PCM, mono, 16 bits
  const size = samples.byteLength;
  return new Blob(["RIFF", long.of(36 + size), "WAVEfmt ", ...format, "data", long.of(size), samples]);
}
