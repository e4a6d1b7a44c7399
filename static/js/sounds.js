// Sound and vibration for what happens at the table. The sounds are made here, from no files.
const BUZZES = { roll: 20, wanted: [80, 60, 80], hit: 250 };
const audio = new AudioContext();

// A browser lets a page make sound only once it has been tapped.
addEventListener("click", () => audio.resume());

function tone(frequency, delay, seconds, type = "sine", loudness = 0.15) {
  const start = audio.currentTime + delay;
  const [oscillator, volume] = [audio.createOscillator(), audio.createGain()];
  oscillator.type = type;
  oscillator.frequency.value = frequency;
  volume.gain.setValueAtTime(loudness, start);
  volume.gain.setTargetAtTime(0, start, seconds / 5);
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}

function chime(frequencies, delay = 0) {
  for (const [index, frequency] of frequencies.entries()) tone(frequency, delay + index * 0.11, 0.5);
}

function clatter(entry) {
  const dice = Math.min(entry.querySelectorAll(".die").length || 2, 10);
  for (let die = 0; die < dice; die++) tone(900 + Math.random() * 900, die * 0.055, 0.03, "square", 0.06);
  if (entry.matches(".exceptional-success")) chime([523, 659, 784, 1047], dice * 0.055);
}

export function announce(kind, entry) {
  if ("vibration" in localStorage && BUZZES[kind] && navigator.userActivation?.hasBeenActive !== false) {
    navigator.vibrate?.(BUZZES[kind]);
  }
  // Tones made while the page may not sound would all come at its next tap.
  if (!("sound" in localStorage) || audio.state !== "running") return;
  if (kind === "wanted") chime([660, 880]);
  else if (kind === "hit") tone(85, 0, 0.35, "triangle", 0.6);
  else clatter(entry);
}
