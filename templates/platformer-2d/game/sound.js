// Synthesised effects, and a tune that is composed from the theme. Without audio the game is silent and plays on.

/**
 * Notes are MIDI numbers, played `gap` seconds apart; each slides by `bend` semitones as it fades.
 * @typedef {{ wave: OscillatorType | "noise", notes: number[], length: number, volume: number, gap?: number, bend?: number }} Phrase
 */

/** @type {Record<Effect, Phrase[]>} */
const EFFECT_SOUNDS = {
  jump: [{ wave: "square", notes: [60], length: 0.14, volume: 0.12, bend: 12 }],
  air_jump: [{ wave: "square", notes: [67, 72], gap: 0.04, length: 0.11, volume: 0.1, bend: 10 }],
  wall_jump: [{ wave: "square", notes: [64], length: 0.12, volume: 0.12, bend: 9 }],
  land: [{ wave: "noise", notes: [62], length: 0.08, volume: 0.35, bend: -12 }],
  dash: [{ wave: "noise", notes: [100], length: 0.22, volume: 0.4, bend: -28 }],
  stomp: [{ wave: "square", notes: [55, 67], gap: 0.06, length: 0.1, volume: 0.16, bend: -12 }],
  pickup: [{ wave: "triangle", notes: [84, 91], gap: 0.06, length: 0.22, volume: 0.3 }],
  key: [{ wave: "triangle", notes: [79, 84, 88, 96], gap: 0.06, length: 0.25, volume: 0.28 }],
  checkpoint: [{ wave: "triangle", notes: [67, 72, 79], gap: 0.09, length: 0.45, volume: 0.3 }],
  spring: [{ wave: "triangle", notes: [48], length: 0.35, volume: 0.4, bend: 31 }],
  crumble: [{ wave: "noise", notes: [72, 66, 70], gap: 0.09, length: 0.1, volume: 0.35 }],
  door: [{ wave: "square", notes: [43, 50, 55], gap: 0.08, length: 0.14, volume: 0.15 }],
  death: [
    { wave: "sawtooth", notes: [64], length: 0.45, volume: 0.2, bend: -30 },
    { wave: "noise", notes: [88], length: 0.35, volume: 0.5, bend: -36 },
  ],
  level: [{ wave: "square", notes: [72, 76, 79, 84], gap: 0.08, length: 0.25, volume: 0.12 }],
  win: [
    { wave: "square", notes: [72, 76, 79, 84, 79, 84, 88, 91], gap: 0.11, length: 0.35, volume: 0.11 },
    { wave: "triangle", notes: [48, 55, 60], gap: 0.38, length: 0.9, volume: 0.35 },
  ],
};

const MAJOR = [0, 2, 4, 5, 7, 9, 11];
const LYDIAN = [0, 2, 4, 6, 7, 9, 11];
const DORIAN = [0, 2, 3, 5, 7, 9, 10];
const MINOR = [0, 2, 3, 5, 7, 8, 10];
const PHRYGIAN = [0, 1, 4, 5, 7, 8, 10];

/**
 * Key note, scale, beats a minute and the lead's voice.
 * @type {Record<string, [number, number[], number, OscillatorType]>}
 */
const TUNES = {
  forest: [62, DORIAN, 104, "triangle"], meadow: [60, MAJOR, 124, "triangle"], cave: [57, MINOR, 84, "sine"],
  desert: [62, PHRYGIAN, 104, "triangle"], snow: [65, LYDIAN, 92, "sine"], volcano: [57, PHRYGIAN, 138, "square"],
  castle: [62, MINOR, 112, "square"], city: [60, DORIAN, 128, "square"], space: [63, LYDIAN, 88, "sine"],
  ocean: [58, MAJOR, 86, "sine"], sky: [65, MAJOR, 116, "triangle"], swamp: [55, DORIAN, 90, "triangle"],
  factory: [57, MINOR, 132, "square"], candy: [67, MAJOR, 140, "square"],
};
/** The scale degree under each bar. */
const CHORDS = [0, 5, 3, 4, 0, 3, 5, 0];
/** Seconds of music that are scheduled ahead. */
const MUSIC_LEAD = 0.2;

class Sound {
  isMuted = false;
  /** @type {{ audio: AudioContext, output: GainNode, noise: AudioBuffer } | null} */
  device = null;
  /** The next eighth note, and when it is due. */
  beat = 0;
  due = 0;

  /** @param {Style} style */
  constructor(style) {
    const [key, scale, tempo, voice] = TUNES[style.theme];
    this.tune = { key, scale, voice, eighth: 30 / (style.time === "night" ? tempo * 0.9 : tempo) };
  }

  /** Call on each gesture: a browser may hold sound back until any one of them. */
  start() {
    try {
      this.device ??= openAudio();
      if (this.device.audio.state !== "running") this.device.audio.resume().catch(() => {});
    } catch {
      // There is no audio device.
    }
  }

  /** @param {Effect} effect */
  play(effect) {
    for (const phrase of EFFECT_SOUNDS[effect]) this.voice(phrase, 0);
  }

  /** Call each frame for as long as the music should go on. */
  keepPlaying() {
    if (!this.device) return;
    const now = this.device.audio.currentTime;
    for (this.due = Math.max(this.due, now); this.due < now + MUSIC_LEAD; this.due += this.tune.eighth) {
      this.playBeat(this.beat++, this.due);
    }
  }

  /** @param {number} beat @param {number} time */
  playBeat(beat, time) {
    const { key, scale, voice, eighth } = this.tune;
    const [bar, step] = [Math.floor(beat / 8), beat % 8];
    const chord = CHORDS[bar % CHORDS.length];
    const note = (/** @type {number} */ degree) => key + scale[degree % 7] + 12 * Math.floor(degree / 7);
    if (step % 3 === 0) {
      this.voice(
        { wave: "triangle", notes: [note(chord + (step === 6 ? 4 : 0)) - 24], length: eighth * 2.6, volume: 0.2 },
        time,
      );
    }
    if (step % 2 === 1) this.voice({ wave: "noise", notes: [120], length: 0.04, volume: 0.04 }, time);

    // A two-bar motif repeats over the changing chords, and gives way to another every eight bars.
    const motif = key * 64 + (Math.floor(bar / 8) % 3) * 16 + (beat % 16);
    if (step > 0 && scatter(motif, 1) < (step % 2 ? 0.6 : 0.2)) return;
    const choices = step % 2 ? [1, 2, 4, 5] : [0, 2, 4, 7];
    const degree = chord + choices[Math.floor(scatter(motif, 2) * choices.length)];
    const volume = voice === "square" ? 0.035 : 0.1;
    const lead = { wave: voice, notes: [note(degree)], length: eighth * 2.2, volume };
    this.voice(lead, time);
    this.voice({ ...lead, volume: volume / 4 }, time + eighth * 1.5);
  }

  /** @param {Phrase} phrase @param {number} time On the audio clock; a past time means now. */
  voice({ wave, notes, length, volume, gap = 0, bend = 0 }, time) {
    if (this.isMuted || this.device?.audio.state !== "running") return;
    const { audio, output, noise } = this.device;
    notes.forEach((note, index) => {
      const start = Math.max(time, audio.currentTime) + index * gap;
      const source =
        wave === "noise"
          ? new AudioBufferSourceNode(audio, { buffer: noise })
          : new OscillatorNode(audio, { type: wave });
      // Noise takes its pitch from a filter.
      const pitched =
        source instanceof OscillatorNode ? source : source.connect(new BiquadFilterNode(audio, { type: "bandpass" }));
      const { frequency } = /** @type {OscillatorNode | BiquadFilterNode} */ (pitched);
      frequency.setValueAtTime(hertzOf(note), start).exponentialRampToValueAtTime(hertzOf(note + bend), start + length);
      const envelope = new GainNode(audio, { gain: 0 });
      envelope.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(volume, start + 0.006)
        .exponentialRampToValueAtTime(volume / 60, start + length);
      pitched.connect(envelope).connect(output);
      source.start(start);
      source.stop(start + length);
    });
  }
}

/** @param {number} note */
function hertzOf(note) {
  return 440 * 2 ** ((note - 69) / 12);
}

function openAudio() {
  const audio = new AudioContext();
  const output = new GainNode(audio, { gain: 0.6 });
  output.connect(audio.destination);
  const noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, (_, index) => scatter(index, 0) * 2 - 1),
    0,
  );
  return { audio, output, noise };
}
