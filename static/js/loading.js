// Says why a page is not working: the browser is too old, a script has failed, or it has not loaded in ten seconds.
// This is ES5 and imports nothing, so that it runs when the page's own scripts cannot.

(function () {
  var PATIENCE = 10000;
  var own = /** @type {HTMLScriptElement} */ (document.getElementById("loading"));
  var scripts = own.src.replace(/[^/]*$/, "");
  var root = document.documentElement;
  var notice = document.createElement("p");
  notice.setAttribute("role", "alert");

  /** @param {string} what */
  function say(what) {
    var sentence = own.getAttribute("data-" + what);
    if (notice.textContent !== sentence) notice.textContent = sentence;
    if (document.body && !notice.parentNode) document.body.appendChild(notice);
  }

  /** Chromium 87 was the first with `inset`, Safari 15 with BigInt64Array, and Firefox 90 with `at`. */
  function isNewEnough() {
    if (!window.CSS || !CSS.supports || !CSS.supports("inset", "0") || !window.BigInt64Array) return false;
    return "at" in [] || !CSS.supports("-moz-appearance", "none");
  }

  if (!isNewEnough()) {
    notice.className = "too-old";
    // Parsing ends with this event, and the modules run after it.
    document.onreadystatechange = function () {
      document.body.className = "";
      document.body.innerHTML = "";
      document.onreadystatechange = null;
      say("too-old");
    };
    return;
  }

  var began = Date.now();
  // Each try gets twice as long, or a page that is merely slow would never finish.
  var tries = Math.min(4, Number((/^not-loaded (\d+)$/.exec(window.name) || [0, 0])[1]));
  var asking = false;
  var loaded = !own.hasAttribute("data-waits");
  var started = false;
  var scriptLost = false;
  var faultUntil = 0;
  notice.className = "out-of-touch not-working";

  /** Only once the server answers: the browser's own error page would never try again. */
  function tryAgain() {
    var patience = new AbortController();
    asking = true;
    setTimeout(patience.abort.bind(patience), PATIENCE);
    fetch(location.href, { signal: patience.signal, cache: "no-store" }).then(answered, answered);
  }

  /** @param {Response} answer Or the error, if none came. */
  function answered(answer) {
    asking = false;
    if (!answer.ok || hasLoaded()) return;
    window.name = "not-loaded " + (tries + 1);
    location.reload();
  }

  function hasLoaded() {
    var main = document.getElementById("main");
    return Boolean(main && main.firstChild && !main.querySelector("[data-loading]"));
  }

  function look() {
    var waited = Date.now() - began;
    if (!loaded && hasLoaded()) {
      loaded = true;
      if (tries) window.name = "";
    }
    var faulty = faultUntil > performance.now();
    root.classList.toggle("faulty", faulty);
    if (faulty) say("fault");
    else if (!loaded && waited >= PATIENCE) say("not-loaded");
    else notice.remove();
    if (!loaded && !asking && waited >= (PATIENCE + 2000) * Math.pow(2, tries)) tryAgain();
  }

  /** A script that fails as it starts never runs. A later fault is over once it has stopped happening. */
  function fault() {
    if (scriptLost) return; // the others fail for want of it, which is the network's doing
    faultUntil = Math.max(faultUntil, started ? performance.now() + PATIENCE : Infinity);
    look();
  }

  /** Extensions and apps put their own scripts into a page, and those do not count. @param {ErrorEvent} event */
  function onError(event) {
    if (event.target instanceof HTMLScriptElement) scriptLost = scriptLost || !started;
    else if (String(event.filename).indexOf(scripts) === 0) fault();
  }

  /** A plain `Error` is a sentence for people, as in lib/ui/faults.js. @param {PromiseRejectionEvent} event */
  function onRejection(event) {
    var error = event.reason || {};
    if (error.name !== "Error" && (!error.stack || error.stack.indexOf(scripts) >= 0)) fault();
  }

  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", onRejection);
  addEventListener("fault", fault);
  addEventListener("DOMContentLoaded", function () {
    started = true;
  });
  setInterval(look, 1000);
})();
