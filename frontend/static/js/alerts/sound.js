// Chimes. A browser lets a page make a sound only after a tap on it.

/** @type {AudioContext | null} */
let audio = null;

/** Each chime is a row of pitches, in hertz. */
const CHIMES = {
  call: [523, 659, 784, 1047, 784, 1047],
  lastMinute: [784, 784],
  time: [784, 622, 523, 392, 392],
  on: [659, 988],
};
const [NOTE_GAP, NOTE_LENGTH] = [0.2, 0.7];

/**
 * Call this during a tap.
 * @param {() => void} onChange is called whenever sound becomes possible or impossible
 */
export function allowSound(onChange) {
  audio ??= new AudioContext();
  audio.onstatechange = onChange;
  audio.resume().then(onChange, onChange);
}

export const canSound = () => audio?.state === "running";

/** @param {keyof typeof CHIMES} name */
export function chime(name) {
  if (!audio) return;
  const context = audio;
  context.resume().catch(() => {}); // A phone may have suspended it in the background.
  for (const [index, frequency] of CHIMES[name].entries()) {
    const start = context.currentTime + index * NOTE_GAP;
    const [note, volume] = [new OscillatorNode(context, { type: "triangle", frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.5, start).exponentialRampToValueAtTime(0.001, start + NOTE_LENGTH);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + NOTE_LENGTH);
  }
}
