// Back may bring a page out of the browser's memory, whatever its headers said. So the page is put
// away hidden, and shown again once the server says that its link still works.

addEventListener("pagehide", ({ persisted }) => document.body.classList.toggle("put-away", persisted));

addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted) return;
  // Asked as htmx asks: an answer that may not be stored would cost the page its place in memory.
  const asking = { method: "HEAD", cache: "no-cache", redirect: "error", headers: { "HX-Request": "true" } };
  const answer = await fetch(location.href, asking).catch(() => null);
  if (answer?.ok) document.body.classList.remove("put-away");
  else location.reload();
});
