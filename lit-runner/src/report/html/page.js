const filter = document.querySelector("input");
const tests = [...document.querySelectorAll(".test")].map(test => {
  const parts = [...test.querySelectorAll(":is(.name, .reason)")];
  return { test, text: parts.map(part => part.textContent).join(" ").toLowerCase() };
});

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const { test, text } of tests) test.hidden = !words.every(word => text.includes(word));
  for (const group of document.querySelectorAll("section, .cause")) {
    const [shown, all] = [".test:not([hidden])", ".test"].map(kind => group.querySelectorAll(kind).length);
    group.hidden = shown === 0;
    if (words.length && group.matches(".cause")) group.open = true;
    for (const count of document.querySelectorAll(`[data-counts="${group.id}"]`)) {
      count.textContent = shown === all ? all : `${shown} of ${all}`;
    }
  }
}
filter.addEventListener("input", applyFilter);
