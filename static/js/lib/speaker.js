// Plays the big screens' cues, one after another: a chime or the venue's own sound, and then any words.

import { pause } from "./net/api.js";

/** @typedef {{occasion?: api.SoundView["occasion"], url?: string, said?: {language: string, words: string}[]}} Cue */

const NEW_LEVEL = [523, 659, 784, 1047]; // hertz
const ONE_MINUTE = [880, 880];
const NOTE_EVERY = 0.32; // seconds
const NOTE_LASTS = 1.4;
const STALE_AFTER = 45_000; // of waiting for its turn
const SPOKEN_WITHIN = 20_000; // some voices never say that they have finished

/** Returns a voice for a language. One on the device comes first, since a room may have no internet. */
export function voice(language = document.documentElement.lang) {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter((one) => one.lang.startsWith(language));
  return voices.find((one) => one.localService && one.default) ?? voices.find((one) => one.localService) ?? voices[0];
}

/** @param {{language: string, words: string}} said */
function say({ language, words }) {
  const chosen = voice(language);
  if (!chosen) return null;
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.voice = chosen;
  utterance.lang = chosen.lang;
  const spoken = new Promise((resolve) => {
    utterance.onend = utterance.onerror = resolve;
  });
  window.speechSynthesis.speak(utterance);
  return Promise.race([spoken, pause(SPOKEN_WITHIN)]);
}

export class Speaker {
  constructor() {
    this.audio = new AudioContext();
    /** @type {Map<string, Promise<AudioBuffer | null>>} */
    this.sounds = new Map();
    this.turn = Promise.resolve();
    voice(); // a browser lists its voices only a moment after it is first asked
  }

  /** Whether the browser is holding sound back, as it does until the first tap or key. */
  get silenced() {
    return this.audio.state !== "running";
  }

  /** Fetches these sounds ahead of their moments, and lets go of any others. @param {string[]} urls */
  keep(urls) {
    this.sounds = new Map(urls.map((url) => [url, this.sounds.get(url) ?? this.fetched(url)]));
  }

  /** @param {string} url */
  fetched(url) {
    return fetch(url)
      .then((response) => response.arrayBuffer())
      .then((bytes) => this.audio.decodeAudioData(bytes))
      .catch(() => {
        this.sounds.delete(url);
        return null;
      });
  }

  /** Plays a cue once those before it have ended. While sound is held back, it is dropped. @param {Cue} cue */
  play(cue) {
    const asked = performance.now();
    const before = this.turn;
    const played = before.then(async () => {
      if (this.silenced || performance.now() - asked > STALE_AFTER) return;
      if (cue.occasion) await pause(1000 * (await this.sound(cue)));
      for (const said of cue.said ?? []) await say(said);
    });
    this.turn = played.catch(() => {}); // the caller gets the error, and the next cue still plays
    return played;
  }

  /** Starts the cue's sound, or the chime if that cannot be had. Returns its length in seconds. @param {Cue} cue */
  async sound({ occasion, url }) {
    const buffer = url && (await Promise.race([this.sounds.get(url) ?? this.fetched(url), pause(3000)]));
    if (!(buffer instanceof AudioBuffer)) return this.chime(occasion === "minute" ? ONE_MINUTE : NEW_LEVEL);
    const source = new AudioBufferSourceNode(this.audio, { buffer });
    source.connect(this.audio.destination);
    source.start();
    return buffer.duration;
  }

  /** @param {number[]} notes */
  chime(notes) {
    const { audio } = this;
    notes.forEach((frequency, i) => {
      const at = audio.currentTime + i * NOTE_EVERY;
      const [tone, loudness] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
      loudness.gain.setValueAtTime(0.5, at).exponentialRampToValueAtTime(0.001, at + NOTE_LASTS);
      tone.connect(loudness).connect(audio.destination);
      tone.start(at);
      tone.stop(at + NOTE_LASTS);
    });
    return (notes.length + 1) * NOTE_EVERY;
  }
}
