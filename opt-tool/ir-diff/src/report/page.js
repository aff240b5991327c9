// A long listing waits as inert text, and is laid out piece by piece as it comes near the screen.
const nearby = new IntersectionObserver(entries => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    nearby.unobserve(target);
    target.innerHTML = target.firstElementChild.textContent;
    target.style.height = "";
  }
}, { rootMargin: "100%" });
document.querySelectorAll(".later").forEach(piece => nearby.observe(piece));

// A selection stays on the side where it began.
addEventListener("pointerdown", ({ target }) => {
  const side = target.closest("td.old, td.new")?.className;
  if (side) document.body.dataset.side = side;
});

addEventListener("click", ({ target }) => {
  if (!target.matches("button[data-side]")) return;
  const lines = [];
  for (let piece of target.closest("section").querySelectorAll(".diff, script")) {
    if (piece.tagName === "SCRIPT") piece = new DOMParser().parseFromString(piece.textContent, "text/html");
    piece.querySelectorAll(`td.${target.dataset.side}`).forEach(cell => lines.push(cell.textContent + "\n"));
  }
  copy(target, lines.join(""));
});
