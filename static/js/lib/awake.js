// Keeps the screen on. Browsers offer this over HTTPS only; elsewhere the tablet's own setting must do it.

let held = false;

async function take() {
  if (held || document.hidden) return;
  held = true;
  const lost = () => {
    held = false;
  };
  // It is refused on a low battery, and by Safari until the first tap. The next tap asks again.
  await navigator.wakeLock?.request("screen").then((sentinel) => sentinel.addEventListener("release", lost), lost);
}

export function stayAwake() {
  take();
  document.addEventListener("visibilitychange", take); // the browser lets go whenever the page is hidden
  addEventListener("click", take, true);
}
