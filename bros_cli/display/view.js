const buttons = [...document.querySelectorAll("aside button")];
const placeOf = (button) => document.getElementById(button.getAttribute("aria-controls"));
let chosen = null;

function mark(button, on) {
  button.setAttribute("aria-pressed", on);
  placeOf(button)?.classList.toggle("chosen", on);
}

function choose(button) {
  if (chosen) mark(chosen, false);
  chosen = button;
  if (!button) return;
  mark(button, true);
  button.focus();
  placeOf(button)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

for (const button of buttons) {
  for (const target of [button, placeOf(button)]) {
    target?.addEventListener("click", () => choose(button));
  }
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") choose(null);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  // With the pages in focus, the arrows scroll them.
  if (!step || event.target.closest("main")) return;
  const next = buttons[buttons.indexOf(document.activeElement) + step];
  if (next) {
    event.preventDefault();
    choose(next);
  }
});
