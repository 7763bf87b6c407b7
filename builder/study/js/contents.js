// On a narrow screen, a button in the header drops down the page's contents.

import { all, element } from "./dom.js";
import { entryOf, linkTo, pageName } from "./site.js";
import { readSign } from "./standing.js";
import { load } from "./store.js";

export function startContents() {
  const [opener] = all(".contents-button");
  if (!opener) return;
  const panel = element("nav", { className: "study-contents", ariaLabel: opener.title });

  /** @param {boolean} open */
  const show = (open) => {
    opener.setAttribute("aria-expanded", String(open));
    if (!open) return panel.remove();
    panel.replaceChildren(...links());
    opener.after(panel);
    const [current] = all("[aria-current]", panel);
    if (current) panel.scrollTop = current.offsetTop - panel.clientHeight / 2;
  };
  opener.onclick = () => show(!panel.isConnected);
  // Safari sends no click for a tap on plain text.
  for (const event of ["pointerdown", "focusin"]) {
    document.addEventListener(event, ({ target }) => {
      const within = [opener, panel].some((part) => part.contains(/** @type {Node} */ (target)));
      if (!within) show(false);
    });
  }
  panel.onclick = () => setTimeout(show, 0, false);
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !panel.isConnected) return;
    show(false);
    opener.focus();
  });
}

function links() {
  const listed = all(".md-sidebar--secondary a.md-nav__link").flatMap((link) => {
    const { hash } = /** @type {HTMLAnchorElement} */ (link);
    const heading = document.getElementById(decodeURIComponent(hash.slice(1)));
    if (!heading) return [];
    const text = element("span", {}, ...heading.cloneNode(true).childNodes);
    for (const inner of all("a", text)) {
      inner.replaceWith(...(inner.matches(".headerlink") ? [] : inner.childNodes));
    }
    const made = element("a", { href: hash, className: heading.tagName.toLowerCase() }, text);
    if (load("read", pageName, heading.id)) made.append(readSign({ read: 1, sections: 1 }));
    return [{ made, passed: heading.getBoundingClientRect().top < innerHeight / 3 }];
  });
  const current = listed.filter(({ passed }) => passed).pop();
  current?.made.setAttribute("aria-current", "location");
  const progress = pageName !== "reference/progress" && entryOf("reference/progress");
  const more =
    progress && element("a", { href: linkTo(progress), className: "more" }, progress.title);
  return [...listed.map(({ made }) => made), ...(more ? [more] : [])];
}
