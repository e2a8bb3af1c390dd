// The reader's focus and scroll position, which a redrawn page would lose.

const heights = new Map(); // By address, for the back button.
let lastSubject;

history.scrollRestoration = "manual";
addEventListener("scroll", () => heights.set(location.hash, scrollY));

/** `subject` is what the page is about. A new one starts at its top, or where it was left. */
export function keepingPlace(main, subject, redraw) {
  const focused = document.activeElement;
  const regions = () => [...main.querySelectorAll(".scroll, .facets ul")];
  const sideways = regions().map((region) => region.scrollLeft);
  const height = subject === lastSubject ? scrollY : (heights.get(location.hash) ?? 0);
  redraw();

  scrollTo(0, height);
  for (const [at, region] of subject === lastSubject ? regions().entries() : []) {
    if (sideways[at]) region.scrollLeft = sideways[at];
  }
  lastSubject = subject;
  const selected = main.querySelector(".selected");
  const successor = (focused?.id && document.getElementById(focused.id)) || selected || main;
  if (!focused?.isConnected) successor.focus({ preventScroll: true });
  selected?.scrollIntoView({ block: "nearest" });
}
