// Dismisses the announcement without leaving the page, which may hold a round.

const form = document.querySelector(".announcement");
if (form instanceof HTMLFormElement) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const request = { method: "POST", body: new FormData(form), keepalive: true };
    // If this is lost, the next page shows the announcement again.
    fetch(form.action, { ...request, headers: { Accept: "application/json" } }).catch(() => {});
    form.remove();
  });
}
