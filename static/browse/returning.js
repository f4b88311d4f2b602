// No page is stored, but Back may still bring one whole out of the browser's memory, with photos
// that have since been trashed or corrected.

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.getElementById("main").style.visibility = "hidden";
  location.reload();
});
