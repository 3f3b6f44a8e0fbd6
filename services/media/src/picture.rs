//! An RGB image with just enough drawing for title cards and contact sheets.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use anyhow::Result;
use cosmic_text::fontdb::Source;
use cosmic_text::{
    Align, Attrs, Buffer, Color, Ellipsize, EllipsizeHeightLimit, Family, FontSystem, Metrics, Shaping,
    SwashCache, Weight,
};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::frame::Video;
use ffmpeg_next::software::scaling;

pub type Rgb = [u8; 3];

pub const INK: Rgb = [0x10, 0x13, 0x1a];
pub const WHITE: Rgb = [0xf2, 0xf4, 0xf8];
pub const GREY: Rgb = [0x9a, 0xa3, 0xb5];
pub const ACCENT: Rgb = [0x5e, 0xe0, 0xa8];

/// More than any box here can show, so a huge title costs no more than a long one.
const MOST_CHARACTERS: usize = 400;

/// DejaVu is built in; the system's fonts supply the scripts that it lacks.
static FONTS: LazyLock<Mutex<(FontSystem, SwashCache)>> = LazyLock::new(|| {
    let built_in = [dejavu::sans::regular(), dejavu::sans::bold()].map(|font| Source::Binary(Arc::new(font)));
    Mutex::new((FontSystem::new_with_fonts(built_in), SwashCache::new()))
});

#[derive(Clone, Copy)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub size: f32,
    pub weight: Weight,
    pub colour: Rgb,
    pub align: Align,
}

impl Style {
    pub const fn plain(size: f32, colour: Rgb) -> Self {
        Self { size, weight: Weight::NORMAL, colour, align: Align::Left }
    }

    pub const fn bold(size: f32, colour: Rgb) -> Self {
        Self { weight: Weight::BOLD, ..Self::plain(size, colour) }
    }

    pub const fn flush_right(self) -> Self {
        Self { align: Align::Right, ..self }
    }
}

pub struct Picture(Video);

impl Picture {
    pub fn new(width: u32, height: u32) -> Self {
        let mut picture = Self(Video::new(Pixel::RGB24, width, height));
        picture.fill(Area { x: 0, y: 0, width, height }, INK);
        picture
    }

    pub fn fill(&mut self, area: Area, colour: Rgb) {
        let row = colour.repeat(area.width as usize);
        for y in area.y..area.y + area.height {
            self.pixels(area.x, y, area.width).copy_from_slice(&row);
        }
    }

    /// Scales a frame of any format into `area`.
    pub fn paste(&mut self, area: Area, frame: &Video) -> Result<()> {
        let scaled = convert(frame, Pixel::RGB24, area.width, area.height)?;
        for (y, row) in (area.y..area.y + area.height).zip(scaled.data(0).chunks(scaled.stride(0))) {
            self.pixels(area.x, y, area.width).copy_from_slice(&row[..area.width as usize * 3]);
        }
        Ok(())
    }

    /// Wraps `text` in `area`, resting on its bottom edge, and ends it with an ellipsis if it does not fit.
    pub fn write(&mut self, area: Area, style: Style, text: &str) {
        let text: String =
            text.chars().take(MOST_CHARACTERS).map(|c| if breaks_line(c) { ' ' } else { c }).collect();
        let (fonts, glyphs) = &mut *FONTS.lock().unwrap_or_else(PoisonError::into_inner);
        let metrics = Metrics::relative(style.size, 1.25);
        let mut buffer = Buffer::new_empty(metrics);
        buffer.set_size(Some(area.width as f32), Some(area.height as f32));
        buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Height(area.height as f32)));
        let attrs = Attrs::new().family(Family::Name("DejaVu Sans")).weight(style.weight);
        buffer.set_text(&text, &attrs, Shaping::Advanced, Some(style.align));
        buffer.shape_until_scroll(fonts, false);

        let top = area.height as i32 - (buffer.layout_runs().count() as f32 * metrics.line_height) as i32;
        let [red, green, blue] = style.colour;
        buffer.draw(fonts, glyphs, Color::rgb(red, green, blue), |x, y, _, _, colour| {
            if let (Ok(x), Ok(y)) = (u32::try_from(x), u32::try_from(top + y))
                && x < area.width
                && y < area.height
            {
                self.blend(area.x + x, area.y + y, colour);
            }
        });
    }

    pub fn to_frame(&self, format: Pixel) -> Result<Video> {
        convert(&self.0, format, self.0.width(), self.0.height())
    }

    fn blend(&mut self, x: u32, y: u32, colour: Color) {
        let alpha = u32::from(colour.a());
        for (under, over) in self.pixels(x, y, 1).iter_mut().zip(colour.as_rgba()) {
            *under = ((u32::from(over) * alpha + u32::from(*under) * (255 - alpha)) / 255) as u8;
        }
    }

    fn pixels(&mut self, x: u32, y: u32, count: u32) -> &mut [u8] {
        let start = y as usize * self.0.stride(0) + x as usize * 3;
        &mut self.0.data_mut(0)[start..start + count as usize * 3]
    }
}

fn breaks_line(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

pub fn convert(frame: &Video, format: Pixel, width: u32, height: u32) -> Result<Video> {
    let (from, flags) = (frame.format(), scaling::Flags::BICUBIC);
    let mut converted = Video::empty();
    scaling::Context::get(from, frame.width(), frame.height(), format, width, height, flags)?
        .run(frame, &mut converted)?;
    Ok(converted)
}
