// The offer of the last session's recap goes once it is dismissed or taken, so Back does not bring it again.
const offer = document.getElementById("recap-offer");
offer.addEventListener("click", () => (offer.hidden = true));
// On the stage it also gives way to play.
if (offer.closest(".stage")) {
  document.addEventListener("tap:made", ({ detail: { tap } }) => {
    offer.hidden ||= "rolls" in tap.data;
  });
  document.addEventListener("table:news", ({ detail: entries }) => {
    offer.hidden ||= entries.some((entry) => "staged" in entry.dataset);
  });
}
