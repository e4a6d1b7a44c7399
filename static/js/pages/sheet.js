// The page that phones open most gets its scripts in one request: `serve` inlines these, and what they import.
import "../taps.js";
import "../drafts.js";
import "../live.js";
import "../page.js";
import "../chips.js";
import "../stage.js";
