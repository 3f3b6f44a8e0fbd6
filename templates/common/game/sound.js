// Synthesised effects, and a tune that is composed as it plays. Without audio the game is silent and plays on.

/**
 * Notes are MIDI numbers, played `gap` seconds apart; each slides by `bend` semitones as it fades.
 * @typedef {{ wave: OscillatorType | "noise", notes: number[], length: number, volume: number, gap?: number, bend?: number }} Phrase
 */
/** @typedef {[key: number, scale: number[], beatsAMinute: number, voice: OscillatorType]} Tune */

const MAJOR = [0, 2, 4, 5, 7, 9, 11];
const LYDIAN = [0, 2, 4, 6, 7, 9, 11];
const DORIAN = [0, 2, 3, 5, 7, 9, 10];
const MINOR = [0, 2, 3, 5, 7, 8, 10];
const PHRYGIAN = [0, 1, 4, 5, 7, 8, 10];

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

  /** @param {Record<string, Phrase[]>} effects @param {Tune} tune */
  constructor(effects, [key, scale, tempo, voice]) {
    this.effects = effects;
    this.tune = { key, scale, voice, eighth: 30 / tempo };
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

  /** @param {string} effect */
  play(effect) {
    for (const phrase of this.effects[effect]) this.voice(phrase, 0);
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
