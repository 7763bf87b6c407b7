// The speaker's window: this slide, the next, the notes and a clock. It is written from here and
// has no page of its own, so it works from a file too.

import { element } from "../../../site/js/dom.js";

/** @type {Window | null} */
let speaker = null;

/** @param {import("reveal.js").RevealApi} deck */
export function openSpeakerView(deck) {
  if (speaker && !speaker.closed) return speaker.focus();
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("speaker"));
  speaker = window.open("", "", "width=1200,height=720");
  if (!speaker) return alert(template.dataset.blocked);
  const view = speaker;
  view.document.write("<!doctype html><body class='speaker'>");
  view.document.close();
  view.document.documentElement.lang = document.documentElement.lang;
  view.document.title = template.title;
  for (const { href } of document.querySelectorAll("link")) {
    if (href.includes(".css"))
      view.document.head.append(element("link", { rel: "stylesheet", href }));
  }
  view.document.body.append(template.content.cloneNode(true));
  const part = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (view.document.getElementById(id));

  const scale = () => {
    for (const id of ["now", "next"])
      part(id).style.setProperty("--scale", `${part(id).clientWidth / 1280}`);
  };
  const showSlides = () => {
    const slide = deck.getCurrentSlide();
    part("now").replaceChildren(pictureOf(slide));
    part("next").replaceChildren(pictureOf(slide.nextElementSibling));
    part("place").textContent = `${deck.getIndices().h + 1} / ${deck.getTotalSlides()}`;
  };
  const showAll = () => {
    showSlides();
    part("notes").replaceChildren(notesOf(deck.getCurrentSlide()));
    part("notes").scrollTop = 0;
  };
  const updates = { slidechanged: showAll, fragmentshown: showSlides, fragmenthidden: showSlides };
  for (const [event, update] of Object.entries(updates))
    deck.on(event, () => view.closed || update());
  new ResizeObserver(scale).observe(part("now"));
  view.addEventListener("resize", scale);
  view.addEventListener("keydown", (event) => {
    if (!/^(Arrow(Left|Right)|Page|Home|End|[ b.]$)/.test(event.key)) return;
    event.preventDefault();
    deck.triggerKey(event.keyCode);
  });
  window.addEventListener("pagehide", () => view.close());
  const start = Date.now();
  view.setInterval(() => {
    part("clock").textContent = new Date(Date.now() - start).toISOString().slice(12, 19);
  }, 1000);
  showAll();
}

/** @param {Element | null} slide */
function pictureOf(slide) {
  const picture = element("div", { className: "picture" });
  if (!slide) return picture;
  const copy = /** @type {Element} */ (picture.appendChild(slide.cloneNode(true)));
  for (const name of ["hidden", "style", "aria-hidden"]) copy.removeAttribute(name);
  return picture;
}

/** The notes are typeset only when they are wanted. @param {Element} slide */
function notesOf(slide) {
  const notes = element("div");
  const steps = [...slide.querySelectorAll("[data-notes]")];
  notes.innerHTML = steps.map((step) => step.getAttribute("data-notes")).join("");
  for (const link of notes.querySelectorAll("a")) link.removeAttribute("href");
  for (const image of notes.querySelectorAll("img")) image.setAttribute("src", image.src);
  for (const formula of notes.querySelectorAll(".arithmatex"))
    Reflect.get(window, "typeset")(formula);
  return notes;
}
