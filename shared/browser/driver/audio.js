// Sound that makes no noise and keeps to the virtual clock.
/** @import { Win } from "./types.js" */
import { afterNew, afterSet, define, lasting, nameLimit, onWindow, wrap } from "./stage.js";
import { clock, startTimer, stopTimer } from "./clock.js";
import { hold, holdPromise, intercept } from "./loads.js";
import { onElement } from "./dom.js";

const LOADED = ["durationchange", "loadedmetadata", "loadeddata", "canplay", "canplaythrough"];
const MEDIA_EVENTS = [
  ...LOADED,
  "error",
  "loadstart",
  "progress",
  "suspend",
  "play",
  "playing",
  "pause",
  "ended",
  "timeupdate",
];

/** An offline context that never renders has the whole graph API and no audio thread. @param {Win} win */
function replaceContext(win) {
  const Offline = win.OfflineAudioContext;
  class AudioContext extends Offline {
    #start = clock.now;
    /** @type {AudioContextState} */
    #state = "running";
    baseLatency = 0;
    outputLatency = 0;

    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(2, 128, options?.sampleRate ?? 44100);
      define(this, "currentTime", () => (clock.now - this.#start) / 1000);
      define(this, "state", () => this.#state);
    }

    /** @param {AudioContextState} state */
    #become(state) {
      this.#state = state;
      return win.Promise.resolve();
    }

    resume() {
      return this.#become("running");
    }
    suspend() {
      return this.#become("suspended");
    }
    close() {
      return this.#become("closed");
    }
    getOutputTimestamp() {
      return { contextTime: this.currentTime, performanceTime: win.performance.now() };
    }
    createMediaElementSource() {
      return this.createGain();
    }
    createMediaStreamSource() {
      return this.createGain();
    }
    createMediaStreamDestination() {
      return Object.assign(this.createGain(), { stream: new win.MediaStream() });
    }
  }
  Object.assign(win, { AudioContext, webkitAudioContext: AudioContext });

  wrap(
    win.BaseAudioContext.prototype,
    "decodeAudioData",
    (native) =>
      function (data, decoded, failed) {
        const promise = holdPromise(win, native.call(this, data));
        if (decoded || failed) promise.then(decoded, failed ?? (() => {}));
        return promise;
      },
  );

  /** @type {WeakMap<AudioNode, number>} */
  const endings = new WeakMap();
  /** @param {AudioNode} source @param {number} time In the context's seconds. */
  const endAt = (source, time) => {
    stopTimer(endings.get(source) ?? 0);
    const delay = (time - source.context.currentTime) * 1000;
    endings.set(
      source,
      startTimer(win, () => source.dispatchEvent(new win.Event("ended")), Math.min(delay, 2 ** 30)),
    );
  };
  // A source that really started would wait for ever, and never be collected.
  for (const { prototype } of [win.AudioScheduledSourceNode, win.AudioBufferSourceNode]) {
    wrap(
      prototype,
      "start",
      (native) =>
        function (when = 0, offset = 0, duration) {
          if (!(this.context instanceof AudioContext)) return native.call(this, when, offset, duration);
          if (!this.buffer || this.loop) return;
          const length = (duration ?? this.buffer.duration - offset) / this.playbackRate.value;
          endAt(this, Math.max(when, this.context.currentTime) + length);
        },
    );
  }
  wrap(
    win.AudioScheduledSourceNode.prototype,
    "stop",
    (native) =>
      function (when = 0) {
        if (this.context instanceof AudioContext) endAt(this, when);
        else native.call(this, when);
      },
  );
}

/** In seconds, or NaN when the file does not load. @param {string} url */
function measure(url) {
  const known = lasting.durations.get(url);
  if (known) return known;
  const probe = new Audio();
  /** @type {Promise<number>} */
  const duration = new Promise((resolve) => {
    for (const type of ["loadedmetadata", "error"]) probe.addEventListener(type, () => resolve(probe.duration));
    probe.src = url;
  });
  void duration.then(() => probe.removeAttribute("src"));
  if (!url.startsWith("blob:")) lasting.durations.set(url, duration);
  return duration;
}

/** @typedef {{ duration: number, position: number, since: number | null, ending: number, isRequested?: boolean }} Playing */
/** @type {WeakMap<HTMLMediaElement, Playing>} */
const players = new WeakMap();

/** @param {HTMLMediaElement} media */
function playing(media) {
  let state = players.get(media);
  if (!state) {
    players.set(media, (state = { duration: NaN, position: 0, since: null, ending: 0 }));
    intercept(media, MEDIA_EVENTS);
    media.autoplay = false;
    if (media.localName === "audio") media.preload = "none";
  }
  return state;
}

/** Audio and video elements. @param {Win} win */
function replaceMedia(win) {
  const { prototype } = win.HTMLMediaElement;
  /** @param {HTMLMediaElement} media @param {number} position @param {boolean} runs */
  const seek = (media, position, runs) => {
    const state = playing(media);
    stopTimer(state.ending);
    Object.assign(state, { position, since: runs ? clock.now : null });
    if (!runs || !Number.isFinite(state.duration)) return;
    const end = () => {
      seek(media, media.loop ? 0 : state.duration, media.loop);
      if (!media.loop) media.dispatchEvent(new win.Event("ended"));
    };
    state.ending = startTimer(win, end, Math.max(1, (state.duration - position) * 1000));
  };
  define(prototype, "duration", function () {
    return playing(this).duration;
  });
  define(prototype, "readyState", function () {
    return Number.isNaN(this.duration) ? 0 : 4;
  });
  define(prototype, "paused", function () {
    return playing(this).since === null;
  });
  define(prototype, "ended", function () {
    return this.currentTime >= this.duration;
  });
  define(
    prototype,
    "currentTime",
    function () {
      const { position, since } = playing(this);
      return position + (clock.now - (since ?? clock.now)) / 1000;
    },
    function (position) {
      seek(this, position, !this.paused);
    },
  );
  prototype.play = function () {
    // An element that is in no document and has only <source> children has had no other cue to load.
    if (!playing(this).isRequested) loadMedia(this, win);
    if (this.localName === "video") nameLimit("the picture of a video");
    if (this.paused)
      startTimer(win, () => ["play", "playing"].forEach((type) => this.dispatchEvent(new win.Event(type))));
    seek(this, this.ended ? 0 : this.currentTime, true);
    return win.Promise.resolve();
  };
  prototype.pause = function () {
    seek(this, this.currentTime, false);
  };
  prototype.load = function () {
    loadMedia(this, win);
  };
  afterSet(prototype, "src", (media) => loadMedia(media, win));
  afterNew(win, "Audio", (media) => loadMedia(media, win));
}

/** @param {HTMLMediaElement} media @param {Win} win */
function loadMedia(media, win) {
  const state = playing(media);
  const urls = [media.src, ...Array.from(media.querySelectorAll("source"), (source) => source.src)].filter(Boolean);
  if (urls.length === 0) return;
  state.isRequested = true;
  hold(win, Promise.all(urls.map(measure)), (durations) => {
    state.duration = durations.find((duration) => !Number.isNaN(duration)) ?? NaN;
    // Sets the end of a sound that was told to play before it had loaded.
    if (!media.paused) media.currentTime += 0;
    for (const type of Number.isNaN(state.duration) ? ["error"] : LOADED) media.dispatchEvent(new win.Event(type));
  });
}

onElement("audio,video", (media, win) => players.has(media) || loadMedia(media, win));

onWindow((win) => {
  replaceContext(win);
  replaceMedia(win);
  wrap(win.speechSynthesis, "speak", () => () => {});
});
