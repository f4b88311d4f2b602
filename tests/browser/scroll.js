// Scrolls to the end and back. Gives the photos met, the most tiles held, and the largest jump.
async () => {
  const tiles = () => [...document.querySelectorAll(".tile")];
  const top = (tile) => tile.getBoundingClientRect().top;
  const met = new Set();
  let [largest, jump] = [0, 0];
  for (const [side, end] of [["after", "last"], ["before", "first"]]) {
    while (document.querySelector(`.stretch:${end}-child[data-${side}]`)) {
      const edge = tiles().at(side === "after" ? -1 : 0);
      edge.scrollIntoView({ block: side === "after" ? "end" : "start" });
      const watched = tiles().find((tile) => top(tile) > 100);
      const before = top(watched);
      await new Promise((done, fail) => {
        document.addEventListener("tiles-added", done, { once: true });
        setTimeout(() => fail(new Error(`nothing came ${side} ${edge.dataset.place}`)), 20_000);
      });
      jump = Math.max(jump, Math.abs(top(watched) - before));
      largest = Math.max(largest, tiles().length);
      for (const tile of tiles()) met.add(tile.dataset.place);
    }
  }
  return [met.size, largest, jump];
}
