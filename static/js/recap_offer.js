// The offer of the last session's recap goes once it is dismissed or taken, so Back does not bring it again.
const offer = document.getElementById("recap-offer");
offer.addEventListener("click", () => (offer.hidden = true));
