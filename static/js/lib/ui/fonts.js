// Text that has been measured must be measured again when its font arrives. Accented letters have files of their own.

/** Calls `measure` as each font file arrives. Safari sends no `loadingdone` event. @param {() => void} measure */
export function asFontsArrive(measure) {
  document.fonts.forEach((face) => {
    face.loaded.then(measure, () => {}); // without the file, what was measured still holds
  });
}
