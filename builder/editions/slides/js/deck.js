// Fit each slide to the screen, once the site's script has typeset it, and start reveal.js.

import Reveal from "reveal.js";
import { all } from "../../../site/js/dom.js";
import { fit } from "./fit.js";
import { openSpeakerView } from "./speaker.js";
import { numberSteps } from "./steps.js";

/** Lead each link to the step that shows its place, and let Back return. The plan shows the number.
 * @param {HTMLElement[]} slides */
function aimLinks(slides) {
  for (const link of document.querySelectorAll("a[href^='#/']")) {
    const place = document.getElementById(link.getAttribute("href")?.slice(2) ?? "");
    const index = slides.findIndex((slide) => slide.contains(place));
    const step = place?.closest(".fragment")?.getAttribute("data-fragment-index") ?? -1;
    link.setAttribute("href", `#/${index}/0/${step}`);
    link.setAttribute("data-slide", `${index + 1}`);
    link.addEventListener("click", () => {
      const { h, f = -1 } = Reveal.getIndices(); // reveal.js writes the address only after a delay
      history.replaceState(null, "", `#/${h}/0/${f}`);
      history.pushState(null, "", link.getAttribute("href"));
    });
  }
}

async function start() {
  const slides = all("section");
  const { offsetWidth: width, offsetHeight: height } = slides[0]; // which also requests the fonts
  await document.fonts.ready;
  for (const slide of slides.slice(1)) fit(slide);
  const fitted = all("section");
  fitted.forEach(numberSteps);
  aimLinks(fitted);
  document.querySelector(".title button")?.addEventListener("click", () => openSpeakerView(Reveal));
  // A control that kept the focus after a click would take the arrow keys, and a presenter's remote.
  document.addEventListener("pointerup", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "range")
      setTimeout(() => target.blur());
  });
  for (const control of document.querySelectorAll(".slider, .live-knobs")) {
    control.setAttribute("data-prevent-swipe", "");
  }
  await Reveal.initialize({
    width,
    height,
    margin: 0,
    maxScale: 4,
    center: false,
    controlsLayout: "edges",
    hash: true,
    keyboard: { 83: () => openSpeakerView(Reveal) }, // S
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: 0,
    keyboardCondition: ({ key, target }) => key !== " " || !(target instanceof HTMLButtonElement),
  });
}

document.addEventListener("DOMContentLoaded", start);
