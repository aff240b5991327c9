function openTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  for (let element = target; element; element = element.parentElement) {
    element.hidden = false;
    if (element.tagName === "DETAILS") element.open = true;
  }
  target?.scrollIntoView();
}

async function copy(button, text) {
  const label = button.dataset.label ??= button.textContent;
  // A page that came over plain HTTP has no clipboard object.
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    document.addEventListener("copy", event => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    }, { once: true });
    document.execCommand("copy");
  }
  button.textContent = "Copied";
  setTimeout(() => button.textContent = label, 1500);
}

addEventListener("hashchange", openTarget);
addEventListener("DOMContentLoaded", openTarget);
addEventListener("click", ({ target }) => {
  if (target.matches("button.copy")) copy(target, target.previousElementSibling.textContent);
  // A second click on a link changes no hash.
  if (target.closest("a")?.hash === location.hash) openTarget();
});
