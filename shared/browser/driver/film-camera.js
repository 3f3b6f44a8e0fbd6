// Paints what the page shows, with as few screenshots as will keep the picture true.
//
// Canvases alone are copied. With HTML around or over them, the HTML is shot once as a matte, and the canvases
// are copied into its holes until it changes. HTML that keeps changing is shot for every frame.

import { centre, contains, intersect, newSurface, unite } from "./film-rects.js";
import { animations } from "./animations.js";
import { dom } from "./dom.js";
import { surfaces } from "./drawing.js";
import { Pixels } from "./film-pixels.js";
import { survey } from "./film-survey.js";

/** @import { Rect } from "./film-rects.js" */
/** @import { Fill, Placement, Survey } from "./film-survey.js" */
/** @typedef {(format: "jpeg" | "png") => Promise<HTMLImageElement>} Shoot */
/** @typedef {{ signature: string, under: ImageBitmap | null, over: ImageBitmap | HTMLImageElement }} Matte */

/** A matte takes up to three screenshots, so it pays once the HTML holds still for this many frames. */
const WORTH_A_MATTE = 3;
/** Once the HTML has changed for this many frames in a row, it is looked at only this often. */
const RESTLESS = 4;
/** Frames for which a canvas is taken to stay see-through, and a bare page whose elements hold still to stay as it is. */
const TRUSTED_FOR = 10;
/** A canvas this many times the size of the viewport is a world that the page scrolls, and is not shown whole. */
const LARGEST_CANVAS = 2.5;
const HIDE_BITMAP = "object-position: 99999px 99999px !important";

export class Camera {
  /** @type {Matte | null} */
  #matte = null;
  #signature = "";
  /** How many frames the present signature and the one before it have lasted. */
  #lasted = { now: WORTH_A_MATTE, before: 0 };
  /** For how many frames in a row it has changed, and the last subject. */
  #restless = { frames: 0, subject: { x: 0, y: 0, width: 0, height: 0 } };
  /** @type {{ page: Survey, version: number, uses: number } | null} */
  #bare = null;
  #hasShownViewport = false;
  /** Frames until a canvas that was see-through is tried again. */
  #untilOpaque = 0;
  #canLookInside = true;
  #frame;
  #shoot;
  #screen;
  pixels;

  /**
   * @param {{ width: number, height: number }} size
   * @param {Shoot} shoot
   */
  constructor({ width, height }, shoot) {
    this.#frame = { x: 0, y: 0, width, height };
    this.#shoot = shoot;
    this.#screen = newSurface(this.#frame);
    this.pixels = new Pixels(this.#frame);
  }

  /**
   * Fills `pixels`, and returns the part of them that is the game's picture.
   * @param {Window} window
   * @returns {Promise<Rect>}
   */
  async expose(window) {
    if (this.#canLookInside) {
      try {
        return await this.#look(window);
      } catch {
        // A picture from another origin makes a canvas unreadable, and a game may have broken the DOM's methods.
        this.#canLookInside = false;
        this.#screen = newSurface(this.#frame);
      }
    }
    await this.#shootWhole();
    await this.pixels.copy(this.#screen.canvas);
    return this.#frame;
  }

  /** @param {Window} window */
  async #look(window) {
    const restless = this.#restless;
    if (restless.frames > RESTLESS && restless.frames % RESTLESS > 0) {
      restless.frames++;
      await this.#shootWhole();
    } else {
      const page = this.#survey(window);
      if (await this.#copySoleCanvas(page)) {
        restless.frames = 0;
        return this.#frame;
      }
      restless.subject = await this.#compose(window, page);
    }
    await this.pixels.copy(this.#screen.canvas);
    return restless.subject;
  }

  /** @param {Window} window */
  #survey(window) {
    const bare = this.#bare;
    if (bare?.version === dom.version && animations.size === 0 && ++bare.uses < TRUSTED_FOR) return bare.page;
    const page = survey(window);
    const mayBeKept = page.isBare && !page.hasContent && !page.isLive && !page.isDressed && animations.size === 0;
    this.#bare = mayBeKept ? { page, version: dom.version, uses: 0 } : null;
    return page;
  }

  /**
   * One opaque canvas that fills the frame pixel for pixel needs no painting.
   * @param {Survey} page
   */
  async #copySoleCanvas(page) {
    if (this.#untilOpaque-- > 0 || page.placements.length !== 1) return false;
    const [{ canvas, box, picture }] = page.placements;
    const fits = canvas.width === this.#frame.width && canvas.height === this.#frame.height;
    const fills = (/** @type {Rect} */ rect) => contains(rect, page.viewport) && contains(page.viewport, rect);
    if (!(fits && fills(box) && fills(picture) && surfaces.has(canvas) && this.#canCopy(page, box))) return false;
    const isOpaque = await this.pixels.copyIfOpaque(canvas);
    if (!isOpaque) this.#untilOpaque = TRUSTED_FOR;
    return isOpaque;
  }

  /**
   * Paints the screen, and returns the part of it that is the game's picture.
   * @param {Window} window
   * @param {Survey} page
   */
  async #compose(window, page) {
    const shown = page.placements.map(({ box, picture }) => intersect(box, picture));
    const subject = page.hasContent || shown.length === 0 ? page.viewport : shown.reduce(unite);
    if (this.#canCopy(page, subject)) {
      this.#restless.frames = 0;
      this.#screen.clearRect(0, 0, this.#frame.width, this.#frame.height);
      return this.#paint(this.#screen, subject, page.backdrop, page.placements);
    }

    this.#hasShownViewport = true;
    const signature = page.isLive ? "" : page.signature();
    const { now, before } = this.#lasted;
    this.#lasted = signature === this.#signature ? { now: now + 1, before } : { now: 1, before: now };
    this.#restless.frames = signature === this.#signature && !page.isLive ? 0 : this.#restless.frames + 1;
    this.#signature = signature;
    if (this.#matte?.signature === signature) {
      this.#composite(this.#matte, page);
    } else if (page.isLive || (shown.length > 0 && !this.#isSteady())) {
      await this.#shootWhole();
    } else {
      this.#matte?.under?.close();
      if (this.#matte?.over instanceof ImageBitmap) this.#matte.over.close();
      this.#matte = await this.#shootMatte(window, page);
      this.#composite(this.#matte, page);
    }
    return page.isLive ? this.#frame : this.#project(subject, page.viewport);
  }

  /**
   * @param {Survey} page
   * @param {Rect} subject
   */
  #canCopy({ viewport, hasContent, isDressed, isLive }, subject) {
    const size = Math.max(subject.width / viewport.width, subject.height / viewport.height);
    // Closing in on the canvas each time that a message goes away would make the picture jump.
    const wouldJump = this.#hasShownViewport && contains(viewport, subject) && !contains(subject, viewport);
    return !(hasContent || isDressed || isLive || wouldJump || size > LARGEST_CANVAS);
  }

  async #shootWhole() {
    const shot = await this.#shoot("jpeg");
    this.#screen.drawImage(shot, 0, 0);
  }

  #isSteady() {
    return Math.max(this.#lasted.now, this.#lasted.before) >= WORTH_A_MATTE;
  }

  /**
   * @param {Matte} matte
   * @param {Survey} page
   */
  #composite({ under, over }, page) {
    if (under) this.#screen.drawImage(under, 0, 0);
    this.#paint(this.#screen, page.viewport, under ? [] : page.backdrop, page.placements);
    this.#screen.drawImage(over, 0, 0);
  }

  /**
   * The difference between shots with black canvases and with white says how much of a canvas shows at each pixel.
   * @param {Window} window
   * @param {Survey} page
   * @returns {Promise<Matte>}
   */
  async #shootMatte(window, page) {
    const signature = this.#signature;
    if (page.placements.length === 0) return { signature, under: null, over: await this.#shoot("jpeg") };

    const { document } = window;
    // Adopting a sheet changes no node, so the game's mutation observers see nothing.
    const sheet = new /** @type {typeof globalThis} */ (/** @type {unknown} */ (window)).CSSStyleSheet();
    /** @param {string} rules */
    const restyle = (rules) => sheet.replaceSync(`@layer { canvas { transition: none !important; ${rules} } }`);
    /** @param {string} rules */
    const shootWith = async (rules) => {
      restyle(`${HIDE_BITMAP}; ${rules}`);
      return this.#pixelsOf(await this.#shoot("png"));
    };
    const isSeeThrough = this.#isSeeThrough(page);
    document.adoptedStyleSheets.push(sheet);
    const black = await shootWith("background: #000 !important");
    const white = await shootWith("background: #fff !important");
    const bare = isSeeThrough ? await shootWith("") : null;
    // The page's own styles must settle while transitions are still off, or they would start one.
    restyle("");
    document.documentElement.getBoundingClientRect();
    document.adoptedStyleSheets.pop();

    separate(black.data, white.data, bare?.data);
    return { signature, under: bare && (await createImageBitmap(bare)), over: await createImageBitmap(black) };
  }

  /**
   * Whether anything behind the canvases shows through them.
   * @param {Survey} page
   */
  #isSeeThrough({ viewport, placements }) {
    const surface = newSurface(this.#frame);
    this.#paint(surface, viewport, [], placements);
    return placements.some(({ box }) => {
      const { x, y, width, height } = this.#project(intersect(box, viewport), viewport);
      if (Math.min(width, height) < 3) return false;
      const { data } = surface.getImageData(Math.ceil(x), Math.ceil(y), width - 2, height - 2);
      for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] !== 255) return true;
      return false;
    });
  }

  /**
   * Fits `view` into the frame, and returns where it went.
   * @param {OffscreenCanvasRenderingContext2D} surface
   * @param {Rect} view
   * @param {Fill[]} backdrop
   * @param {Placement[]} placements
   */
  #paint(surface, view, backdrop, placements) {
    const target = this.#project(view, view);
    /** @param {Fill} fill */
    const flood = ({ box, colour }) => {
      const { x, y, width, height } = intersect(target, this.#project(box, view));
      surface.fillStyle = colour;
      surface.fillRect(x, y, width, height);
    };
    // Painting starts with the last fill that hides all before it.
    const hides = (/** @type {Fill} */ { box, colour }) => colour.startsWith("rgb(") && contains(box, view);
    if (!placements.some(hides)) backdrop.slice(Math.max(0, backdrop.findLastIndex(hides))).forEach(flood);
    for (const placement of placements) {
      const { canvas, picture, pixelated } = placement;
      flood(placement);
      if (canvas.width === 0 || canvas.height === 0) continue;
      const clip = this.#project(placement.box, view);
      const { x, y, width, height } = this.#project(picture, view);
      surface.save();
      surface.beginPath();
      surface.rect(clip.x, clip.y, clip.width, clip.height);
      surface.clip();
      surface.imageSmoothingEnabled = !pixelated || width < canvas.width;
      surface.drawImage(canvas, x, y, width, height);
      surface.restore();
    }
    return target;
  }

  /**
   * Where `rect` lands, in whole pixels, when `view` is letterboxed in the frame.
   * @param {Rect} rect
   * @param {Rect} view
   * @returns {Rect}
   */
  #project(rect, view) {
    const scale = Math.min(this.#frame.width / view.width, this.#frame.height / view.height);
    const origin = centre(view.width * scale, view.height * scale, this.#frame);
    const [left, top] = [origin.x + (rect.x - view.x) * scale, origin.y + (rect.y - view.y) * scale];
    const [x, y] = [Math.round(left), Math.round(top)];
    const width = Math.round(left + rect.width * scale) - x;
    return { x, y, width, height: Math.round(top + rect.height * scale) - y };
  }

  /** @param {HTMLImageElement} shot */
  #pixelsOf(shot) {
    const surface = newSurface(this.#frame);
    surface.drawImage(shot, 0, 0);
    return surface.getImageData(0, 0, this.#frame.width, this.#frame.height);
  }
}

/**
 * Turns `black` into the layer over the canvases, and `bare` into the layer under them.
 * @param {Uint8ClampedArray} black
 * @param {Uint8ClampedArray} white
 * @param {Uint8ClampedArray | undefined} bare
 */
function separate(black, white, bare) {
  for (let pixel = 0; pixel < black.length; pixel += 4) {
    const shows = Math.max(0, white[pixel + 1] - black[pixel + 1]);
    if (shows === 0) continue;
    for (let channel = pixel; channel < pixel + 3; channel++) {
      if (bare) bare[channel] = ((bare[channel] - black[channel]) * 255) / shows;
      if (shows < 255) black[channel] = (black[channel] * 255) / (255 - shows);
    }
    black[pixel + 3] = 255 - shows;
  }
}
